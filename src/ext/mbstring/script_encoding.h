// `zend.multibyte`: scripts in other encodings than the one they work in.
#pragma once

#include <memory>

#include "syntax/decoded_source.h"

namespace tusk::ext {

/// Finds the encoding by a byte order mark, `zend.script_encoding` and `declare(encoding=...)`. `source` must outlive
/// the result. Code given to `eval` starts in the internal encoding.
std::unique_ptr<syntax::DecodedSource> decode_script(std::string_view source, bool is_code);

}  // namespace tusk::ext
