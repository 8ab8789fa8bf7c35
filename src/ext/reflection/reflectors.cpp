#include "ext/reflection/reflectors.h"

#include "ext/reflection/declarations.h"
#include "runtime/properties.h"
#include "runtime/reference.h"

namespace tusk::ext::reflection {

void fail_with_code(std::string_view message) {
    throw_object(make_exception(builtin_class("ReflectionException"), message, -1));
}

void throw_unconstructed() { throw_error("Internal error: Failed to retrieve the reflection object"); }

void Reflector::label(const String& name, const Class* owner) {
    assign(slot(0), name);
    if (owner) assign(slot(1), Value::literal(*owner->name));
}

void ReflectedProperty::describe_dynamic(Class& cls, const String& name) {
    dynamic_name = name;
    dynamic.name = dynamic.mangled_name = dynamic_name.get();
    dynamic.owner = through = &cls;
    property.set(dynamic);
    label(name, &cls);
}

Value reflect_class(Class& cls) {
    auto reflector =
        make_native<ReflectedClass>(builtin_class(cls.kind == ClassKind::Enum ? "ReflectionEnum" : "ReflectionClass"));
    reflector->cls.set(cls);
    reflector->label(*cls.name);
    return reflector;
}

Value reflect_function(Function& function, Object* closure) {
    auto reflector = make_native<ReflectedFunction>(builtin_class("ReflectionFunction"));
    reflector->function.set(function);
    reflector->held = Ref<Object>(closure);
    reflector->label(*function.name);
    return reflector;
}

Value reflect_method(Class& through, Function& method, Object* closure) {
    auto reflector = make_native<ReflectedFunction>(builtin_class("ReflectionMethod"));
    reflector->function.set(method);
    reflector->through = &through;
    reflector->held = Ref<Object>(closure);
    reflector->label(*method.name, method.scope);
    return reflector;
}

Value reflect_parameter(Function& function, Object* closure, uint32_t position) {
    auto reflector = make_native<ReflectedParameter>(builtin_class("ReflectionParameter"));
    reflector->function.set(function);
    reflector->position = position;
    reflector->held = Ref<Object>(closure);
    reflector->label(*function.parameters[position].name);
    return reflector;
}

Value reflect_property(Class& through, Property& property) {
    auto reflector = make_native<ReflectedProperty>(builtin_class("ReflectionProperty"));
    reflector->property.set(property);
    reflector->through = &through;
    reflector->label(*property.name, property.owner);
    return reflector;
}

Value reflect_dynamic_property(Class& through, const String& name) {
    auto reflector = make_native<ReflectedProperty>(builtin_class("ReflectionProperty"));
    reflector->describe_dynamic(through, name);
    return reflector;
}

Value reflect_class_constant(ClassConstant& constant, std::string_view as_class) {
    auto reflector = make_native<ReflectedClassConstant>(builtin_class(as_class));
    reflector->constant.set(constant);
    reflector->label(*constant.name, constant.owner);
    return reflector;
}

Value reflect_extension(const BuiltinDeclaration* builtin) {
    if (!builtin) return {};
    const Value name = extension_name_of(builtin);
    return construct(builtin_class("ReflectionExtension"), {&name, 1});
}

Class& class_from(const Value& object_or_name) {
    if (object_or_name.is_object()) return object_or_name.as_object().cls();
    Class* cls = load_class(object_or_name.as_string());
    if (!cls) fail("Class \"{}\" does not exist", object_or_name.as_string().c_str());
    return *cls;
}

Value extension_name_of(const BuiltinDeclaration* builtin) {
    return builtin ? Value::string(extension_spelling(builtin->extension)) : Value(false);
}

Str namespace_of(std::string_view name) {
    const size_t separator = name.rfind('\\');
    return String::make(name.substr(0, separator == std::string_view::npos ? 0 : separator));
}

Str short_name_of(std::string_view name) { return String::make(name.substr(name.rfind('\\') + 1)); }

}  // namespace tusk::ext::reflection
