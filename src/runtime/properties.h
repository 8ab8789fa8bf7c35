// `$object->name` by all of PHP's rules: visibility, types, readonly, hooks and magic methods. `scope` is the class of
// the code that asks, or null. The interpreter's inline caches remember the plain cases and leave the rest to these.
#pragma once

#include "runtime/native_object.h"

namespace tusk {

/// What a name means in a class, seen from a scope.
struct PropertyLookup {
    /// Null if the property is dynamic.
    const Property* property = nullptr;
    bool accessible = true;
};

PropertyLookup find_property(const Class& cls, const String& name, const Class* scope);
bool can_read(const Property& property, const Class* scope);
bool can_write(const Property& property, const Class* scope);
/// Throws PHP's Error, as in "Cannot <verb> private(set) property", unless `can_write`.
void require_writable(const Property& property, const Class* scope, std::string_view verb);
/// Whether the running code is a hook of this property on this object, and so means its backing slot.
bool is_in_hook_of(const Object& object, const Property& property);

/// `access` is Read or Quiet. The result is never a reference.
Value read_property(Object& object, String& name, const Class* scope, Access access = Access::Read);
/// `stored` gets the value after coercion. Returns the one that it has replaced, so that the caller can let go of all
/// else before a destructor runs.
Value write_property(Object& object, String& name, Value value, const Class* scope, Value* stored = nullptr);
bool has_property(Object& object, String& name, Presence presence, const Class* scope);
void unset_property(Object& object, String& name, const Class* scope);

/// Where a nested write or a reference goes.
struct PropertyPlace {
    /// Null if the property has no place (it is magic, hooked or may not be changed); `value` is then what was read.
    Value* place = nullptr;
    /// The declaration, if it has a type.
    const Property* typed = nullptr;
    Value value;
};

/// With `read_if_placeless` false, a property without a place is left alone: the caller will read and write it.
PropertyPlace property_place(Object& object, String& name, const Class* scope, Access access,
                             bool read_if_placeless = true);
/// `$object->name = &$reference`
void bind_property(Object& object, String& name, Reference& reference, const Class* scope);

/// Coerces `value` to the property's type, or throws PHP's TypeError.
void coerce_for(const Property& property, Value& value, bool strict);
/// Makes the slot of a property a reference that its type constrains. `typed` may be null.
Reference& make_property_reference(Value& slot, const Property* typed);
/// Makes the slot of a property share `reference`. `typed` may be null.
void bind_slot(Value& slot, const Property* typed, Reference& reference);

/// The stored properties by mangled name, all keys being strings. It runs no hooks and asks no native type.
Arr stored_properties(Object& object);
/// What a dump, a cast or an encoder sees, by mangled name: asks `__debugInfo`, hooks and native types as PHP does.
Arr properties_for(Object& object, PropertyPurpose purpose);
/// As `get_object_vars` gives them from `scope`.
Arr visible_properties(Object& object, const Class* scope);

/// The properties that `foreach` and `get_object_vars` go through, virtual ones included, in order.
std::vector<const Property*> listed_properties(const Class& cls);

struct UnmangledName {
    /// Empty if public, "*" if protected.
    std::string_view class_name;
    std::string_view name;
};

UnmangledName unmangle(std::string_view mangled);
String& mangle(const String& name, Visibility visibility, const String& class_name);

}  // namespace tusk
