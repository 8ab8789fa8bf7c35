// The calls that `$object[$key]` makes. Each throws PHP's Error if the class does not implement ArrayAccess.
#pragma once

#include "runtime/native_object.h"

namespace tusk {

/// A reference if `offsetGet` returns one. A null key stands for `[]`.
Value call_offset_get(Object& object, const Value* key);
void call_offset_set(Object& object, const Value* key, const Value& value);
bool call_offset_exists(Object& object, const Value& key, Presence presence);
void call_offset_unset(Object& object, const Value& key);

}  // namespace tusk
