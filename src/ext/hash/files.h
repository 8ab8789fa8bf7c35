#pragma once

#include "ext/hash/hasher.h"

namespace tusk::ext {

/// The digest of a file, in hexadecimal unless `binary`; false, after a warning, if it cannot be read.
Value digest_file(Hasher& hasher, const String& path, bool binary);

}  // namespace tusk::ext
