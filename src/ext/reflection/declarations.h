// What Reflection says of declarations, where the engine keeps it in another form.
#pragma once

#include "runtime/symbols.h"

namespace tusk::ext::reflection {

/// The bits of `getModifiers()`.
namespace modifier {
constexpr int64_t kPublic = 1;
constexpr int64_t kProtected = 2;
constexpr int64_t kPrivate = 4;
constexpr int64_t kStatic = 16;
constexpr int64_t kFinal = 32;
constexpr int64_t kAbstract = 64;
constexpr int64_t kReadonly = 128;
constexpr int64_t kVirtual = 512;
constexpr int64_t kProtectedSet = 2048;
constexpr int64_t kPrivateSet = 4096;
constexpr int64_t kReadonlyClass = 65536;
}  // namespace modifier

int64_t modifiers_of(const Class& cls);
int64_t modifiers_of(const Function& method);
int64_t modifiers_of(const Property& property);
int64_t modifiers_of(const ClassConstant& constant);
/// The keywords of the modifiers, in PHP's order.
std::vector<std::string_view> modifier_names(int64_t modifiers);

inline bool is_internal(const Function& function) {
    return function.flags.has_any({FunctionFlag::Builtin, FunctionFlag::Trampoline});
}
/// The method that `method` overrides or implements in `cls`, or null.
Function* prototype_in(const Class& cls, const Function& method);
/// Declared abstract, or left with an abstract method or hook.
bool is_abstract(const Class& cls);
bool is_iterable(const Class& cls);
/// False for the private property of an ancestor.
inline bool belongs_to(const Class& cls, const Property& property) {
    return property.visibility != Visibility::Private || property.owner == &cls;
}

/// By name: the dynamic properties, and those that a builtin class shows without declaring them.
Arr undeclared_properties(Object& object);

/// `Closure::__invoke`, with the signature of `closure` if there is one. It describes the call and cannot be run.
Function& invoker_for(Object* closure);
bool is_invoker(const Function& function);
/// Also finds the `__invoke` of `object`, if that is a closure.
Function* find_method_of(const Class& cls, std::string_view name, Object* object);

/// Null for what is not builtin.
const BuiltinDeclaration* builtin_of(const Function& function);
/// "SPL" for "spl"; empty if there is no such extension.
std::string_view extension_spelling(std::string_view name);

/// What an extension declares.
std::vector<Function*> functions_of(std::string_view extension);
std::vector<Class*> classes_of(std::string_view extension);
std::vector<Constant*> constants_of(std::string_view extension);

}  // namespace tusk::ext::reflection
