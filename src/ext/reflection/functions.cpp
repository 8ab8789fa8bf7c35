// ReflectionFunctionAbstract, ReflectionFunction and ReflectionMethod.
#include "ext/core/forwarding.h"
#include "ext/reflection/declarations.h"
#include "ext/reflection/export.h"
#include "ext/reflection/reflectors.h"
#include "runtime/unit.h"

// The stub needs the types above.
#include "ext/reflection/functions.stub.h"

namespace tusk::ext {

using namespace reflection;

namespace {

using Self = ReflectedFunction;

Value class_or_null(Class* cls) { return cls ? reflect_class(*cls) : Value(); }

bool has_return_type(const Function& function, bool tentative) {
    return function.return_type.is_declared() && function.is(FunctionFlag::TentativeReturnType) == tentative;
}

Callable callable_of(Self& self) {
    Function& function = *self.function;
    return self.closure() ? self.closure()->to_callable() : Callable{&function, nullptr, nullptr, nullptr};
}

void require_instance(const Function& method, const Object& object) {
    if (!object.instance_of(*method.scope))
        fail("Given object is not an instance of the class this method was declared in");
}

Callable method_on(Self& self, Object* object) {
    Function& method = *self.function;
    if (method.is(FunctionFlag::Abstract)) fail("Trying to invoke abstract method {}()", method.full_name());
    if (method.is(FunctionFlag::Static) && !method.is(FunctionFlag::Closure))
        return {&method, nullptr, self.through, nullptr};
    if (method.is(FunctionFlag::Closure)) return self.held->as<Closure>().to_callable();
    if (!object) fail("Trying to invoke non static method {}() without an object", method.full_name());
    require_instance(method, *object);
    return is_invoker(method) ? object->as<Closure>().to_callable() : Callable::method(*object, method);
}

void look_up_method(Self& self, const Value& object_or_class, std::string_view name) {
    Class& cls = class_from(object_or_class);
    Object* object = object_or_class.is_object() ? &object_or_class.as_object() : nullptr;
    Function* method = find_method_of(cls, name, object);
    if (!method) fail("Method {}::{}() does not exist", cls.display_name(), name.substr(0, name.find('\0')));
    self.function.set(*method);
    self.through = &cls;
    self.held = Ref<Object>(is_invoker(*method) ? object : nullptr);
    self.label(*method->name, method->scope);
}

void look_up_qualified_method(Self& self, std::string_view name) {
    const size_t separator = name.find("::");
    if (separator == std::string_view::npos)
        throw_argument_error("ReflectionException", 1, "must be a valid method name");
    look_up_method(self, Value::string(name.substr(0, separator)), name.substr(separator + 2));
}

}  // namespace

static bool ReflectionFunctionAbstract_isClosure(Self& self) {
    return self.function->is(FunctionFlag::Closure) || self.closure();
}
static bool ReflectionFunctionAbstract_isDeprecated(Self& self) { return self.function->is(FunctionFlag::Deprecated); }
static bool ReflectionFunctionAbstract_isInternal(Self& self) { return is_internal(*self.function); }
static bool ReflectionFunctionAbstract_isUserDefined(Self& self) { return !is_internal(*self.function); }
static bool ReflectionFunctionAbstract_isGenerator(Self& self) { return self.function->is(FunctionFlag::Generator); }
static bool ReflectionFunctionAbstract_isVariadic(Self& self) { return self.function->is(FunctionFlag::Variadic); }
static bool ReflectionFunctionAbstract_isStatic(Self& self) { return self.function->is(FunctionFlag::Static); }
static bool ReflectionFunctionAbstract_returnsReference(Self& self) {
    return self.function->is(FunctionFlag::ReturnsReference);
}

static Str ReflectionFunctionAbstract_getName(Self& self) { return *self.function->name; }
static Str ReflectionFunctionAbstract_getNamespaceName(Self& self) {
    return self.function->is(FunctionFlag::Closure) ? String::empty() : namespace_of(*self.function->name);
}
static Str ReflectionFunctionAbstract_getShortName(Self& self) {
    return self.function->is(FunctionFlag::Closure) ? *self.function->name : short_name_of(*self.function->name);
}
static bool ReflectionFunctionAbstract_inNamespace(Self& self) {
    return !ReflectionFunctionAbstract_getNamespaceName(self)->is_empty();
}

static Value ReflectionFunctionAbstract_getClosureThis(Self& self) {
    const Object* object = self.held ? self.held->as<Closure>().this_object() : nullptr;
    return object ? Value(*object) : Value();
}
static Value ReflectionFunctionAbstract_getClosureScopeClass(Self& self) {
    return class_or_null(self.held ? self.held->as<Closure>().function->scope : nullptr);
}
static Value ReflectionFunctionAbstract_getClosureCalledClass(Self& self) {
    if (!self.held) return {};
    const auto& closure = self.held->as<Closure>();
    return class_or_null(closure.called_class() ? closure.called_class() : closure.function->scope);
}

static Arr ReflectionFunctionAbstract_getStaticVariables(Self& self) {
    return static_variables_of(*self.function, self.held ? &self.held->as<Closure>() : nullptr);
}
static Arr ReflectionFunctionAbstract_getClosureUsedVariables(Self& self) {
    if (!self.function->is(FunctionFlag::Closure)) return Array::empty();
    Arr variables = ReflectionFunctionAbstract_getStaticVariables(self);
    for (const Body::StaticVariable& variable : self.function->body->static_variables)
        variables->remove(Key::name(*variable.name));
    return variables;
}

static Value ReflectionFunctionAbstract_getDocComment(Self& self) { return doc_comment_of(self.function->origin); }
static Value ReflectionFunctionAbstract_getFileName(Self& self) { return text_or_false(self.function->origin.file); }
static Value ReflectionFunctionAbstract_getStartLine(Self& self) {
    return line_or_false(self.function->origin, self.function->origin.line);
}
static Value ReflectionFunctionAbstract_getEndLine(Self& self) {
    return line_or_false(self.function->origin, self.function->origin.end_line);
}
static Value ReflectionFunctionAbstract_getExtension(Self& self) {
    return reflect_extension(builtin_of(*self.function));
}
static Value ReflectionFunctionAbstract_getExtensionName(Self& self) {
    return extension_name_of(builtin_of(*self.function));
}

static int64_t ReflectionFunctionAbstract_getNumberOfParameters(Self& self) {
    return std::ssize(self.function->parameters);
}
static int64_t ReflectionFunctionAbstract_getNumberOfRequiredParameters(Self& self) {
    return self.function->required_count;
}
static Arr ReflectionFunctionAbstract_getParameters(Self& self) {
    Function& function = *self.function;
    Arr parameters = Array::make(function.parameters.size());
    for (uint32_t i = 0; i < function.parameters.size(); ++i)
        parameters->fill(reflect_parameter(function, self.held.get(), i));
    return parameters;
}

static bool ReflectionFunctionAbstract_hasReturnType(Self& self) { return has_return_type(*self.function, false); }
static bool ReflectionFunctionAbstract_hasTentativeReturnType(Self& self) {
    return has_return_type(*self.function, true);
}
static Value ReflectionFunctionAbstract_getReturnType(Self& self) {
    return has_return_type(*self.function, false) ? reflect_type(self.function->return_type) : Value();
}
static Value ReflectionFunctionAbstract_getTentativeReturnType(Self& self) {
    return has_return_type(*self.function, true) ? reflect_type(self.function->return_type) : Value();
}

static Arr ReflectionFunctionAbstract_getAttributes(Self& self, String* name, int64_t flags) {
    const Function& function = *self.function;
    const Target target = function.scope && !function.is(FunctionFlag::Closure) ? Target::Method : Target::Function;
    return reflect_attributes({&function.attributes, target, function.scope, function.origin.file}, name, flags);
}

static void ReflectionFunction___construct(Self& self, const Value& function) {
    Object* closure = function.is_object() ? &function.as_object() : nullptr;
    Function* found = closure ? closure->as<Closure>().function : find_function(function.as_string());
    if (!found) fail("Function {}() does not exist", function.as_string().c_str());
    self.function.set(*found);
    self.held = Ref<Object>(closure);
    self.label(*found->name);
}

static Str ReflectionFunction___toString(Self& self) {
    return String::make(export_function(*self.function, nullptr, self.held.get()));
}
static bool ReflectionFunction_isAnonymous(Self& self) { return self.function->is(FunctionFlag::Closure); }
static bool ReflectionFunction_isDisabled(Self&) { return false; }
static Value ReflectionFunction_invoke(Self& self, std::span<Value> arguments) {
    return callable_of(self).call(arguments, named_arguments());
}
static Value ReflectionFunction_invokeArgs(Self& self, const Array& arguments) {
    return callable_of(self).call({}, &arguments);
}
static Value ReflectionFunction_getClosure(Self& self) {
    return self.held ? Value(self.held) : Value(Closure::from(callable_of(self)));
}

static void ReflectionMethod___construct(Self& self, const Value& object_or_method, String* method) {
    if (current_frame().argument_count == 1) {
        deprecated(
            "Calling ReflectionMethod::__construct() with 1 argument is deprecated, use "
            "ReflectionMethod::createFromMethodName() instead");
        check_pending();
    }
    if (method) return look_up_method(self, object_or_method, *method);
    if (object_or_method.is_object())
        throw_argument_value_error(2, "cannot be null when argument #1 ($objectOrMethod) is an object");
    look_up_qualified_method(self, object_or_method.as_string());
}

static Value ReflectionMethod_createFromMethodName(Class& called, String& method) {
    Ref<Self> reflector = make_native<Self>(called);
    look_up_qualified_method(*reflector, method);
    return reflector;
}

static Str ReflectionMethod___toString(Self& self) {
    return String::make(export_function(*self.function, self.through));
}
static bool ReflectionMethod_isPublic(Self& self) { return self.function->visibility == Visibility::Public; }
static bool ReflectionMethod_isPrivate(Self& self) { return self.function->visibility == Visibility::Private; }
static bool ReflectionMethod_isProtected(Self& self) { return self.function->visibility == Visibility::Protected; }
static bool ReflectionMethod_isAbstract(Self& self) { return self.function->is(FunctionFlag::Abstract); }
static bool ReflectionMethod_isFinal(Self& self) { return self.function->is(FunctionFlag::Final); }
static bool ReflectionMethod_isConstructor(Self& self) { return self.function->is(FunctionFlag::Constructor); }
static bool ReflectionMethod_isDestructor(Self& self) {
    return &*self.function == self.function->scope->magic.destructor;
}
static int64_t ReflectionMethod_getModifiers(Self& self) { return modifiers_of(*self.function); }
static Value ReflectionMethod_getDeclaringClass(Self& self) { return reflect_class(*self.function->scope); }
static void ReflectionMethod_setAccessible(Self&, bool) {}

static Value ReflectionMethod_getClosure(Self& self, Object* object) {
    Function& method = *self.function;
    if (method.is(FunctionFlag::Closure)) return self.held;
    if (method.is(FunctionFlag::Static)) return Closure::from({&method, nullptr, method.scope, nullptr});
    if (!object) throw_argument_value_error(1, "cannot be null for non-static methods");
    require_instance(method, *object);
    return is_invoker(method) ? Value(*object) : Value(Closure::from(Callable::method(*object, method)));
}

static Value ReflectionMethod_invoke(Self& self, Object* object, std::span<Value> arguments) {
    return method_on(self, object).call(arguments, named_arguments());
}
static Value ReflectionMethod_invokeArgs(Self& self, Object* object, const Array& arguments) {
    return method_on(self, object).call({}, &arguments);
}

static bool ReflectionMethod_hasPrototype(Self& self) {
    const Function& method = *self.function;
    return prototype_in(*self.through, method);
}
static Value ReflectionMethod_getPrototype(Self& self) {
    const Function& method = *self.function;
    Function* prototype = prototype_in(*self.through, method);
    if (!prototype) fail("Method {}::{} does not have a prototype", self.through->display_name(), *method.name);
    return reflect_method(*prototype->scope, *prototype);
}

}  // namespace tusk::ext
