// Finding what a call calls, and `new`.
#include "base/ascii.h"
#include "runtime/closure.h"
#include "runtime/delegating.h"
#include "runtime/members.h"
#include "vm/generic/step.h"

namespace tusk::vm {
namespace {

Cell* prepare(const Step& step, Operand frame, const Callable& target) {
    Frame& callee = step.callee(frame);
    callee.function = target.function;
    callee.self.initialize(target.self ? Value(target.self) : Value::pointer(target.called_class));
    if (target.closure) callee.closure.initialize(target.closure);
    return step.next();
}

/// A builtin that stands in where there is no function to call.
Function& make_stand_in(String& name, Class* scope, NativeEntry entry) {
    Function& function = Function::make();
    function.name = &name;
    function.scope = scope;
    function.native = entry;
    function.flags = FunctionFlag::Builtin;
    return function;
}

void take_any_arguments(Function& function) {
    function.flags.set(FunctionFlag::TakesNamedArguments);
    Parameter& arguments = function.parameters.emplace_back();
    arguments.name = &intern("arguments");
    arguments.is_variadic = true;
    function.finish_signature();
}

struct StandIns : LastingState {
    /// Takes the arguments of `new` for a class without a constructor.
    Function* no_constructor = nullptr;
    /// `parent::$name::get()` and `::set()` for a property without that hook.
    std::unordered_map<const Property*, Function*> plain_hooks[2];
    /// `Closure::__invoke`, for each way of taking arguments.
    std::unordered_map<uint64_t, Function*> invokers;
};

Value invoke_closure(Frame& frame) {
    const Array* named = frame.extras.is_counted() ? &frame.extras.as_array() : nullptr;
    return frame.self.as_object().as<Closure>().to_callable().call({frame.variables(), frame.argument_count}, named);
}

Callable invoker_of(Closure& closure) {
    // A builtin returns no reference.
    const Function& target = *closure.function;
    if (target.is(FunctionFlag::ReturnsReference)) return closure.to_callable();
    Function*& invoker = state<StandIns>().invokers[target.reference_arguments];
    if (!invoker) {
        invoker = &make_stand_in(intern("__invoke"), &closure.cls(), invoke_closure);
        take_any_arguments(*invoker);
        invoker->reference_arguments = target.reference_arguments;
        invoker->parameters.back().passing_types |= type_bit(Type::Reference);
    }
    return Callable::method(closure, *invoker);
}

Callable instance_method(const Step& step, Object& object, const String& name) {
    if (Closure* closure = Closure::cast(object); closure && ascii::equal_ignoring_case(name, "__invoke"))
        return (&step.ins)[1].op == Op::MakeCallable ? closure->to_callable() : invoker_of(*closure);
    Function* method = find_instance_method(object.cls(), name, step.scope());
    Object* target = &object;
    while (!method) {
        auto* outer = dynamic_cast<Delegating*>(target->native());
        target = outer ? outer->delegate() : nullptr;
        if (!target) throw_error("Call to undefined method {}::{}()", object.cls().display_name(), name);
        method = find_instance_method(target->cls(), name, step.scope());
    }
    if (method->is(FunctionFlag::Static)) {
        if (auto* forms = dynamic_cast<InstanceForms*>(target->native())) method = &forms->instance_form(*method);
    }
    return Callable::method(*target, *method);
}

/// `self` is the caller's `$this`, where an instance method may get it.
Callable class_method(const Step& step, Class& cls, const String& name, Object* self) {
    Function* method = find_static_method(cls, name, step.scope(), step.frame.this_object());
    if (!method) throw_error("Call to undefined method {}::{}()", cls.display_name(), name);
    if (method->is(FunctionFlag::Abstract)) throw_error("Cannot call abstract method {}()", method->full_name());
    if (method->is(FunctionFlag::Trampoline) && step.function.is(FunctionFlag::ConstantExpression)) {
        throw_error("Creating a callable for the magic __callStatic() method is not supported in constant expressions");
    }
    if (method->scope->kind == ClassKind::Trait && (method->is(FunctionFlag::Static))) {
        deprecated("Calling static trait method {} is deprecated, it should only be called on a class using the trait",
                   method->full_name());
        check_pending();
    }
    if (method->is(FunctionFlag::Static)) return {method, nullptr, &cls, nullptr};
    if (!self || !self->instance_of(cls))
        throw_error("Non-static method {}() cannot be called statically", method->full_name());
    return Callable::method(*self, *method);
}

/// For a string that names no function.
Callable from_string(const Step& step, const String& text) {
    const std::string_view name = text;
    const size_t separator = name.rfind("::");
    if (separator == std::string_view::npos) throw_error("Call to undefined function {}()", name);
    return class_method(step, require_class(name.substr(0, separator)), *String::make(name.substr(separator + 2)),
                        nullptr);
}

Callable from_array(const Step& step, const Array& pair) {
    if (pair.size() != 2) throw_error("Array callback must have exactly two elements");
    if (!pair.contains(0) || !pair.contains(1)) throw_error("Array callback has to contain indices 0 and 1");
    const Value target = pair.find(0)->deref();
    const Value method = pair.find(1)->deref();
    if (!method.is_string()) throw_error("Second array member is not a valid method");
    if (target.is_object()) return instance_method(step, target.as_object(), method.as_string());
    if (!target.is_string()) throw_error("First array member is not a valid class name or object");
    return class_method(step, require_class(target.as_string()), method.as_string(), nullptr);
}

Function& no_constructor() {
    Function*& function = state<StandIns>().no_constructor;
    if (!function) {
        function = &make_stand_in(intern("__construct"), nullptr, [](Frame& frame) {
            if (frame.extras.is_counted()) {
                Arr named = frame.extras.as_array();
                frame.become_boundary(frame.top());
                const Ref<Object> error = make_exception(
                    builtin_class("Error"), fmt::format("Unknown named parameter ${}", named->key_at(0).as_string()));
                frame.function = &no_constructor();
                throw_object(error);
            }
            return Value();
        });
        take_any_arguments(*function);
    }
    return *function;
}

// These run as hooks of the property, so they reach its slot.
Value get_plainly(Frame& frame) {
    return read_property(frame.self.as_object(), *frame.function->hooked_property, frame.function->scope);
}
Value set_plainly(Frame& frame) {
    Value stored;
    write_property(frame.self.as_object(), *frame.function->hooked_property, frame.variables()[0],
                   frame.function->scope, &stored);
    return stored;
}

Function& plain_hook(const Property& property, bool is_set) {
    Function*& hook = state<StandIns>().plain_hooks[is_set][&property];
    if (!hook) {
        hook = &make_stand_in(intern(fmt::format("${}::{}", *property.name, is_set ? "set" : "get")), property.owner,
                              is_set ? set_plainly : get_plainly);
        hook->hooked_property = property.name;
        if (is_set) hook->parameters.emplace_back().name = &intern("value");
        hook->required_count = is_set;
        hook->finish_signature();
    }
    return *hook;
}

}  // namespace

Cell* generic::init_function(Step& step) {
    const String& name = step.constant_string(step.ins.b);
    Function* function = find_named_function(step.ins, name);
    if (!function) throw_error("Call to undefined function {}()", name);
    step.callee(step.ins.a).function = function;
    return step.next();
}

Cell* generic::init_method(Step& step) {
    const Value name = step.take(step.ins.c);
    if (!name.is_string()) throw_error("Method name must be a string");
    const Value receiver = step.take_b();
    if (!receiver.is_object())
        throw_error("Call to a member function {}() on {}", name.as_string(), value_name(receiver));
    return prepare(step, step.ins.a, instance_method(step, receiver.as_object(), name.as_string()));
}

Cell* generic::init_static_method(Step& step) {
    Class& cls = *step.take_class(step.ins.b);
    Object* self = step.frame.this_object();
    if (!step.ins.c) {
        Function* constructor = cls.magic.constructor;
        if (!constructor) throw_error("Cannot call constructor");
        if (self && &self->cls() != constructor->scope && constructor->visibility == Visibility::Private) {
            throw_error("Cannot call private {}::__construct()", cls.display_name());
        }
        if (!self || !self->instance_of(cls))
            throw_error("Non-static method {}() cannot be called statically", constructor->full_name());
        return prepare(step, step.ins.a, Callable::method(*self, *constructor));
    }
    const Value name = step.take(step.ins.c);
    if (!name.is_string()) throw_error("Method name must be a string");
    Callable target = class_method(step, cls, name.as_string(), self);
    // `self::` and `parent::` pass the called class on.
    if (step.ins.b.kind == Operand::Kind::Number && step.frame.called_class())
        target.called_class = step.frame.called_class();
    return prepare(step, step.ins.a, target);
}

Cell* generic::init_parent_hook(Step& step) {
    const Class* parent = step.scope()->parent;
    if (!parent) throw_error("Cannot use \"parent\" when current class scope has no parent");
    const String& name = step.constant_string(step.ins.b);
    const Property* property = parent->properties.find(name);
    if (!property) throw_error("Undefined property {}::${}", parent->display_name(), name);
    if (property->visibility == Visibility::Private)
        throw_error("Cannot access private property {}::${}", parent->display_name(), name);
    Function* hook = step.ins.c.index ? property->set_hook : property->get_hook;
    return prepare(step, step.ins.a,
                   Callable::method(*step.frame.this_object(), hook ? *hook : plain_hook(*property, step.ins.c.index)));
}

Cell* generic::init_callable(Step& step) {
    const Value value = step.take_b();
    check_pending();
    if (Function* function = value.is_string() ? find_function(value.as_string()) : nullptr)
        return prepare(step, step.ins.a, {function, nullptr, nullptr, nullptr});
    if (step.ins.c) {
        std::string error;
        const Callable callback = Callable::resolve(value, &error);
        if (!callback)
            throw_type_error("{}(): Argument #1 ($callback) must be a valid callback, {}",
                             step.constant_string(step.ins.c), error);
        return prepare(step, step.ins.a, callback);
    }
    if (value.is_string()) return prepare(step, step.ins.a, from_string(step, value.as_string()));
    if (value.is_array()) return prepare(step, step.ins.a, from_array(step, value.as_array()));
    const Callable target = Callable::resolve(value);
    if (!target) throw_error("{} of type {} is not callable", value.is_object() ? "Object" : "Value", type_name(value));
    prepare(step, step.ins.a, target);
    // So that `$closure(...)` can give the same closure.
    if (Closure::cast(value.as_object())) step.callee(step.ins.a).closure = value;
    return step.next();
}

Cell* generic::new_object(Step& step) {
    if (step.vm.collector.is_due()) step.vm.collector.collect_when_due();
    Class& cls = *step.take_class(step.ins.b);
    check_pending();
    Object& object = (step.slot(step.ins.a) = Object::make(cls)).as_object();
    // Until it is clear that it may be constructed, it must not be destructed.
    object.flags.set(ObjectFlag::Destructed);
    if (const std::string refusal = cls.native ? object.native()->construction_error() : ""; !refusal.empty())
        throw_error("{}", refusal);
    Function* constructor = find_constructor(cls, step.scope());
    object.flags.clear(ObjectFlag::Destructed);
    if (!constructor && step.ins.target != Instruction::kNoTarget) return step.jump();
    return prepare(step, Operand::temporary(step.ins.a.index + 1),
                   Callable::method(object, constructor ? *constructor : no_constructor()));
}

}  // namespace tusk::vm
