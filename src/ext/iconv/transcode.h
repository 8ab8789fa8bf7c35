// Whole strings through the C library's iconv, with PHP's diagnostics.
#pragma once

#include <optional>
#include <string>

#include "runtime/string_builder.h"

namespace tusk::ext {

enum class IconvError : uint8_t { None, WrongCharset, IllegalCharacter, IncompleteCharacter, Malformed };

/// Appends what it can convert.
IconvError transcode(std::string_view text, const std::string& from, const std::string& to, StringBuilder& out);
/// True if there was no error to report.
bool check_iconv(IconvError error, std::string_view from, std::string_view to);
/// Null after a diagnostic.
Str transcode(std::string_view text, const std::string& from, const std::string& to);

/// False after a warning if `name` is too long for a character set.
bool check_charset_name(std::string_view name);
/// `type` is "input_encoding", "output_encoding" or "internal_encoding".
std::string configured_charset(std::string_view type);
/// The one given, or else the internal one; nothing after a warning.
std::optional<std::string> charset_argument(const String* name);

}  // namespace tusk::ext
