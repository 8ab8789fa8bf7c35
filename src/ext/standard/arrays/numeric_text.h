#pragma once

#include "base/numbers.h"
#include "runtime/string.h"

namespace tusk::ext {

/// Of the kind None unless all of `text` is a number.
inline ParsedNumber number_in(const String& text) {
    const ParsedNumber number = text[0] > '9' ? ParsedNumber() : parse_number(text);
    return number.trailing_data ? ParsedNumber() : number;
}

inline bool is_numeric(const String& text) { return number_in(text).kind != ParsedNumber::Kind::None; }

}  // namespace tusk::ext
