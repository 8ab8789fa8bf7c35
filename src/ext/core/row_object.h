// Fetching a database row as an object of a chosen class.
#pragma once

#include "runtime/properties.h"

namespace tusk::ext {

/// Gives a fetched object a column's value: as its own class would, but with weak typing.
void write_column(Object& object, String& name, Value value);

/// Checks a class's name, which is argument `position`, and its constructor's arguments, which follow it.
Class& read_row_class(const String& name, const Array& arguments, uint32_t position);
/// The constructor runs last.
Ref<Object> make_row_object(Class& cls, const Array& row, const Array& arguments);

}  // namespace tusk::ext
