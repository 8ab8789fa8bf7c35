// Methods, constants and static properties of classes, seen from a scope.
#pragma once

#include "runtime/object.h"

namespace tusk {

/// Evaluates the constants, property defaults and static properties, if that has not been done.
void initialize_class(Class& cls);
/// Takes out of a class what the request has put in.
void forget_request(Class& cls);
/// Throws PHP's Error for an interface, trait, enum or abstract class.
void require_instantiable(const Class& cls);

/// Whether code in `scope` may use a protected member whose topmost declaration is in `root`.
bool shares_protected(const Class& root, const Class* scope);
/// "global scope" or "scope C", for messages.
std::string describe_scope(const Class* scope);
bool can_call(const Function& method, const Class* scope);

/// The method that `$object->name()` calls, which may be a trampoline to `__call`. Null if there is none; throws if it
/// is not visible.
Function* find_instance_method(Class& cls, const String& name, const Class* scope);
/// The same for `Class::name()`, where the caller's `$this` is `self`.
Function* find_static_method(Class& cls, const String& name, const Class* scope, const Object* self);
/// The stand-in for a missing method that calls `__call` or `__callStatic`.
Function& trampoline_for(Class& cls, std::string_view name, bool is_static);
/// The constructor that `new` calls, or null; throws if it is not visible.
Function* find_constructor(const Class& cls, const Class* scope);

/// Evaluates it at first use. For an enum case, the object.
const Value& value_of(ClassConstant& constant);
bool can_read(const ClassConstant& constant, const Class* scope);
/// `Class::NAME` with its errors and deprecation. In constant expressions, errors name the class as it was spelled.
const Value& read_class_constant(Class& cls, const String& name, const Class* scope,
                                 std::string_view spelled_class = {});

/// `Class::$name`, with the class initialised. If it is missing or not visible: null when `quiet`, else PHP's Error.
Property* find_static_property(Class& cls, const String& name, const Class* scope, bool quiet = false);
/// Assigns with the check of its type, as `write_property` does.
Value write_static_property(Property& property, Value value, bool strict, Value* stored = nullptr);

/// The case of a backed enum with this value, or null.
Object* find_enum_case(Class& cls, const Value& backing_value);
inline String& enum_case_name(const Object& enum_case) { return enum_case.slot(0).as_string(); }
inline const Value& enum_case_value(const Object& enum_case) { return enum_case.slot(1); }

/// Constructs a builtin attribute class with the arguments of `attribute`.
Ref<Object> instantiate_attribute(Class& cls, const Attribute& attribute, Class* scope);
/// Reports "<subject> is deprecated", with what #[Deprecated] among `attributes` adds.
void report_deprecated(std::string_view subject, const Attributes& attributes, Class* scope, bool builtin);

}  // namespace tusk
