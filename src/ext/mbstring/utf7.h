// Reading UTF-7 (RFC 2152) and IMAP's form of it (RFC 3501). iconv lets too much pass to validate them.
#pragma once

#include "ext/mbstring/encoding.h"

namespace tusk::ext {

/// To marked text. With `is_strict`, a plus sign that starts nothing is malformed, where otherwise it is dropped.
Str decode_utf7(const Encoding& encoding, std::string_view bytes, bool is_strict);

}  // namespace tusk::ext
