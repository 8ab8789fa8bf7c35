#include "base/ascii.h"
#include "ext/reflection/declarations.h"
#include "ext/reflection/export.h"
#include "ext/reflection/reflectors.h"
#include "runtime/convert.h"

// The stub needs the types above.
#include "ext/reflection/parameters.stub.h"

namespace tusk::ext {

using namespace reflection;

namespace {

using Self = ReflectedParameter;

Function& method_named_by(const Array& pair, Object*& closure) {
    const Value* target = pair.find(0);
    const Value* method_name = pair.find(1);
    if (!target || !method_name) fail("Expected array($object, $method) or array($classname, $method)");
    Object* object = target->deref().is_object() ? &target->deref().as_object() : nullptr;
    Class& cls = object ? object->cls() : class_from(to_string(*target));
    const Str name = to_string(*method_name);
    Function* method = find_method_of(cls, *name, object);
    if (!method) fail("Method {}::{}() does not exist", cls.display_name(), name->c_str());
    if (is_invoker(*method)) closure = object;
    return *method;
}

Function& function_named_by(const Value& callback, Object*& closure) {
    if (callback.is_array()) return method_named_by(callback.as_array(), closure);
    if (callback.is_string()) {
        Function* function = find_function(callback.as_string());
        if (!function) fail("Function {}() does not exist", callback.as_string().c_str());
        return *function;
    }
    if (!callback.is_object()) {
        throw_argument_error("ReflectionException", 1,
                             "must be a string, an array(class, method), or a callable object, {} given",
                             value_name(callback));
    }
    Object& object = callback.as_object();
    if (Closure::cast(object)) return *(closure = &object)->as<Closure>().function;
    if (!object.cls().magic.invoke) fail("Method {}::__invoke() does not exist", object.cls().display_name());
    return *object.cls().magic.invoke;
}

uint32_t position_in(const Function& function, const Value& parameter) {
    if (parameter.is_int()) {
        if (parameter.as_int() < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
        if (parameter.as_int() >= std::ssize(function.parameters))
            fail("The parameter specified by its offset could not be found");
        return static_cast<uint32_t>(parameter.as_int());
    }
    for (uint32_t i = 0; i < function.parameters.size(); ++i) {
        if (*function.parameters[i].name == parameter.as_string()) return i;
    }
    fail("The parameter specified by its name could not be found");
}

const Initializer& default_of(const Self& self) {
    const Initializer& value = self.parameter().default_value;
    if (!value.exists()) fail("Internal error: Failed to retrieve the default value");
    return value;
}

bool is_only(const Self& self, uint32_t mask) {
    const TypeDecl& type = self.parameter().type;
    return (type.mask & ~TypeDecl::kNull) == mask;
}

}  // namespace

static void ReflectionParameter___construct(Self& self, const Value& function, const Value& parameter) {
    Object* closure = nullptr;
    Function& found = function_named_by(function, closure);
    self.position = position_in(found, parameter);
    self.function.set(found);
    self.held = Ref<Object>(closure);
    self.label(*self.parameter().name);
}

static Str ReflectionParameter___toString(Self& self) {
    return String::make(export_parameter(*self.function, self.position));
}
static Str ReflectionParameter_getName(Self& self) { return *self.parameter().name; }
static int64_t ReflectionParameter_getPosition(Self& self) {
    return &self.parameter() - self.function->parameters.data();
}
static bool ReflectionParameter_isPassedByReference(Self& self) { return self.parameter().by_reference; }
static bool ReflectionParameter_canBePassedByValue(Self& self) {
    return !self.parameter().by_reference || self.parameter().prefers_reference;
}
static bool ReflectionParameter_isOptional(Self& self) { return self.position >= self.function->required_count; }
static bool ReflectionParameter_isVariadic(Self& self) { return self.parameter().is_variadic; }
static bool ReflectionParameter_isPromoted(Self& self) { return self.parameter().is_promoted; }

static Value ReflectionParameter_getDeclaringFunction(Self& self) {
    Function& function = *self.function;
    return function.scope ? reflect_method(*function.scope, function, self.held.get())
                          : reflect_function(function, self.held.get());
}
static Value ReflectionParameter_getDeclaringClass(Self& self) {
    return self.function->scope ? reflect_class(*self.function->scope) : Value();
}

static Value ReflectionParameter_getClass(Self& self) {
    const TypeDecl& type = self.parameter().type;
    if (type.classes.empty()) return {};
    const String& name = *type.classes.front().front();
    const std::string keyword = ascii::lowercase(name);
    if (keyword != "self" && keyword != "parent") return reflect_class(class_from(name));
    Class* scope = self.function->scope;
    if (!scope) fail("Parameter uses \"{}\" as type but function is not a class member", keyword);
    if (keyword == "parent" && !scope->parent)
        fail("Parameter uses \"parent\" as type although class does not have a parent");
    return reflect_class(keyword == "self" ? *scope : *scope->parent);
}

static bool ReflectionParameter_hasType(Self& self) { return self.parameter().type.is_declared(); }
static Value ReflectionParameter_getType(Self& self) { return reflect_type(self.parameter().type); }
static bool ReflectionParameter_isArray(Self& self) { return is_only(self, TypeDecl::kArray); }
static bool ReflectionParameter_isCallable(Self& self) { return is_only(self, TypeDecl::kCallable); }
static bool ReflectionParameter_allowsNull(Self& self) { return self.parameter().type.allows(Type::Null); }

static bool ReflectionParameter_isDefaultValueAvailable(Self& self) { return self.parameter().default_value.exists(); }
static Value ReflectionParameter_getDefaultValue(Self& self) {
    return evaluate(default_of(self), self.function->scope);
}
static bool ReflectionParameter_isDefaultValueConstant(Self& self) { return default_of(self).is_constant_name; }
static Value ReflectionParameter_getDefaultValueConstantName(Self& self) {
    const Initializer& value = default_of(self);
    if (!value.is_constant_name) return {};
    const std::string_view name = *value.source;
    return Value::string(name.substr(name.starts_with('\\')));
}

static Arr ReflectionParameter_getAttributes(Self& self, String* name, int64_t flags) {
    const Function& function = *self.function;
    return reflect_attributes({&self.parameter().attributes, Target::Parameter, function.scope, function.origin.file},
                              name, flags);
}

}  // namespace tusk::ext
