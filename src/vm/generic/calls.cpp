// Passing arguments, calling, entering and returning.
#include "runtime/arguments.h"
#include "runtime/closure.h"
#include "runtime/scope.h"
#include "vm/generic/step.h"
#include "vm/interpreter.h"
#include "vm/linker.h"
#include "vm/time_limit.h"

namespace tusk::vm {
namespace {

Cell* start(const Step& step, Frame& callee) {
    callee.argument_count = step.ins.c.index;
    callee.link_to(&step.frame);
    return start_call(callee);
}

/// The compiler expected a builtin that takes values, but a namespace has a function that takes references.
void pass_variables_by_reference(const Step& step, Frame& callee) {
    for (uint32_t i = 0; i < step.ins.c.index; ++i) {
        const Operand slot = Operand::temporary(step.ins.b.index + Frame::kHeaderSlots + i);
        const Instruction* source = &step.ins;
        while ((--source)->a != slot) {
        }
        if (!callee.function->takes_by_reference(i) || source->op != Op::Move || !source->b.is_variable()) continue;
        step.slot(slot) = Ref<Reference>(make_reference(step.slot(source->b)));
    }
}

void spread_array(const Step& step, const Function& callee, Array& packed) {
    const auto position_of = [&](Key key) {
        return key.is_int() ? step.ins.c.index + packed.size() : parameter_position(callee, key.as_string());
    };
    const auto add = [&](Key key, Value value) {
        if (key.is_string() && packed.contains(key))
            throw_error("Named parameter ${} overwrites previous argument", key.as_string());
        if (key.is_int() && !packed.is_dense_list())
            throw_error("Cannot use positional argument after named argument during unpacking");
        packed.add(key.is_int() ? packed.size() : key, std::move(value));
    };
    Value temporary = step.ins.d.is_variable() ? Value() : step.take(step.ins.d);
    Value& source = step.ins.d.is_variable() ? step.slot(step.ins.d).deref() : temporary;
    if (source.is_undefined()) step.warn_undefined(step.ins.d);
    if (source.is_array() && source.as_array().is_dense_list() && packed.is_dense_list() &&
        !callee.reference_arguments) {
        packed.reserve(size_t{packed.size()} + source.as_array().size());
        for (const Value& element : source.as_array().slots()) packed.append(element.deref());
        return;
    }
    if (source.is_array()) {
        for (uint32_t at = source.as_array().skip_holes(0); at < source.as_array().end_position();
             at = source.as_array().skip_holes(at + 1)) {
            const bool by_reference = callee.takes_by_reference(position_of(source.as_array().key_at(at)));
            Value value = by_reference ? Value(Ref<Reference>(make_reference(source.mutable_array().mutable_at(at))))
                                       : source.as_array().value_at(at).deref();
            add(source.as_array().key_at(at), std::move(value));
        }
        return;
    }
    if (!source.is_object() || !is_traversable(source.as_object())) {
        throw_type_error("Only arrays and Traversables can be unpacked, {} given", value_name(source));
    }
    const Ref<Iteration> iteration = iterate(source.as_object());
    for (iteration->rewind(); iteration->valid(); iteration->next()) {
        Value value = iteration->current().deref();
        const Value key = iteration->key();
        if (!key.is_int() && !key.is_string()) throw_error("Keys must be of type int|string during argument unpacking");
        if (const uint32_t position = position_of(require_key(key)); callee.takes_by_reference(position)) {
            warning("Cannot pass by-reference argument {} of {}() by unpacking a Traversable, passing by-value instead",
                    position + 1, callee.full_name());
            make_reference(value);
        }
        add(require_key(key), std::move(value));
    }
}

/// `result` is undefined if the function ended without `return`.
void check_result(const Step& step, Value& result) {
    const Function& function = step.function;
    const TypeDecl& type = function.return_type;
    if (type.mask & TypeDecl::kNever) {
        throw_type_error("{}(): never-returning {} must not implicitly return", function.full_name(),
                         function.scope ? "method" : "function");
    }
    Value& value = result.deref();
    const Class* called = step.frame.called_class();
    if (matches(type, value, function.scope, called)) return;
    const bool is_constrained = result.is_reference() && result.as_reference().type_sources;
    if (!is_constrained && coerce(type, value, step.is_strict())) return;
    std::string expected = type.to_string(function.scope);
    if (called && (type.mask & TypeDecl::kStatic))
        expected.replace(expected.rfind("static"), 6, called->display_name());
    throw_type_error("{}(): Return value must be of type {}, {} returned", function.full_name(), expected,
                     value.is_undefined() ? "none" : value_name(value));
}

bool caller_keeps_reference(Frame& callee) {
    Frame& caller = *callee.below();
    if (!caller.function) return true;
    const Instruction& call = caller.instruction();
    if (call.mode_as<ResultUse>() != ResultUse::Argument) return call.mode_as<ResultUse>() == ResultUse::Reference;
    const auto& outer =
        reinterpret_cast<Frame&>(caller.slots()[caller.function->body->slot_of(Operand::temporary(call.outer_frame))]);
    return outer.function->takes_by_reference(call.a.index - call.outer_frame - Frame::kHeaderSlots);
}

Cell* leave(const Step& step, Value result) {
    check_pending();
    pop_frame(step.frame, step.frame.variables() + step.body.variables.size());
    return deliver(std::move(result));
}

}  // namespace

Cell* generic::enter(Step& step) {
    if (--LinkedCode::at(step.function.entry).coldness < 0) step.vm.optimizer.on_hot(step.function);
    step.vm.reserve_stack(step.frame.top() + Frame::kHeaderSlots);
    if (step.function.is(FunctionFlag::Script)) {
        step.frame.closure.as_object().as<Scope>().attach(step.frame);
        step.frame.pc = step.next();
    } else {
        prepare_user_arguments(step.frame);
    }
    if (step.vm.timed_out) check_time_limit();
    return step.next();
}

Cell* generic::pass_variable(Step& step) {
    if (!step.callee(step.ins.c).function->takes_by_reference(step.ins.d.index))
        return step.give(step.take(step.ins.b));
    return step.give(Ref<Reference>(tusk::make_reference(step.slot(step.ins.b))));
}

Cell* generic::takes_reference(Step& step) {
    const Function& callee = *step.callee(step.ins.b).function;
    const Operand argument = step.ins.c;
    return step.answer(callee.takes_by_reference(
        argument.is_constant() ? parameter_position(callee, step.constant_string(argument)) : argument.index));
}

Cell* generic::pack_argument(Step& step) {
    const Function& callee = *step.callee(step.ins.a).function;
    const String& name = step.constant_string(step.ins.c);
    const uint32_t position = parameter_position(callee, name);
    if (position == callee.parameter_count && !callee.is(FunctionFlag::Variadic))
        throw_error("Unknown named parameter ${}", name);
    Array& packed = step.slot(step.ins.b).mutable_array();
    if (packed.contains(Key::name(name))) throw_error("Named parameter ${} overwrites previous argument", name);
    Value argument = step.take_keeping_reference(step.ins.d);
    const Parameter& parameter = *callee.parameter_for(position);
    if (parameter.by_reference && (&step.ins)[-1].op == Op::LoadThis) tusk::make_reference(argument);
    if (parameter.by_reference && !parameter.prefers_reference && !argument.is_reference()) {
        if (!gives_call_result((&step.ins)[-1]))
            throw_error("{} could not be passed by reference", describe_argument(callee, position + 1));
        notice("Only variables should be passed by reference");
        tusk::make_reference(argument);
    }
    packed.add(Key::name(name), std::move(argument));
    return step.next();
}

Cell* generic::spread_arguments(Step& step) {
    spread_array(step, *step.callee(step.ins.a).function, step.slot(step.ins.b).mutable_array());
    return step.next();
}

Cell* generic::call(Step& step) {
    Frame& callee = step.callee(step.ins.b);
    if (!step.ins.d) return start(step, callee);
    const Value packed = step.take(step.ins.d);
    if (!packed.is_array())
        throw_type_error("call_user_func_array(): Argument #2 ($args) must be of type array, {} given",
                         value_name(packed));
    callee.argument_count = step.ins.c.index;
    callee.link_to(&step.frame);
    try {
        bind_packed_arguments(callee, packed.as_array());
    } catch (const Unwind&) {
        pop_frame(callee, callee.variables() + callee.argument_count);
        throw;
    }
    return start_call(callee);
}

Cell* generic::call_function(Step& step) {
    const String& name = step.constant_string(step.ins.d);
    Frame& callee = step.callee(step.ins.b);
    callee.function = find_named_function(step.ins, name);
    if (!callee.function) throw_error("Call to undefined function {}()", name);
    if (callee.function->reference_arguments) pass_variables_by_reference(step, callee);
    return start(step, callee);
}

Cell* generic::call_intrinsic(Step& step) {
    Function& function = *find_named_function(step.ins, step.constant_string(step.ins.d));
    const auto argument = [&](Operand operand, size_t index) {
        const bool by_reference = operand.is_variable() && function.takes_by_reference(index);
        return by_reference ? Value(Ref<Reference>(tusk::make_reference(step.slot(operand)))) : step.take(operand);
    };
    Value both[] = {argument(step.ins.b, 0), argument(step.ins.c, 1)};
    const std::span arguments(both, step.ins.c ? 2 : 1);
    Value result;
    if (function.native) {
        auto& callee = *reinterpret_cast<Frame*>(step.frame.top());
        callee.function = &function;
        callee.argument_count = static_cast<uint32_t>(arguments.size());
        callee.link_to(&step.frame);
        std::uninitialized_move(arguments.begin(), arguments.end(), callee.variables());
        result = call_builtin(callee);
    } else {
        result = Callable{&function, nullptr, nullptr, nullptr}.call(arguments);
    }
    return step.ins.a ? step.give(std::move(result)) : step.answer(to_bool(result));
}

Cell* generic::make_callable(Step& step) {
    Frame& callee = step.callee(step.ins.b);
    const Ref<Object> self(callee.this_object());
    Value closure = callee.closure.is_counted()
                        ? std::move(callee.closure)
                        : Value(Closure::from({callee.function, self, callee.called_class(), nullptr}));
    if (callee.self.is_counted()) callee.self.clear();
    return step.give(std::move(closure));
}

Cell* generic::make_closure(Step& step) {
    if (step.vm.collector.is_due()) step.vm.collector.collect_when_due();
    Function& function = step.body.functions[step.ins.b.index]->in_scope(step.scope());
    Ref<Closure> closure = Closure::make(function, step.frame);
    Value* captured = closure->variables().data();
    const Operand* source = step.list(step.ins.c).data();
    for (const Body::Capture& capture : function.body->captures) {
        Value& variable = step.slot(*source);
        if (capture.by_reference) {
            *captured = Ref<Reference>(tusk::make_reference(variable));
        } else if (!capture.is_implicit || !variable.is_undefined()) {
            *captured = step.take(*source);
        }
        ++captured;
        ++source;
    }
    return step.give(std::move(closure));
}

Cell* generic::load_captures(Step& step) {
    const std::span<Value> captured =
        step.frame.closure.as_object().as<Closure>().variables().first(step.body.captures.size());
    std::uninitialized_copy(captured.begin(), captured.end(), step.frame.variables() + step.function.parameters.size());
    return step.next();
}

Cell* generic::verify_return(Step& step) {
    Value none = Value::undefined();
    check_result(step, step.ins.b ? step.slot(step.ins.b) : none);
    return step.next();
}

Cell* generic::return_value(Step& step) {
    Value result = step.take_b();
    if (step.ins.c.index) check_result(step, result);
    return leave(step, std::move(result));
}

Cell* generic::return_reference(Step& step) {
    Value result = step.take_keeping_reference(step.ins.b);
    if (step.ins.c.index) check_result(step, result);
    if (!result.is_reference()) notice("Only variable references should be returned by reference");
    if (!caller_keeps_reference(step.frame)) return leave(step, result.deref());
    tusk::make_reference(result);
    return leave(step, std::move(result));
}

Cell* generic::return_from_script(Step& step) {
    Value result = step.take_b();
    check_pending();
    Scope::of(step.frame).detach(step.frame);
    return leave(step, std::move(result));
}

}  // namespace tusk::vm
