// HZ (RFC 1843) is EUC-CN without its high bits, with "~{" and "~}" around the Chinese parts.
#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// A malformed sequence becomes the byte 0xff.
Str hz_to_euc_cn(std::string_view bytes);
Str euc_cn_to_hz(std::string_view bytes);

}  // namespace tusk::ext
