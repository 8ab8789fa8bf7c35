#include "runtime/members.h"

#include <algorithm>

#include "base/scoped_value.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/properties.h"
#include "runtime/reference.h"

namespace tusk {
namespace {

Value default_of(const Property& property) {
    if (!property.default_value.exists()) return empty_slot(EmptySlot::Uninitialized);
    Value value = evaluate(property.default_value, property.owner);
    if (property.default_value.code) coerce_for(property, value, true);
    return value;
}

bool may_hold_containers(const Property* property) {
    return (property->type.mask & (TypeDecl::kArray | TypeDecl::kObject)) || !property->type.classes.empty();
}

Value make_enum_case(const ClassConstant& constant) {
    Class& cls = *constant.owner;
    const Type backing_type = cls.declaration->backing_type;
    Value backing = evaluate(constant.initializer, &cls);
    if (backing.type() != backing_type) {
        throw_type_error("Enum case type {} does not match enum backing type {}", type_name(backing),
                         backing_type == Type::Int ? "int" : "string");
    }
    cls.defaults.resize(cls.slots.size());
    Ref<Object> object = Object::allocate(cls);
    object->gc_bits |= Collectable::kAcyclic;
    object->slot(0) = Value::literal(*constant.name);
    if (backing_type != Type::Undefined) object->slot(1) = std::move(backing);
    return object;
}

Value evaluate_constant(const ClassConstant& constant) {
    if (constant.is_case) return make_enum_case(constant);
    Value value = evaluate(constant.initializer, constant.owner);
    if (!matches(constant.type, value, constant.owner, constant.owner) && !coerce(constant.type, value, true)) {
        throw_type_error("Cannot assign {} to class constant {}::{} of type {}", type_name(value),
                         constant.owner->display_name(), *constant.name, constant.type.to_string());
    }
    return value;
}

/// The native objects of a few extensions are known to hold nothing but values.
bool has_active_state(const Class& cls) {
    const Class* builtin = &cls;
    while (builtin && !builtin->declaration->builtin) builtin = builtin->parent;
    if (!cls.native || !builtin) return false;
    const std::string_view extension = builtin->declaration->builtin->extension;
    return extension != "core" && extension != "spl" && extension != "date" && extension != "reflection";
}

void index_cases(Class& cls) {
    Arr index = Array::make_map(cls.constants.size());
    for (auto [name, constant] : cls.constants) {
        if (!constant.is_case) continue;
        const Value& backing = enum_case_value(value_of(constant).as_object());
        const Key key = backing.is_int() ? Key(backing.as_int()) : Key::name(backing.as_string());
        if (const Value* other = index->find(key)) {
            throw_error("Duplicate value in enum {} for cases {} and {}", cls.display_name(),
                        enum_case_name(other->as_object()), name);
        }
        index->add(key, constant.value);
    }
    cls.cases_by_value = std::move(index);
}

[[noreturn]] void throw_not_visible(const Function& method, std::string_view name, const Class* scope) {
    throw_error("Call to {} method {}::{}() from {}", name_of(method.visibility), method.scope->display_name(), name,
                describe_scope(scope));
}

Function* static_fallback(Class& cls, std::string_view name, const Object* self) {
    if (cls.magic.call && self && self->instance_of(cls)) return &trampoline_for(self->cls(), name, false);
    return cls.magic.call_static ? &trampoline_for(cls, name, true) : nullptr;
}

}  // namespace

void initialize_class(Class& cls) {
    if (cls.is(ClassFlag::Initialized)) return;
    if (cls.parent) initialize_class(*cls.parent);
    bool runs_code = cls.kind == ClassKind::Enum || (cls.parent && cls.parent->is(ClassFlag::InitializedByCode));
    for (auto [name, constant] : cls.constants) {
        if (cls.is(ClassFlag::Builtin)) break;
        value_of(constant);
        runs_code |= !constant.lasts();
    }
    std::vector<Value> defaults;
    defaults.reserve(cls.slots.size());
    for (const Property* property : cls.slots) {
        defaults.push_back(property->owner == &cls ? default_of(*property) : cls.parent->defaults[defaults.size()]);
    }
    for (Property* property : cls.own_static_properties) {
        if (property->static_value.is_undefined()) property->static_value = default_of(*property);
    }
    if (cls.kind == ClassKind::Enum && cls.declaration->backing_type != Type::Undefined) index_cases(cls);

    // Machine code knows where they are.
    cls.defaults.resize(defaults.size());
    std::ranges::move(defaults, cls.defaults.begin());
    cls.flags.set(ClassFlag::Initialized);
    if (cls.is(ClassFlag::Builtin)) engine().traces.classes.push_back(&cls);
    if (cls.is(ClassFlag::InitializedByCode)) return;
    const auto has_code = [](const auto& property) { return property->default_value.code != nullptr; };
    cls.flags.set(ClassFlag::InitializedByCode, runs_code || std::ranges::any_of(cls.own_properties, has_code));
    cls.flags.set(ClassFlag::Acyclic, !cls.native && std::ranges::none_of(cls.slots, may_hold_containers));
    cls.flags.set(ClassFlag::Throwable, engine().throwable_class && cls.is_subtype_of(*engine().throwable_class));
    cls.flags.set(ClassFlag::HasActiveState, has_active_state(cls));
}

void forget_request(Class& cls) {
    if (!cls.is(ClassFlag::Builtin)) cls.declaration->declared = nullptr;
    const bool stays_initialized = cls.is(ClassFlag::Initialized) && !cls.is(ClassFlag::InitializedByCode);
    for (Property* property : cls.own_static_properties)
        property->static_value = stays_initialized ? default_of(*property) : Value::undefined();
    if (stays_initialized) return;
    cls.flags.clear(ClassFlag::Initialized);
    cls.cases_by_value = {};
    for (Value& initial : cls.defaults) {
        if (initial.is_counted()) initial = {};
    }
}

void require_instantiable(const Class& cls) {
    if (cls.kind != ClassKind::Class) throw_error("Cannot instantiate {} {}", cls.kind_name(), cls.display_name());
    if (cls.is(ClassFlag::Abstract)) throw_error("Cannot instantiate abstract class {}", cls.display_name());
}

bool shares_protected(const Class& root, const Class* scope) {
    return scope && (scope->is_subtype_of(root) || root.is_subtype_of(*scope));
}

std::string describe_scope(const Class* scope) {
    return scope ? fmt::format("scope {}", scope->display_name()) : "global scope";
}

bool can_call(const Function& method, const Class* scope) {
    if (method.visibility == Visibility::Public || method.scope == scope) return true;
    const Class& root = method.prototype ? *method.prototype->scope : *method.scope;
    return method.visibility == Visibility::Protected && shares_protected(root, scope);
}

Function* find_instance_method(Class& cls, const String& name, const Class* scope) {
    Function* method = cls.find_method(name);
    if (method && method->is(FunctionFlag::ShadowsPrivate) && scope && scope != method->scope &&
        cls.is_subtype_of(*scope)) {
        Function* own = scope->find_method(name);
        if (own && own->visibility == Visibility::Private && own->scope == scope) return own;
    }
    if (method && can_call(*method, scope)) return method;
    if (cls.magic.call) return &trampoline_for(cls, name, false);
    if (method) throw_not_visible(*method, name, scope);
    return nullptr;
}

Function* find_static_method(Class& cls, const String& name, const Class* scope, const Object* self) {
    Function* method = cls.find_method(name);
    if (method && can_call(*method, scope)) return method;
    Function* fallback = static_fallback(cls, name, self);
    if (method && !fallback) throw_not_visible(*method, name, scope);
    return fallback;
}

Function& trampoline_for(Class& cls, std::string_view name, bool is_static) {
    NameTable<Function>& made = is_static ? cls.static_trampolines : cls.trampolines;
    if (Function* known = made.find(name)) return *known;
    Function& target = is_static ? *cls.magic.call_static : *cls.magic.call;
    Function& trampoline = Function::make();
    trampoline.name = &intern(name);
    trampoline.scope = target.scope;
    trampoline.prototype = &target;
    trampoline.flags = {FunctionFlag::Trampoline, FunctionFlag::TakesNamedArguments};
    trampoline.flags.set(FunctionFlag::Static, is_static);
    trampoline.flags.set(FunctionFlag::Abstract, target.is(FunctionFlag::Abstract));
    trampoline.flags.set(FunctionFlag::ReturnsReference, target.is(FunctionFlag::ReturnsReference));
    trampoline.flags.set(FunctionFlag::Deprecated, target.is(FunctionFlag::Deprecated));
    trampoline.attributes = target.attributes;
    Parameter& arguments = trampoline.parameters.emplace_back();
    arguments.name = &intern("arguments");
    arguments.is_variadic = true;
    arguments.type.mask = TypeDecl::kMixed;
    trampoline.finish_signature();
    made.set(*trampoline.name, trampoline);
    return trampoline;
}

Function* find_constructor(const Class& cls, const Class* scope) {
    Function* constructor = cls.magic.constructor;
    if (constructor && !can_call(*constructor, scope)) {
        throw_error("Call to {} {}() from {}", name_of(constructor->visibility), constructor->full_name(),
                    describe_scope(scope));
    }
    return constructor;
}

const Value& value_of(ClassConstant& constant) {
    if (!constant.value.is_undefined()) return constant.value;
    Value value = evaluate_constant(constant);
    if (!constant.value.is_undefined()) return constant.value;
    if (!constant.lasts()) engine().traces.values.push_back(&constant.value);
    return constant.value = std::move(value);
}

bool can_read(const ClassConstant& constant, const Class* scope) {
    if (constant.visibility == Visibility::Public || constant.owner == scope) return true;
    return constant.visibility == Visibility::Protected && shares_protected(*constant.owner, scope);
}

const Value& read_class_constant(Class& cls, const String& name, const Class* scope, std::string_view spelled_class) {
    ClassConstant* constant = cls.constants.find(name);
    const std::string_view class_name = spelled_class.empty() ? cls.display_name() : spelled_class;
    if (!constant) throw_error("Undefined constant {}::{}", class_name, name);
    if (!can_read(*constant, scope)) {
        throw_error("Cannot access {} constant {}::{}", name_of(constant->visibility), class_name, name);
    }
    if (cls.kind == ClassKind::Trait) throw_error("Cannot access trait constant {}::{} directly", class_name, name);
    // A backed enum is checked as a whole when code first uses it.
    const bool is_in_expression = !spelled_class.empty();
    if (cls.kind == ClassKind::Enum && cls.declaration->backing_type != Type::Undefined && !is_in_expression)
        initialize_class(cls);
    if (!constant->value.is_undefined() && !constant->is_deprecated) return constant->value;
    if (constant->is_evaluating && constant->value.is_undefined() && !constant->is_deprecated) {
        throw_error("Cannot declare self-referencing constant {}::{}", class_name, name);
    }
    if (constant->is_deprecated && !constant->is_evaluating) {
        const ScopedValue reporting(constant->is_evaluating, true);  // its message may name the constant itself
        report_deprecated(fmt::format("{} {}::{}", constant->is_case ? "Enum case" : "Constant",
                                      constant->owner->display_name(), name),
                          constant->attributes, constant->owner, constant->owner->is(ClassFlag::Builtin));
        check_pending();
    }
    const ScopedValue evaluating(constant->is_evaluating, is_in_expression);
    return value_of(*constant);
}

Property* find_static_property(Class& cls, const String& name, const Class* scope, bool quiet) {
    Property* property = cls.properties.find(name);
    if (property && !can_read(*property, scope)) {
        if (quiet) return nullptr;
        throw_error("Cannot access {} property {}::${}", name_of(property->visibility), cls.display_name(), name);
    }
    if (!property || !property->is_static) {
        if (quiet) return nullptr;
        throw_error("Access to undeclared static property {}::${}", cls.display_name(), name);
    }
    initialize_class(cls);
    if (cls.kind == ClassKind::Trait) {
        deprecated(
            "Accessing static trait property {}::${} is deprecated, it should only be accessed on a class using the "
            "trait",
            property->owner->display_name(), name);
    }
    return property;
}

Value write_static_property(Property& property, Value value, bool strict, Value* stored) {
    coerce_for(property, value, strict);
    if (property.static_value.is_reference()) coerce_for(property.static_value.as_reference(), value, strict);
    return replace(property.static_value.deref(), std::move(value), stored);
}

Object* find_enum_case(Class& cls, const Value& backing_value) {
    if (!cls.is(ClassFlag::Initialized)) initialize_class(cls);
    const Key key = backing_value.is_int() ? Key(backing_value.as_int()) : Key::name(backing_value.as_string());
    const Value* found = cls.cases_by_value.as_array().find(key);
    return found ? &found->as_object() : nullptr;
}

Ref<Object> instantiate_attribute(Class& cls, const Attribute& attribute, Class* scope) {
    Arr arguments = Array::make();
    for (const auto& [name, value] : attribute.arguments) {
        arguments->add(name ? Key::name(*name) : Key(arguments->size()), evaluate(value, scope));
    }
    Ref<Object> object = Object::make(cls);
    Callable::method(*object, *cls.magic.constructor).call({}, arguments.get());
    return object;
}

void report_deprecated(std::string_view subject, const Attributes& attributes, Class* scope, bool builtin) {
    std::string message = fmt::format("{} is deprecated", subject);
    if (const Attribute* attribute = find_attribute(attributes, "Deprecated");
        attribute && !attribute->arguments.empty()) {
        const Ref<Object> details = instantiate_attribute(builtin_class("Deprecated"), *attribute, scope);
        const Str text = to_string(details->slot(0));
        const Str since = to_string(details->slot(1));
        if (!since->is_empty()) message += fmt::format(" since {}", *since);
        if (!text->is_empty()) message += fmt::format(", {}", *text);
    }
    report(builtin ? Severity::Deprecated : Severity::UserDeprecated, message, current_location());
}

}  // namespace tusk
