#include "server/protocol/pairs.h"

#include <cstdint>

namespace tusk::server {
namespace {

/// A length is one byte, or four with this bit set in the first.
constexpr uint8_t kLong = 0x80;

void append_length(std::string& pairs, size_t length) {
    if (length >= kLong) {
        pairs += static_cast<char>(length >> 24 | kLong);
        pairs += static_cast<char>(length >> 16);
        pairs += static_cast<char>(length >> 8);
    }
    pairs += static_cast<char>(length);
}

std::optional<size_t> take_length(std::string_view& text) {
    const size_t width = !text.empty() && (text[0] & kLong) ? 4 : 1;
    if (text.size() < width) return std::nullopt;
    size_t length = text[0] & (kLong - 1);
    for (size_t i = 1; i < width; ++i) length = length << 8 | static_cast<uint8_t>(text[i]);
    text.remove_prefix(width);
    return length;
}

}  // namespace

void append_pair(std::string& pairs, std::string_view name, std::string_view value) {
    append_length(pairs, name.size());
    append_length(pairs, value.size());
    pairs.append(name).append(value);
}

std::optional<Pair> take_pair(std::string_view& pairs) {
    std::string_view rest = pairs;
    const std::optional<size_t> name = take_length(rest);
    const std::optional<size_t> value = take_length(rest);
    if (!name || !value || *name + *value > rest.size()) return std::nullopt;
    pairs = rest.substr(*name + *value);
    return Pair{rest.substr(0, *name), rest.substr(*name, *value)};
}

std::string_view find_value(std::string_view pairs, std::string_view name) {
    std::string_view value;
    while (const std::optional<Pair> pair = take_pair(pairs)) {
        if (pair->name == name) value = pair->value;
    }
    return value;
}

}  // namespace tusk::server
