// CP50220, CP50221, CP50222 and ISO-2022-JP-MS are the characters of CP932 in the framing of ISO-2022-JP.
#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// A malformed sequence becomes the byte 0xff.
Str windows_jis_to_cp932(std::string_view bytes);
/// With `shifts_kana`, half-width kana go between SO and SI instead of after an escape sequence.
Str cp932_to_windows_jis(std::string_view bytes, bool shifts_kana);

}  // namespace tusk::ext
