#include "ext/mbstring/wide.h"

namespace tusk::ext {
namespace {

constexpr char32_t kFirstPair = 0x10000;
constexpr char32_t kHighSurrogates = 0xd800;
constexpr char32_t kLowSurrogates = 0xdc00;
constexpr char32_t kSurrogateCount = 0x400;
constexpr char32_t kByteOrderMark = 0xfeff;

template <class Unit>
Unit in_order(Unit unit, bool is_little) {
    if (is_little) return unit;
    return static_cast<Unit>(sizeof(Unit) == 2 ? __builtin_bswap16(unit) : __builtin_bswap32(unit));
}

template <class Unit>
Str decode_units(const Encoding& encoding, std::string_view bytes) {
    bool is_little = encoding.name.ends_with("LE");
    const auto peek = [&]() -> char32_t {
        Unit unit = 0;
        if (bytes.size() >= sizeof unit) std::memcpy(&unit, bytes.data(), sizeof unit);
        return in_order(unit, is_little);
    };
    // A name that gives no byte order leaves it to a byte order mark.
    if (!is_little && !encoding.name.ends_with("BE")) {
        is_little = peek() == in_order<Unit>(kByteOrderMark, false);
        if (peek() == kByteOrderMark) bytes.remove_prefix(sizeof(Unit));
    }
    const bool has_pairs = encoding.width == 0;
    bool is_valid = bytes.size() % sizeof(Unit) == 0;
    StringBuilder out;
    char* const first = out.reserve(bytes.size() + bytes.size() / 2 + 1);
    char* next = first;
    while (bytes.size() >= sizeof(Unit)) {
        char32_t code = peek();
        bytes.remove_prefix(sizeof(Unit));
        if (has_pairs && code - kHighSurrogates < kSurrogateCount && peek() - kLowSurrogates < kSurrogateCount) {
            code = kFirstPair + (code - kHighSurrogates) * kSurrogateCount + (peek() - kLowSurrogates);
            bytes.remove_prefix(sizeof(Unit));
        }
        if (code > utf8::kLastCodePoint || utf8::is_surrogate(code)) {
            *next++ = kMalformed;
            is_valid = false;
        } else {
            next = utf8::encode(next, code);
        }
    }
    if (!bytes.empty()) *next++ = kMalformed;
    out.commit(next - first);
    Str text = out.finish();
    if (is_valid) text->mark_utf8();
    return text;
}

template <class Unit>
std::string_view encode_units(const Encoding& encoding, std::string_view text, StringBuilder& out) {
    const bool is_little = encoding.name.ends_with("LE");
    const bool has_pairs = encoding.width == 0;
    char* const first = out.reserve(text.size() * sizeof(Unit));
    char* next = first;
    const auto put = [&](char32_t code) {
        const Unit unit = in_order(static_cast<Unit>(code), is_little);
        std::memcpy(next, &unit, sizeof unit);
        next += sizeof unit;
    };
    while (!text.empty() && text[0] != kMalformed) {
        const auto [code, size] = utf8::decode_valid(text.data());
        if (code < kFirstPair || sizeof(Unit) == 4) {
            put(code);
        } else if (has_pairs) {
            put(kHighSurrogates + (code - kFirstPair) / kSurrogateCount);
            put(kLowSurrogates + code % kSurrogateCount);
        } else {
            break;
        }
        text.remove_prefix(size);
    }
    out.commit(next - first);
    return text;
}

}  // namespace

Str decode_wide(const Encoding& encoding, std::string_view bytes) {
    return encoding.width == 4 ? decode_units<uint32_t>(encoding, bytes) : decode_units<uint16_t>(encoding, bytes);
}

std::string_view encode_wide(const Encoding& encoding, std::string_view text, StringBuilder& out) {
    return encoding.width == 4 ? encode_units<uint32_t>(encoding, text, out)
                               : encode_units<uint16_t>(encoding, text, out);
}

}  // namespace tusk::ext
