#pragma once

#include "vm/arithmetic.h"
#include "vm/fast/handler.h"

namespace tusk::vm::fast {

/// Ends any compound assignment, given its target. The operand is `d`, marked; `a` may be absent.
template <Update kUpdate>
TUSK_INLINE Next update_in_place(Here& here, Value& target) {
    const Update update = kUpdate == kAnyUpdate ? here.instruction().mode_as<Update>() : kUpdate;
    const int64_t before = target.as_int();
    if (kUpdate == kAnyUpdate || kUpdate == update_with(BinaryOperator::Concat)) here.save_pc();
    if (unlikely(!try_update(update, target, is_step(update) ? target : here.read<From::Any>(here.pc->d))))
        return here.generic();
    if (update == update_with(BinaryOperator::Concat)) here.consume<From::Any>(here.pc->d);
    if (likely(!here.pc->a)) return here.next();
    return here.give(is_postfix(update) ? Value(before) : target);
}

}  // namespace tusk::vm::fast
