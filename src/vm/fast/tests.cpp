// Comparisons, type tests and jumps.
#include "runtime/compare.h"
#include "runtime/symbols.h"
#include "vm/arithmetic.h"
#include "vm/fast/class_operand.h"
#include "vm/fast/operand_pair.h"
#include "vm/fast/truth.h"

namespace tusk::vm::fast {
namespace {

// In `d` of a comparison: which operands are temporaries.
constexpr int32_t kOwnsLeft = 1;
constexpr int32_t kOwnsRight = 2;

template <Op kOp, class T>
TUSK_INLINE bool holds(T a, T b) {
    return kOp == Op::IsLess ? a < b : (kOp == Op::IsLessOrEqual ? a <= b : a == b);
}

TUSK_INLINE bool same_text(const String& a, const String& b) {
    if (&a == &b) return true;
    return a.size() == b.size() && a[0] == b[0] && (a.size() <= 1 || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

template <Op kOp>
TUSK_INLINE bool holds_for_strings(const String& a, const String& b) {
    const bool may_be_numbers = a[0] <= '9' && b[0] <= '9';
    if (kOp == Op::IsIdentical || (kOp == Op::IsEqual && !may_be_numbers)) return same_text(a, b);
    if (a[0] != b[0] && !may_be_numbers) return holds<kOp>(static_cast<uint8_t>(a[0]), static_cast<uint8_t>(b[0]));
    return holds<kOp>(compare_strings(a, b), 0);
}

template <Op kOp, Pair kPair, Then kThen>
TUSK_INLINE Next compare_others(Here here) {
    const Operands<kPair> operands(here);
    const Value& left = operands.left.deref();
    const Value& right = operands.right.deref();
    bool truth = false;
    if (left.is_int() && right.is_int()) return here.answer<kThen>(holds<kOp>(left.as_int(), right.as_int()));
    if (left.is_string() && right.is_string()) {
        truth = holds_for_strings<kOp>(left.as_string(), right.as_string());
    } else if (kOp == Op::IsIdentical) {
        if (unlikely(left.is_undefined() || right.is_undefined())) return here.generic();
        if (left.type() == right.type()) {
            if (left.is_array() && !left.as_array().is_empty() && !right.as_array().is_empty()) return here.generic();
            truth = left.is_object() ? left.payload() == right.payload() : identical(left, right);
        }

    } else if (left.is_number() && right.is_number()) {
        truth = holds<kOp>(as_double(left), as_double(right));
    } else {
        return here.generic();
    }
    if (here.pc->d & kOwnsLeft) here.consume<From::Temporary>(here.pc->b);
    if (here.pc->d & kOwnsRight) here.consume<From::Temporary>(here.pc->c);
    return here.answer<kThen>(truth);
}

template <Op kOp, Pair kPair, Then kThen, class T>
TUSK_INLINE Next compare_numbers(Here here) {
    const Operands<kPair> operands(here);
    if (unlikely(!operands.template are<T>())) return here.become(handler<compare_others<kOp, kPair, kThen>>);
    return here.answer<kThen>(holds<kOp>(operands.template left_as<T>(), operands.template right_as<T>()));
}

/// `===` on objects that outlive it, as enum cases do.
template <Then kThen>
TUSK_INLINE Next same_object(Here here) {
    Value& left = here.slot(here.pc->b);
    Value& right = here.slot(here.pc->c);
    constexpr Handler kAny = handler<compare_others<Op::IsIdentical, Pair::Registers, kThen>>;
    if (unlikely(!left.is_object()) || unlikely(!right.is_object())) return here.become(kAny);
    const bool truth = left.payload() == right.payload();
    const auto is_last = [&](const Value& value, int32_t owned) {
        return (here.pc->d & owned) && value.is_counted() && value.counted()->refcount <= 1U + truth;
    };
    if (unlikely(is_last(left, kOwnsLeft)) || unlikely(is_last(right, kOwnsRight))) return here.pass_to(kAny);
    for (const auto& [value, owned] : {std::pair(&left, kOwnsLeft), std::pair(&right, kOwnsRight)}) {
        if (!(here.pc->d & owned) || !value->is_counted()) continue;
        --value->counted()->refcount;
        value->forget();
    }
    return here.answer<kThen>(truth);
}

template <Op kOp, Pair kPair, Then kThen>
Next specialize(Here here) {
    if constexpr (kOp == Op::IsIdentical && kPair == Pair::Registers) {
        if (here.slot(here.pc->b).is_object()) return here.become(replica<same_object<kThen>>());
    }
    constexpr Handler kAny = handler<compare_others<kOp, kPair, kThen>>;
    // A float is never identical to an int, so the constant must not be converted.
    return here.become(Operands<kPair>(here).specialize(
        replica<compare_numbers<kOp, kPair, kThen, int64_t>>,
        kOp == Op::IsIdentical ? nullptr : replica<compare_numbers<kOp, kPair, kThen, double>>, kAny));
}

/// Comparing with a constant string, which is what lexers and dispatchers do all day.
template <Op kOp, From kFrom, Then kThen>
TUSK_INLINE Next compare_with_text(Here here) {
    const Value& left = here.raw<kFrom>(here.pc->b);
    if (unlikely(!left.is_string())) return here.pass_to(handler<compare_others<kOp, Pair::RightConstant, kThen>>);
    const bool truth = holds_for_strings<kOp>(left.as_string(), *static_cast<const String*>(here.pc->cache));
    here.consume<kFrom>(here.pc->b);
    return here.answer<kThen>(truth);
}

template <From kFrom, Then kThen>
TUSK_INLINE Next is_true(Here here) {
    const Value& value = here.raw<kFrom>(here.pc->b);
    if (value.is_true()) return here.answer<kThen>(true);
    if (value.is_false()) return here.answer<kThen>(false);
    bool truth = false;
    if (unlikely(!try_truth(value.deref(), truth))) return here.generic();
    here.consume<kFrom>(here.pc->b);
    return here.answer<kThen>(truth);
}

/// `number` is set if an undefined variable counts as null.
template <From kFrom, Then kThen>
TUSK_INLINE Next is_type(Here here) {
    const Value& value = here.read<kFrom>(here.pc->b);
    if (kFrom == From::Variable && unlikely(value.is_undefined()))
        return here.pc->number ? here.answer<kThen>(here.pc->c & TypeDecl::kNull) : here.generic();
    const bool truth = (static_cast<uint32_t>(here.pc->c) >> (value.tag() % 32)) & 1;
    here.consume<kFrom>(here.pc->b);
    return here.answer<kThen>(truth);
}

[[gnu::noinline]] void find_tested_class(Frame* frame, Cell* pc, Engine& vm) {
    const Here here{frame, pc, vm};
    const Symbol<Class>& symbol = symbol_of<Class>(here.raw<From::Constant>(pc->c).as_string());
    pc->cache = symbol.declared;
    if (symbol.declared && !symbol.lasts) here.bind_for_request();
}

template <From kFrom, Then kThen>
TUSK_INLINE Next is_instance(Here here) {
    const Value& value = here.read<kFrom>(here.pc->b);
    if (unlikely(value.is_undefined())) return here.generic();
    if (unlikely(!here.pc->cache) && value.is_object()) {
        // A class that has not been loaded has no instances. Once it has been, there are more classes.
        const auto known = static_cast<int32_t>(here.vm.symbols.class_count);
        if (std::exchange(here.pc->d, known) != known) find_tested_class(here.frame, here.pc, here.vm);
    }
    const bool truth = value.is_object() && here.pc->cache &&
                       value.as_object().instance_of(*static_cast<const Class*>(here.pc->cache));
    here.consume<kFrom>(here.pc->b);
    return here.answer<kThen>(truth);
}

/// The class is `static` if `c` is 0, and otherwise in that temporary.
template <From kFrom, Then kThen>
TUSK_INLINE Next is_instance_of_any(Here here) {
    const Value& value = here.read<kFrom>(here.pc->b);
    const Class* cls = here.pc->c ? here.slot(here.pc->c).template as_pointer<Class>() : here.frame->called_class();
    if (unlikely(value.is_undefined() || !cls)) return here.generic();
    const bool truth = value.is_object() && value.as_object().instance_of(*cls);
    here.consume<kFrom>(here.pc->b);
    return here.answer<kThen>(truth);
}

template <Then kThen>
TUSK_INLINE Next assertions_enabled(Here here) {
    return here.answer<kThen>(here.vm.ini.assertions > 0);
}

TUSK_INLINE Next jump(Here here) { return here.jump(here.pc->a); }

template <From kFrom>
TUSK_INLINE Next coalesce(Here here) {
    Value& value = here.read<kFrom>(here.pc->b);
    if (value.is_null_or_undefined()) return here.next();
    if (!here.pc->c) {
        here.consume<kFrom>(here.pc->b);
        return here.jump(here.pc->a);
    }
    here.assign(here.slot(here.pc->a), Here::take<kFrom>(value, 0));
    return here.jump(here.pc->d);
}

template <Type kType>
TUSK_INLINE Next switch_on(Here here) {
    const Value& subject = here.read<From::Variable>(here.pc->b);
    if (unlikely(subject.type() != kType)) return here.generic();
    const Array& table = here.raw<From::Constant>(here.pc->c).as_array();
    const Value* target =
        kType == Type::Int ? table.find(subject.as_int()) : table.find(Key::name(subject.as_string()));
    return target ? here.go(here.frame->function->entry + target->as_int()) : here.jump(here.pc->a);
}

template <class Make>
Handler pick_register_and_then(const Site& site, Make make) {
    return pick<From::Variable, From::Temporary>(from(site.ins.b), [&]<From kFrom>() {
        return pick_then(site, [&]<Then kThen>() { return make.template operator()<kFrom, kThen>(); });
    });
}

template <Op kOp>
Handler select_comparison(const Site& site) {
    site.cell.d = (site.ins.b.is_temporary() ? kOwnsLeft : 0) | (site.ins.c.is_temporary() ? kOwnsRight : 0);
    if (site.is_string(site.ins.c)) {
        site.cell.cache = &site.constant(site.ins.c).as_string();
        return pick_register_and_then(
            site, []<From kFrom, Then kThen>() { return handler<compare_with_text<kOp, kFrom, kThen>>; });
    }
    return pick_pair(site, [&]<Pair kPair>() {
        return pick_then(site, []<Then kThen>() { return handler<specialize<kOp, kPair, kThen>>; });
    });
}

}  // namespace

Handler select_test(const Site& site) {
    const Instruction& ins = site.ins;
    switch (ins.op) {
        case Op::Jump: return handler<jump>;
        case Op::IsTrue:
            return pick_register_and_then(site,
                                          []<From kFrom, Then kThen>() { return handler<is_true<kFrom, kThen>>; });
        case Op::IsType:
            site.cell.number = ins.quiet;
            return pick_register_and_then(site,
                                          []<From kFrom, Then kThen>() { return handler<is_type<kFrom, kThen>>; });
        case Op::IsInstance:
            if (ins.c == Operand::number(ClassFetch::Self) && site.function.scope) {
                site.cell.cache = site.function.scope;
            } else if (ins.c.is_temporary() || is_late_bound(ins.c)) {
                if (is_late_bound(ins.c)) site.cell.c = 0;
                return pick_register_and_then(
                    site, []<From kFrom, Then kThen>() { return handler<is_instance_of_any<kFrom, kThen>>; });
            } else if (!ins.c.is_constant()) {
                return nullptr;
            }
            site.cell.d = -1;
            return pick_register_and_then(site,
                                          []<From kFrom, Then kThen>() { return handler<is_instance<kFrom, kThen>>; });
        case Op::AssertionsEnabled:
            return pick_then(site, []<Then kThen>() { return handler<assertions_enabled<kThen>>; });
        case Op::Coalesce:
            site.cell.c = static_cast<bool>(ins.a);
            return pick<From::Variable, From::Temporary>(from(ins.b),
                                                         []<From kFrom>() { return handler<coalesce<kFrom>>; });
        case Op::Switch:
            return static_cast<Type>(ins.d.index) == Type::Int ? handler<switch_on<Type::Int>>
                                                               : handler<switch_on<Type::String>>;
        default:
            return pick<Op::IsEqual, Op::IsIdentical, Op::IsLess, Op::IsLessOrEqual>(
                ins.op, [&]<Op kOp>() { return select_comparison<kOp>(site); });
    }
}

}  // namespace tusk::vm::fast
