// The ways of escaping bytes for mail that mbstring counts as encodings.
#pragma once

#include "ext/mbstring/encoding.h"

namespace tusk::ext {

Str escape_bytes(Encoding::Codec codec, std::string_view bytes);
Str unescape_bytes(Encoding::Codec codec, const String& text);

}  // namespace tusk::ext
