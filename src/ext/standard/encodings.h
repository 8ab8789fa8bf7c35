// Bytes as printable text.
#pragma once

#include "runtime/string.h"

namespace tusk::ext {

Str base64_encode(std::string_view bytes);
/// Null if `strict` and the text is malformed.
Str base64_decode(std::string_view text, bool strict);
Str uuencode(std::string_view bytes);
/// The "Q" encoding of mail headers.
Str decode_quoted_word(const String& text);

}  // namespace tusk::ext
