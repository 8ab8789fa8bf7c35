// Operators on numbers.
#include "runtime/compare.h"
#include "runtime/convert.h"
#include "vm/fast/operand_pair.h"
#include "vm/fast/update.h"

namespace tusk::vm::fast {
namespace {

using enum BinaryOperator;

template <BinaryOperator kOp, Pair kPair>
TUSK_INLINE Next on_any_numbers(Here here) {
    const Operands<kPair> operands(here);
    const Value& left = operands.left.deref();
    const Value& right = operands.right.deref();
    int64_t integer = 0;
    double real = 0;
    if (left.is_int() && right.is_int()) {
        if (try_integers(kOp, left.as_int(), right.as_int(), integer)) return here.give(integer);
        if (kOp == Divide && right.as_int() <= 0) return here.generic();
    }
    if (left.is_number() && right.is_number() && try_floats(kOp, as_double(left), as_double(right), real))
        return here.give(real);
    return here.generic();
}

template <BinaryOperator kOp, Pair kPair, class T>
TUSK_INLINE Next on(Here here) {
    const Operands<kPair> operands(here);
    Value& destination = here.slot(here.pc->a);
    if (unlikely(!operands.template are<T>())) return here.become(handler<on_any_numbers<kOp, kPair>>);
    T result = 0;
    bool is_done = false;
    if constexpr (std::same_as<T, double>) {
        is_done = try_floats(kOp, operands.template left_as<T>(), operands.template right_as<T>(), result);
    } else {
        is_done = try_integers(kOp, operands.template left_as<T>(), operands.template right_as<T>(), result);
    }
    if (unlikely(!is_done) || unlikely(destination.is_counted()))
        return here.pass_to(handler<on_any_numbers<kOp, kPair>>);
    destination.initialize(result);
    return here.next();
}

/// Two instructions on floats, of which the second takes the result of the first. Through memory that would take
/// three times as long as the arithmetic. `d` is the second's other operand, marked.
template <BinaryOperator kOp, Pair kPair, BinaryOperator kSecond, bool kFeedsLeft>
TUSK_INLINE Next chain(Here here) {
    const Operands<kPair> operands(here);
    const Here second{here.frame, here.pc + 1, here.vm};
    const Value& other = second.raw<From::Any>(here.pc->d);
    Value& destination = second.slot(second.pc->a);
    if (unlikely(!operands.template are<double>()) || unlikely(!other.is_float()) ||
        unlikely(destination.is_counted())) {
        return here.pass_to(handler<on<kOp, kPair, double>>);
    }
    double result = 0;
    try_floats(kOp, operands.template left_as<double>(), operands.template right_as<double>(), result);
    try_floats(kSecond, kFeedsLeft ? result : other.as_float(), kFeedsLeft ? other.as_float() : result, result);
    destination.initialize(result);
    return second.next();
}

/// Two instructions on ints, of which the second has the result of the first on its left.
template <BinaryOperator kOp, Pair kPair, BinaryOperator kSecond, From kOther>
TUSK_INLINE Next chain_ints(Here here) {
    const Operands<kPair> operands(here);
    const Here second{here.frame, here.pc + 1, here.vm};
    const Value& other = second.raw<kOther>(second.pc->c);
    Value& destination = second.slot(second.pc->a);
    int64_t result = 0;
    if (unlikely(!operands.template are<int64_t>()) || (kOther != From::Constant && unlikely(!other.is_int())) ||
        unlikely(destination.is_counted()) ||
        unlikely(
            !try_integers(kOp, operands.template left_as<int64_t>(), operands.template right_as<int64_t>(), result)) ||
        unlikely(!try_integers(kSecond, result, other.as_int(), result))) {
        return here.become(handler<on<kOp, kPair, int64_t>>);
    }
    destination.initialize(result);
    return second.next();
}

template <BinaryOperator kOp, Pair kPair>
Handler chained_ints(const Here& here) {
    const Instruction& first = here.instruction();
    const Instruction& second = (&first)[1];
    if (second.op < Op::Add || second.op > Op::Concat || !second.a || !first.a.is_temporary() || second.b != first.a)
        return nullptr;
    if (second.c.is_constant() && !here.constant(second.c).is_int()) return nullptr;
    return pick<Add, Subtract, Modulo, BitAnd, BitOr, BitXor>(operator_of(second.op), [&]<BinaryOperator kSecond>() {
        return second.c.is_constant() ? handler<chain_ints<kOp, kPair, kSecond, From::Constant>>
                                      : handler<chain_ints<kOp, kPair, kSecond, From::Variable>>;
    });
}

/// An instruction on floats, and one that jumps on how the result compares with a constant.
template <BinaryOperator kOp, bool kFeedsLeft, Then kThen>
TUSK_INLINE Next chain_to_limit(Here here) {
    const Operands<Pair::Registers> operands(here);
    if (unlikely(!operands.are<double>())) return here.pass_to(handler<on<kOp, Pair::Registers, double>>);
    double result = 0;
    try_floats(kOp, operands.left.as_float(), operands.right.as_float(), result);
    const auto limit = std::bit_cast<double>(here.pc++->number);
    return here.answer<kThen>(kFeedsLeft ? result < limit : limit < result);
}

template <BinaryOperator kOp>
Handler chained_to_limit(const Here& here, const Instruction& first, const Instruction& second) {
    const bool feeds_left = second.b == first.a;
    const Operand limit = feeds_left ? second.c : second.b;
    if ((!feeds_left && second.c != first.a) || second.target == Instruction::kNoTarget || !limit.is_constant() ||
        !here.constant(limit).is_number())
        return nullptr;
    here.pc->number = std::bit_cast<int64_t>(as_double(here.constant(limit)));
    return pick<Then::JumpIf, Then::JumpUnless>(second.negated ? Then::JumpUnless : Then::JumpIf, [&]<Then kThen>() {
        return feeds_left ? handler<chain_to_limit<kOp, true, kThen>> : handler<chain_to_limit<kOp, false, kThen>>;
    });
}

/// Null unless the next instruction continues this one.
template <BinaryOperator kOp, Pair kPair>
Handler chained(const Here& here) {
    const Instruction& first = here.instruction();
    const Instruction& second = (&first)[1];
    if (kPair == Pair::Registers && second.op == Op::IsLess && first.a.is_temporary())
        return chained_to_limit<kOp>(here, first, second);
    if (second.op < Op::Add || second.op > Op::Multiply || !second.a || !first.a.is_temporary()) return nullptr;
    const bool feeds_left = second.b == first.a;
    const Operand other = feeds_left ? second.c : second.b;
    if ((!feeds_left && second.c != first.a) || (other.is_constant() && !here.constant(other).is_float()))
        return nullptr;
    here.pc->d = (feeds_left ? here.pc[1].c : here.pc[1].b) | mark_of(other);
    return pick<Add, Subtract, Multiply>(operator_of(second.op), [&]<BinaryOperator kSecond>() {
        return feeds_left ? handler<chain<kOp, kPair, kSecond, true>> : handler<chain<kOp, kPair, kSecond, false>>;
    });
}

template <BinaryOperator kOp, Pair kPair>
Next specialize(Here here) {
    constexpr Handler kAny = handler<on_any_numbers<kOp, kPair>>;
    Handler (*for_ints)() = nullptr;
    Handler (*for_floats)() = nullptr;
    if constexpr (kOp != Divide) for_ints = replica<on<kOp, kPair, int64_t>>;  // dividing ints mostly gives a float
    if constexpr (works_on_floats(kOp)) for_floats = replica<on<kOp, kPair, double>>;
    const Operands<kPair> operands(here);
    Handler chosen = operands.specialize(for_ints, for_floats, kAny);
    if constexpr (kOp <= Multiply) {
        const Handler both = chosen != kAny && operands.template are<double>() ? chained<kOp, kPair>(here) : nullptr;
        if (both) chosen = both;
    }
    if constexpr (kOp != Divide && kPair != Pair::LeftConstant) {
        const Handler both =
            chosen != kAny && operands.template are<int64_t>() ? chained_ints<kOp, kPair>(here) : nullptr;
        if (both) chosen = both;
    }
    return here.become(chosen);
}

template <int kStep>
TUSK_INLINE Next step_variable(Here here) {
    Value& variable = here.read<From::Variable>(here.pc->b);
    int64_t sum = 0;
    if (unlikely(!variable.is_int() || __builtin_add_overflow(variable.as_int(), kStep, &sum))) return here.generic();
    variable.set_payload(static_cast<uint64_t>(sum));
    return here.next();
}

/// The end of a `for` loop: `++$i`, and the next instruction, which jumps if `$i` is less than another int.
template <From kBound>
TUSK_INLINE Next count_up(Here here) {
    Value& counter = here.slot(here.pc->b);
    const Value& bound = Here{here.frame, here.pc + 1, here.vm}.raw<kBound>(here.pc[1].c);
    if (unlikely(!counter.is_int()) || unlikely(!bound.is_int()) || counter.as_int() == INT64_MAX)
        return here.pass_to(handler<step_variable<1>>);
    counter.set_payload(counter.payload() + 1);
    ++here.pc;
    return here.answer<Then::JumpIf>(likely(counter.as_int() < bound.as_int()));
}

template <Update kUpdate>
TUSK_INLINE Next update_variable(Here here) {
    return update_in_place<kUpdate>(here, here.read<From::Variable>(here.pc->b));
}

TUSK_INLINE Next spaceship(Here here) {
    const Value& left = here.read<From::Any>(here.pc->b);
    const Value& right = here.read<From::Any>(here.pc->c);
    if (left.is_int() && right.is_int())
        return here.give((left.as_int() > right.as_int()) - (left.as_int() < right.as_int()));
    return left.is_number() && right.is_number() ? here.give(three_way(as_double(left), as_double(right)))
                                                 : here.generic();
}

TUSK_INLINE Next bit_not(Here here) {
    const Value& value = here.read<From::Any>(here.pc->b);
    return likely(value.is_int()) ? here.give(~value.as_int()) : here.generic();
}

template <Type kType>
TUSK_INLINE Next cast(Here here) {
    Value& value = here.read<From::Any>(here.pc->b);
    if (value.type() == kType) return here.give(Here::take<From::Any>(value, here.pc->b));
    if (kType == Type::Int && value.is_float() && fits_int(value.as_float()))
        return here.give(static_cast<int64_t>(value.as_float()));
    if (kType == Type::Int && value.is_bool()) return here.give(int{value.is_true()});
    if (kType == Type::Float && value.is_int()) return here.give(as_double(value));
    return here.generic();
}

Handler select_update(const Site& site) {
    const auto update = site.ins.mode_as<Update>();
    if (!site.ins.b.is_variable()) return nullptr;
    const Instruction& test = (&site.ins)[1];
    const bool ends_loop = test.op == Op::IsLess && test.b == site.ins.b && !test.a && !test.negated &&
                           test.target != Instruction::kNoTarget;
    if (is_increment(update) && !site.ins.a && ends_loop)
        return test.c.is_constant() ? handler<count_up<From::Constant>> : handler<count_up<From::Variable>>;
    if (is_step(update) && !site.ins.a)
        return is_increment(update) ? handler<step_variable<1>> : handler<step_variable<-1>>;
    site.cell.d |= mark_of(site.ins.d);
    return pick_update(site, []<Update kUpdate>() { return handler<update_variable<kUpdate>>; });
}

}  // namespace

Handler select_arithmetic(const Site& site) {
    const Instruction& ins = site.ins;
    if (ins.op == Op::UpdateVariable) return select_update(site);
    if (!ins.a) return nullptr;
    if (ins.op >= Op::Spaceship) {
        site.cell.b |= mark_of(ins.b);
        site.cell.c |= mark_of(ins.c);
        if (ins.op != Op::Cast) return ins.op == Op::BitNot ? handler<bit_not> : handler<spaceship>;
        return pick<Type::Int, Type::Float, Type::String, Type::Array>(
            ins.mode_as<Type>(), []<Type kType>() { return handler<cast<kType>>; });
    }
    return pick<Add, Subtract, Multiply, Divide, Modulo, BitAnd, BitOr, BitXor, ShiftLeft, ShiftRight>(
        operator_of(ins.op), [&]<BinaryOperator kOp>() {
            return pick_pair(site, []<Pair kPair>() { return handler<specialize<kOp, kPair>>; });
        });
}

}  // namespace tusk::vm::fast
