// Builtins run in line. A name in a namespace becomes one of these when it first turns out to mean the builtin.
#include <cmath>

#include "runtime/dimensions.h"
#include "runtime/symbols.h"
#include "vm/arithmetic.h"
#include "vm/fast/handler.h"
#include "vm/generic/step.h"

namespace tusk::vm::fast {
namespace {

using enum Intrinsic;

/// Undefined where the builtin itself has to run.
template <Intrinsic kIntrinsic>
TUSK_INLINE Value compute(const Value& x, const Value& y) {
    const auto declined = Value::undefined;
    switch (kIntrinsic) {
        case Strlen: return x.is_string() ? Value(x.as_string().size()) : declined();
        case Count: return x.is_array() ? Value(x.as_array().size()) : declined();
        case Ord:
            return x.is_string() && x.as_string().size() == 1 ? Value(int{static_cast<uint8_t>(x.as_string()[0])})
                                                              : declined();
        case Chr:
            return x.is_int() && x.payload() < 256 ? Value::literal(String::character(static_cast<char>(x.as_int())))
                                                   : declined();
        case Abs:
            if (x.is_int() && x.as_int() != INT64_MIN) return std::abs(x.as_int());
            return x.is_float() ? Value(std::fabs(x.as_float())) : declined();
        case Sqrt: return x.is_number() ? Value(std::sqrt(as_double(x))) : declined();
        case GetClass: return x.is_object() ? Value::literal(*x.as_object().cls().name) : declined();
        case Intdiv: return x.is_int() && y.is_int() && y.as_int() > 0 ? Value(x.as_int() / y.as_int()) : declined();
        default:
            if (x.is_int() && y.is_int())
                return (kIntrinsic == Min) == (x.as_int() < y.as_int()) ? x.as_int() : y.as_int();
            if (!x.is_float() || !y.is_float() || !std::islessgreater(x.as_float(), y.as_float())) return declined();
            return (kIntrinsic == Min) == (x.as_float() < y.as_float()) ? x.as_float() : y.as_float();
    }
}

TUSK_INLINE Next count_object(Here here) {
    const Value& operand = here.read<From::Any>(here.pc->b);
    const Function* method = operand.is_object() ? operand.as_object().cls().magic.count : nullptr;
    if (!method || !method->native) return here.generic();
    here.save_pc();
    const int64_t count = count_of(operand, "count");
    here.consume<From::Any>(here.pc->b);
    here.has_run_code = true;
    return here.give(count);
}

template <Intrinsic kIntrinsic>
TUSK_INLINE Next call(Here here) {
    const Value& first = here.read<From::Any>(here.pc->b);
    Value result = compute<kIntrinsic>(first, arity_of(kIntrinsic) == 2 ? here.read<From::Any>(here.pc->c) : first);
    if (unlikely(result.is_undefined()))
        return kIntrinsic == Count ? here.pass_to(handler<count_object>) : here.generic();
    if (kIntrinsic == Strlen || kIntrinsic == Count || kIntrinsic == Ord || kIntrinsic == GetClass)
        here.consume<From::Any>(here.pc->b);
    return here.give(std::move(result));
}

template <Then kThen>
TUSK_INLINE Next key_exists(Here here) {
    const Value& key = here.read<From::Any>(here.pc->b);
    const Value& array = here.read<From::Any>(here.pc->c);
    if (unlikely(!array.is_array() || !Piece::accepts(key))) return here.generic();
    const bool exists = array.as_array().contains(key.is_int() ? Key(key.as_int()) : Key::of(key.as_string()));
    here.consume<From::Any>(here.pc->b);
    here.consume<From::Any>(here.pc->c);
    return here.answer<kThen>(exists);
}

Handler select_builtin(const Site& site) {
    const auto intrinsic = site.ins.mode_as<Intrinsic>();
    if (intrinsic >= IsNull && intrinsic <= IsScalar) {
        constexpr uint32_t kMasks[] = {
            TypeDecl::kNull,   TypeDecl::kBool,
            TypeDecl::kInt,    TypeDecl::kFloat,
            TypeDecl::kString, TypeDecl::kArray,
            TypeDecl::kObject, TypeDecl::kBool | TypeDecl::kInt | TypeDecl::kFloat | TypeDecl::kString};
        Instruction test = site.ins;
        test.op = Op::IsType;
        site.cell.c = static_cast<int32_t>(kMasks[static_cast<size_t>(intrinsic) - static_cast<size_t>(IsNull)]);
        return select_test({site.function, test, site.cell});
    }
    site.cell.b |= mark_of(site.ins.b);
    site.cell.c |= mark_of(site.ins.c);
    if (intrinsic == ArrayKeyExists) return pick_then(site, []<Then kThen>() { return handler<key_exists<kThen>>; });
    return pick<Strlen, Count, Ord, Chr, Abs, Sqrt, GetClass, Intdiv, Min, Max>(
        intrinsic, []<Intrinsic kIntrinsic>() { return handler<call<kIntrinsic>>; });
}

Next resolve(Here here) {
    const Instruction& ins = here.instruction();
    const auto [function, lasts] = meaning_of<Function>(ins, here.constant(ins.d).as_string());
    const bool is_shadowed = !function || !function->native;
    const Handler builtin = is_shadowed ? nullptr : select_builtin({*here.frame->function, ins, *here.pc});
    return here.become(builtin ? builtin : run_generic, lasts);
}

}  // namespace

Handler select_intrinsic(const Site& site) { return site.ins.falls_back ? handler<resolve> : select_builtin(site); }

}  // namespace tusk::vm::fast
