// The state of Reflection's objects, and how one family of them makes those of another.
#pragma once

#include "runtime/closure.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext::reflection {

template <class... Args>
[[noreturn]] void fail(Format<Args...> format, const Args&... args) {
    throw_exception("ReflectionException", format, args...);
}
/// For a class that does not exist, which PHP reports with the code -1.
[[noreturn]] void fail_with_code(std::string_view message);
[[noreturn]] void throw_unconstructed();

/// What a reflector stands for. It is missing if a subclass has not called the parent's constructor.
template <class T>
class Subject {
public:
    void set(T& target) { target_ = &target; }
    T& operator*() const {
        if (!target_) throw_unconstructed();
        return *target_;
    }
    T* operator->() const { return &**this; }

private:
    T* target_ = nullptr;
};

class Reflector : public NativeObject {
public:
    /// Sets the properties `name` and, for a member, `class`.
    void label(const String& name, const Class* owner = nullptr);
    void trace(Tracer& tracer) const override { tracer(held); }

    /// The closure, instance, generator or fiber that it was made from.
    Ref<Object> held;
};

struct ReflectedFunction : Reflector {
    /// Null unless it reflects a closure itself.
    Closure* closure() const { return held && !through ? &held->as<Closure>() : nullptr; }

    Subject<Function> function;
    /// For a method: the class in which it was looked up.
    Class* through = nullptr;
};

struct ReflectedParameter : Reflector {
    const Parameter& parameter() const { return function->parameters[position]; }

    Subject<Function> function;
    uint32_t position = 0;
};

struct ReflectedType : Reflector {
    const TypeDecl& type() const {
        if (!declared.is_declared()) throw_unconstructed();
        return declared;
    }

    TypeDecl declared;
};

struct ReflectedClass : Reflector {
    Subject<Class> cls;
};

struct ReflectedProperty : Reflector {
    bool is_dynamic() const { return &*property == &dynamic; }
    /// Makes it stand for a property that `cls` does not declare.
    void describe_dynamic(Class& cls, const String& name);

    Subject<Property> property;
    /// The class in which it was looked up.
    Class* through = nullptr;
    Property dynamic;
    Str dynamic_name;
};

struct ReflectedClassConstant : Reflector {
    Subject<ClassConstant> constant;
};

struct ReflectedConstant : Reflector {
    Subject<Constant> constant;
};

struct ReflectedExtension : Reflector {
    Subject<String> name;
};

/// The values of Attribute::TARGET_*.
enum class Target : uint8_t {
    Class = 1,
    Function = 2,
    Method = 4,
    Property = 8,
    ClassConstant = 16,
    Parameter = 32,
    Constant = 64,
};

/// The attributes of one declaration.
struct AttributeList {
    const Attributes* attributes = nullptr;
    Target target = Target::Class;
    Class* scope = nullptr;
    String* file = nullptr;
};

struct ReflectedAttribute : Reflector {
    Subject<const Attribute> attribute;
    AttributeList list;
};

struct ReflectedCoroutine : Reflector {};

struct ReflectedReference : Reflector {
    void trace(Tracer& tracer) const override { tracer(reference); }

    Ref<Reference> reference;
};

/// A ReflectionEnum for an enum.
Value reflect_class(Class& cls);
Value reflect_function(Function& function, Object* closure);
Value reflect_method(Class& through, Function& method, Object* closure = nullptr);
Value reflect_parameter(Function& function, Object* closure, uint32_t position);
Value reflect_property(Class& through, Property& property);
Value reflect_dynamic_property(Class& through, const String& name);
Value reflect_class_constant(ClassConstant& constant, std::string_view as_class = "ReflectionClassConstant");
/// Null if no type is declared.
Value reflect_type(const TypeDecl& type);
/// Null for what is not builtin.
Value reflect_extension(const BuiltinDeclaration* builtin);
/// As `getAttributes` does it.
Arr reflect_attributes(const AttributeList& list, const String* name, int64_t flags);

/// The class of an object, or the one that a string names.
Class& class_from(const Value& object_or_name);

inline Value text_or_false(const String* text) { return text ? Value(*text) : Value(false); }
inline Value doc_comment_of(const Origin& origin) {
    return origin.doc_comment.empty() ? Value(false) : Value::string(origin.doc_comment);
}
inline Value line_or_false(const Origin& origin, uint32_t line) { return origin.file ? Value(line) : Value(false); }
/// False for what is not builtin.
Value extension_name_of(const BuiltinDeclaration* builtin);
Str namespace_of(std::string_view name);
Str short_name_of(std::string_view name);

}  // namespace tusk::ext::reflection
