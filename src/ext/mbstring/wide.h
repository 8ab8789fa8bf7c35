// UTF-16, UTF-32, UCS-2 and UCS-4. Opening iconv for them would cost more than converting most strings.
#pragma once

#include "ext/mbstring/encoding.h"

namespace tusk::ext {

/// To marked text.
Str decode_wide(const Encoding& encoding, std::string_view bytes);
/// Converts up to the first character that is malformed or does not fit, and returns the rest of `text`.
std::string_view encode_wide(const Encoding& encoding, std::string_view text, StringBuilder& out);

}  // namespace tusk::ext
