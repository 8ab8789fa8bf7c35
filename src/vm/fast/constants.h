// The handlers of a constant that has been resolved.
#pragma once

#include "vm/fast/handler.h"

namespace tusk::vm::fast {

/// `cache` is the constant's value.
TUSK_INLINE Next get_constant(Here here) { return here.give(*static_cast<const Value*>(here.pc->cache)); }

/// `number` and `d` are the payload and tag of a value that needs no count.
TUSK_INLINE Next get_literal(Here here) {
    return here.give(Value::from_bits(static_cast<uint64_t>(here.pc->number), static_cast<uint8_t>(here.pc->d)));
}

inline Next become_constant(const Here& here, const Value& value, bool lasts) {
    // An enum case lives as long as the request, so its copies need not be counted.
    const bool is_case = value.is_object() && value.as_object().cls().kind == ClassKind::Enum;
    if (value.is_counted() && !is_case) {
        here.pc->cache = const_cast<Value*>(&value);
        return here.become(handler<get_constant>, lasts);
    }
    here.pc->number = static_cast<int64_t>(value.payload());
    here.pc->d = static_cast<int32_t>(value.type());
    return here.become(replica<get_literal>(), lasts);
}

}  // namespace tusk::vm::fast
