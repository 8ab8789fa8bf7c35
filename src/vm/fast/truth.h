#pragma once

#include "vm/fast/handler.h"

namespace tusk::vm::fast {

/// `(bool) $value`, for the values that cannot warn or run code on the way.
TUSK_INLINE bool try_truth(const Value& value, bool& truth) {
    if (value.type() <= Type::True) {
        truth = value.is_true();
        return !value.is_undefined();
    }
    if (value.is_int()) {
        truth = value.as_int() != 0;
    } else if (value.is_array()) {
        truth = !value.as_array().is_empty();
    } else if (value.is_string()) {
        truth = value.as_string().size() > (value.as_string()[0] == '0');
    } else {
        truth = true;
        return value.is_object() && (!value.as_object().cls().native || !value.as_object().cls().native->has_own_casts);
    }
    return true;
}

/// The answer of `isset` or `!empty` for what was found, which may be null or undefined.
TUSK_INLINE bool try_presence(const Value* found, bool must_be_true, bool& truth) {
    truth = found && !found->deref().is_null_or_undefined();
    return !truth || !must_be_true || try_truth(found->deref(), truth);
}

}  // namespace tusk::vm::fast
