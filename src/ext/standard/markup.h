// Escaping and stripping, for other extensions.
#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// `strip_tags`, except that "<" opens a tag even before a space.
Str strip_all_tags(const String& text);
/// `htmlentities` without double encoding.
Str encode_html_entities(String& text, int64_t flags);
Str add_slashes(String& text);

}  // namespace tusk::ext
