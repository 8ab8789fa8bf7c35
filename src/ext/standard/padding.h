#pragma once

#include "runtime/errors.h"

namespace tusk::ext {

struct Padding {
    size_t left;
    size_t right;
};

/// Checks the last arguments of `str_pad` or `mb_str_pad`, and shares `amount` between the sides.
inline Padding split_padding(size_t amount, std::string_view pad_string, int64_t pad_type) {
    if (pad_string.empty()) throw_argument_value_error(3, "must not be empty");
    switch (pad_type) {
        case 0: return {amount, 0};
        case 1: return {0, amount};
        case 2: return {amount / 2, amount - amount / 2};
        default: throw_argument_value_error(4, "must be STR_PAD_LEFT, STR_PAD_RIGHT, or STR_PAD_BOTH");
    }
}

}  // namespace tusk::ext
