// Operators, tests and jumps.
#include "runtime/operators.h"

#include "runtime/backtrace.h"
#include "runtime/compare.h"
#include "runtime/string_builder.h"
#include "vm/generic/step.h"
#include "vm/time_limit.h"

namespace tusk::vm {
namespace {

template <class Compare>
auto compare_operands(const Step& step, Compare compare) {
    Value left = step.take(step.ins.b);
    const Value right = step.take(step.ins.c);
    const auto result = compare(left, right);
    left.clear();  // first, as PHP does
    return result;
}

}  // namespace

Cell* generic::binary(Step& step) {
    const Instruction& ins = step.ins;
    if (ins.op == Op::Add && ins.a == ins.b && step.slot(ins.a).deref().is_array()) {
        const Value other = step.take(ins.c);
        Value& sum = step.slot(ins.a).deref();
        if (!sum.is_array() || !other.is_array()) return step.give(apply(BinaryOperator::Add, step.take(ins.b), other));
        add_missing_elements(sum, other.as_array());
        return step.next();
    }
    if (ins.op == Op::Concat && ins.a == ins.b && ins.a.is_variable() && step.slot(ins.a).deref().is_string() &&
        !(ins.c.is_variable() && step.slot(ins.c).is_undefined())) {
        Value joined = append_converted(step.slot(ins.a), step.take(ins.c));
        return joined.is_undefined() ? step.next() : step.give(std::move(joined));
    }
    Value left = step.take(ins.b);
    const Value right = step.take(ins.c);
    if (ins.op == Op::Add && left.is_array() && right.is_array()) {
        add_missing_elements(left, right.as_array());
        return step.give(std::move(left));
    }
    return step.give(apply(operator_of(ins.op), left, right));
}

Cell* generic::join(Step& step) {
    StringBuilder text;
    for (const Operand part : step.list(step.ins.b)) {
        append_as_string(text, step.take(part));
        check_pending();
    }
    return step.give(text.finish());
}

Cell* generic::spaceship(Step& step) { return step.give(compare_operands(step, compare)); }
Cell* generic::bit_not(Step& step) { return step.give(bitwise_not(step.take_b())); }

Cell* generic::cast(Step& step) {
    const Value value = step.take_b();
    switch (step.ins.mode_as<Type>()) {
        case Type::Int: return step.give(to_int(value));
        case Type::Float: return step.give(to_float(value));
        case Type::String: return step.give(to_string(value));
        case Type::Array: return step.give(to_array(value));
        default: return step.give(to_object(value));
    }
}

Cell* generic::is_true(Step& step) { return step.answer(to_bool(step.take_b())); }
Cell* generic::is_type(Step& step) { return step.answer(step.ins.c.index & type_bit(step.take_b().type())); }
Cell* generic::is_equal(Step& step) { return step.answer(compare_operands(step, loosely_equal)); }
Cell* generic::is_identical(Step& step) { return step.answer(compare_operands(step, identical)); }
Cell* generic::is_less(Step& step) { return step.answer(compare_operands(step, compare) < 0); }
Cell* generic::is_less_or_equal(Step& step) { return step.answer(compare_operands(step, compare) <= 0); }
Cell* generic::assertions_enabled(Step& step) { return step.answer(step.vm.ini.assertions > 0); }
Cell* generic::jump(Step& step) { return step.jump(); }

Cell* generic::checkpoint(Step& step) {
    if (step.vm.timed_out) check_time_limit();
    return step.next();
}

Cell* generic::is_instance(Step& step) {
    const Value value = step.take_b();
    const Class* cls = value.is_object() ? step.take_class(step.ins.c, false) : nullptr;
    return step.answer(cls && value.as_object().instance_of(*cls));
}

Cell* generic::coalesce(Step& step) {
    Value value = step.take(step.ins.b, true);
    if (value.is_null()) return step.next();
    step.give(std::move(value));
    return step.jump();
}

Cell* generic::switch_on(Step& step) {
    const Value& subject = step.slot(step.ins.b).deref();
    if (subject.is_undefined() && !step.ins.quiet) {
        step.warn_undefined(step.ins.b);
        return step.next();
    }
    if (subject.type() != static_cast<Type>(step.ins.d.index)) return step.next();
    const Array& table = step.body.constants[step.ins.c.index].as_array();
    const Value* target = table.find(subject.is_int() ? Key(subject.as_int()) : Key::name(subject.as_string()));
    return target ? step.function.entry + target->as_int() : step.jump();
}

Cell* generic::no_match(Step& step) {
    const Value subject = step.take_b();
    const bool is_enum = subject.is_object() && subject.as_object().cls().kind == ClassKind::Enum;
    const auto most = static_cast<size_t>(ini().get_int("zend.exception_string_param_max_len"));
    const bool is_hidden = step.vm.ini.exception_ignore_args || (subject.is_string() && most == 0);
    if ((subject.type() > Type::String && !is_enum) || is_hidden) {
        throw_exception("UnhandledMatchError", "Unhandled match case of type {}", type_name(subject));
    }
    throw_exception("UnhandledMatchError", "Unhandled match case {}", format_scalar(subject, most));
}

}  // namespace tusk::vm
