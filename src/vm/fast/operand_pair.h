// The two operands of an arithmetic instruction or comparison. Numbers hold no count, so registers are all alike here.
#pragma once

#include "vm/fast/handler.h"

namespace tusk::vm::fast {

enum class Pair : uint8_t { Registers, RightConstant, RightInt, LeftConstant, Constants };

/// For RightInt it puts the integer in the cell.
inline Pair pair_of(const Site& site) {
    if (site.ins.b.is_constant()) return site.ins.c.is_constant() ? Pair::Constants : Pair::LeftConstant;
    if (!site.is_int(site.ins.c)) return site.ins.c.is_constant() ? Pair::RightConstant : Pair::Registers;
    site.cell.number = site.constant(site.ins.c).as_int();
    return Pair::RightInt;
}

template <class Make>
Handler pick_pair(const Site& site, Make make) {
    return pick<Pair::Registers, Pair::RightConstant, Pair::RightInt, Pair::LeftConstant>(pair_of(site), make);
}

template <Pair kPair>
struct Operands {
    static constexpr From kLeft = kPair == Pair::LeftConstant ? From::Constant : From::Variable;
    static constexpr From kRight =
        kPair == Pair::Registers || kPair == Pair::LeftConstant ? From::Variable : From::Constant;

    TUSK_INLINE explicit Operands(const Here& here)
        : left(here.raw<kLeft>(here.pc->b)), right(here.raw<kRight>(here.pc->c)), cell(*here.pc) {}

    TUSK_INLINE bool are_ints() const { return left.is_int() && (kPair == Pair::RightInt || right.is_int()); }
    TUSK_INLINE bool are_floats() const { return kPair != Pair::RightInt && left.is_float() && right.is_float(); }
    TUSK_INLINE int64_t right_int() const { return kPair == Pair::RightInt ? cell.number : right.as_int(); }

    const Value& left;
    const Value& right;
    const Cell& cell;
};

}  // namespace tusk::vm::fast
