// The two operands of an arithmetic instruction or comparison. Numbers hold no count, so registers are all alike here.
#pragma once

#include "vm/arithmetic.h"
#include "vm/fast/handler.h"

namespace tusk::vm::fast {

enum class Pair : uint8_t { Registers, RightConstant, LeftConstant, Constants };

template <class Make>
Handler pick_pair(const Site& site, Make make) {
    Pair pair = site.ins.c.is_constant() ? Pair::RightConstant : Pair::Registers;
    if (site.ins.b.is_constant()) pair = pair == Pair::Registers ? Pair::LeftConstant : Pair::Constants;
    return pick<Pair::Registers, Pair::RightConstant, Pair::LeftConstant>(pair, make);
}

/// An instruction starts in a form that takes all operands. At its first run that becomes a form for just ints or just
/// floats, if that is what it meets, with a constant operand converted and kept in `number`. Any other operand then
/// turns it back for good.
template <Pair kPair>
struct Operands {
    static constexpr From kLeft = kPair == Pair::LeftConstant ? From::Constant : From::Variable;
    static constexpr From kRight = kPair == Pair::RightConstant ? From::Constant : From::Variable;

    TUSK_INLINE explicit Operands(const Here& here)
        : left(here.raw<kLeft>(here.pc->b)), right(here.raw<kRight>(here.pc->c)), cell(*here.pc) {}

    /// Whether the operands that are not constants have the type of T.
    template <class T>
    TUSK_INLINE bool are() const {
        constexpr uint32_t kTag = Value::tag_of(std::same_as<T, double> ? Type::Float : Type::Int);
        return likely(kLeft == From::Constant || left.tag() == kTag) &&
               likely(kRight == From::Constant || right.tag() == kTag);
    }
    template <class T>
    TUSK_INLINE T left_as() const {
        return std::bit_cast<T>(kLeft == From::Constant ? static_cast<uint64_t>(cell.number) : left.payload());
    }
    template <class T>
    TUSK_INLINE T right_as() const {
        return std::bit_cast<T>(kRight == From::Constant ? static_cast<uint64_t>(cell.number) : right.payload());
    }

    Handler specialize(Handler (*for_ints)(), Handler (*for_floats)(), Handler for_all) const {
        const Value& constant = kLeft == From::Constant ? left : right;
        if (left.is_int() && right.is_int()) {
            cell.number = constant.as_int();
            return for_ints ? for_ints() : for_all;
        }
        if (!are<double>() || !constant.is_number()) return for_all;
        cell.number = std::bit_cast<int64_t>(as_double(constant));
        return for_floats ? for_floats() : for_all;
    }

    const Value& left;
    const Value& right;
    Cell& cell;
};

}  // namespace tusk::vm::fast
