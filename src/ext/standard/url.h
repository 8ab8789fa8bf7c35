#pragma once

#include <optional>

#include "runtime/string.h"

namespace tusk::ext {

/// A form writes a space as "+"; RFC 3986 does not, and leaves "~" alone.
enum class UrlStyle : uint8_t { Form, Rfc3986 };

Str url_encode(const String& text, UrlStyle style);
Str url_decode(const String& text, UrlStyle style);

/// The parts of a URL as `parse_url` finds them.
struct Url {
    using Part = std::optional<std::string_view>;

    /// Nothing if it is seriously malformed. The parts point into `text`.
    static std::optional<Url> parse(std::string_view text);

    Part scheme;
    Part host;
    std::optional<uint16_t> port;
    Part user;
    Part password;
    Part path;
    Part query;
    Part fragment;
};

}  // namespace tusk::ext
