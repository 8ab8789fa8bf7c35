// `$container[$key]` for every type of container. A null key stands for `[]`. Containers and keys may be references.
// A container to write to must stay where it is while an error handler runs.
#pragma once

#include "runtime/properties.h"

namespace tusk {

/// `access` is Read or Quiet. The result is never a reference.
Value read_dimension(const Value& container, const Value& key, Access access = Access::Read);
/// The same for destructuring, which gives null for strings.
Value read_list_element(const Value& container, const Value& key);
bool has_dimension(const Value& container, const Value& key, Presence presence);
/// `stored` and the result are as for `write_property`.
Value write_dimension(Value& container, const Value* key, Value value, Value* stored = nullptr);
void unset_dimension(Value& container, const Value& key);

/// Where a nested write or a reference goes: an element, or `temporary` if the container is an object or the element
/// is to be unset and missing. The bytes of a string have no place, which is the Error `string_error`.
Value& dimension_place(Value& container, const Value* key, Access access, Value& temporary,
                       std::string_view string_error);

/// What `count()` gives for an array or Countable; throws its TypeError for others.
int64_t count_of(const Value& countable, std::string_view function_name = "count");

}  // namespace tusk
