// What the string functions share: scanning, searching, slicing and case folding of bytes.
#pragma once

#include <array>
#include <bit>
#include <optional>
#include <string_view>

#include "base/ascii.h"
#include "runtime/string_builder.h"
#include "runtime/value.h"

namespace tusk::ext {

inline constexpr size_t kNotFound = std::string_view::npos;
inline constexpr std::string_view kLowerHexDigits = "0123456789abcdef";
inline constexpr std::string_view kUpperHexDigits = "0123456789ABCDEF";

class ByteSet {
public:
    constexpr ByteSet() = default;
    constexpr explicit ByteSet(std::string_view bytes) {
        for (const char byte : bytes) add(byte);
    }
    /// Reads "a..z" as a range, and warns about a malformed one.
    static ByteSet with_ranges(std::string_view bytes);

    constexpr void add(char byte) { members_[static_cast<uint8_t>(byte)] = true; }
    constexpr bool has(char byte) const { return members_[static_cast<uint8_t>(byte)]; }

    /// How many bytes at the start of `text` are members, or with `member` false, are not.
    size_t span(std::string_view text, bool member = true) const {
        size_t count = 0;
        while (count < text.size() && has(text[count]) == member) ++count;
        return count;
    }

private:
    std::array<bool, 256> members_{};
};

using ByteBlock = signed char __attribute__((vector_size(16)));

inline ByteBlock load_block(const char* bytes) {
    ByteBlock block;
    std::memcpy(&block, bytes, sizeof block);
    return block;
}

/// One bit for each byte of the result of a comparison, the first in the lowest.
inline uint32_t hits_in(ByteBlock results) {
    using Bits = bool __attribute__((ext_vector_type(16)));
    return std::bit_cast<uint16_t>(__builtin_convertvector(results < 0, Bits));
}

/// Short runs are copied in line, by two moves that overlap.
[[gnu::always_inline]] inline char* copy_bytes(char* to, std::string_view bytes) {
    const size_t size = bytes.size();
    const auto copy_ends = [&](size_t width) {
        std::memcpy(to, bytes.data(), width);
        std::memcpy(to + size - width, bytes.data() + size - width, width);
    };
    if (size > 16) {
        std::memcpy(to, bytes.data(), size);
    } else if (size >= 8) {
        copy_ends(8);
    } else if (size >= 4) {
        copy_ends(4);
    } else if (size > 0) {
        to[size / 2] = bytes[size / 2];
        copy_ends(1);
    }
    return to + size;
}

/// As `StringBuilder::append`, for hot code whose runs are mostly short.
inline void append_bytes(StringBuilder& out, std::string_view bytes) {
    copy_bytes(out.reserve(bytes.size()), bytes);
    out.commit(bytes.size());
}

/// The position of the first byte from `from` on that passes `test`, or the size of `text`.
/// `test` sees a signed byte or a ByteBlock, so it must join comparisons with `|` and `&`.
template <class Test>
size_t scan_until(std::string_view text, size_t from, Test test) {
    if (text.size() < sizeof(ByteBlock)) {
        while (from < text.size() && !test(static_cast<signed char>(text[from]))) ++from;
        return from;
    }
    const size_t last = text.size() - sizeof(ByteBlock);
    for (; from < last; from += sizeof(ByteBlock)) {
        if (const uint32_t hits = hits_in(test(load_block(text.data() + from)))) return from + std::countr_zero(hits);
    }
    if (from >= text.size()) return from;
    const uint32_t hits = hits_in(test(load_block(text.data() + last))) | 1U << sizeof(ByteBlock);
    return from + std::countr_zero(hits >> (from - last));
}

/// Copies `text`, calling `rewrite(out, position)` at each byte that passes `test` (see `scan_until`). That returns the
/// position at which to go on. Without such a byte the result is `text` itself.
template <class Test, class Rewrite>
Str rewrite_bytes(const String& text, Test test, Rewrite rewrite) {
    const std::string_view bytes = text;
    size_t at = scan_until(bytes, 0, test);
    if (at == bytes.size()) return text;
    StringBuilder out;
    out.reserve(bytes.size() + bytes.size() / 8 + sizeof(ByteBlock));
    append_bytes(out, bytes.substr(0, at));
    while (at < bytes.size()) {
        at = rewrite(out, at);
        // A whole block is copied before it is known how much of it stays.
        uint32_t hits = 0;
        while (hits == 0 && at + sizeof(ByteBlock) <= bytes.size()) {
            const ByteBlock block = load_block(bytes.data() + at);
            std::memcpy(out.reserve(sizeof block), &block, sizeof block);
            hits = hits_in(test(block));
            const size_t plain = std::countr_zero(hits | 1U << sizeof block);
            out.commit(plain);
            at += plain;
        }
        if (hits != 0) continue;
        const size_t hit = scan_until(bytes, at, test);
        append_bytes(out, {bytes.data() + at, hit - at});
        at = hit;
    }
    return out.finish();
}

inline size_t skip_ascii(std::string_view text, size_t from = 0) {
    return scan_until(text, from, [](auto c) { return c < 0; });
}

size_t find_long_needle(std::string_view haystack, std::string_view needle, size_t from);

/// `from` must not be past the end.
inline size_t find_bytes(std::string_view haystack, std::string_view needle, size_t from = 0) {
    if (needle.size() != 1) return find_long_needle(haystack, needle, from);
    if (haystack.size() - from >= sizeof(ByteBlock)) {
        const uint32_t hits = hits_in(load_block(haystack.data() + from) == static_cast<signed char>(needle[0]));
        if (hits) return from + std::countr_zero(hits);
    }
    return haystack.find(needle[0], from);
}
size_t find_last_bytes(std::string_view haystack, std::string_view needle);
/// Of matches that do not overlap; `needle` must not be empty.
size_t count_occurrences(std::string_view haystack, std::string_view needle);

/// `slack` bytes past the end of `text` may be read. A short string is then copied in whole chunks, with no branch on
/// its size, as its block is rounded up.
[[gnu::always_inline]] inline Str copy_with_slack(std::string_view text, size_t slack) {
    constexpr size_t kChunk = Heap::kGranule;
    if (text.size() < 2) return String::make(text);
    Str string = String::allocate(text.size());
    if (text.size() >= 4 * kChunk || slack < kChunk || Heap::kLargestSmall == 0) {
        copy_bytes(string->data(), text);
        return string;
    }
    for (size_t i = 0; i < 4; ++i) {
        const size_t offset = std::min(i * kChunk, text.size() / kChunk * kChunk);
        std::memcpy(string->data() + offset, text.data() + offset, kChunk);
    }
    string->data()[text.size()] = '\0';
    return string;
}

/// A part of `whole` as a string, shared if it is all of it.
inline Str share_or_copy(const String& whole, std::string_view part) {
    if (part.size() == whole.size()) return whole;
    if (part.size() < 2) return String::make(part);
    Str copy = String::allocate(part.size());
    copy_bytes(copy->data(), part);
    return copy;
}

/// Fills `size` bytes with repeats of `pattern`, which must not be empty.
char* fill_with(char* to, size_t size, std::string_view pattern);

inline uint64_t magnitude_of(int64_t number) {
    return number < 0 ? 0 - static_cast<uint64_t>(number) : static_cast<uint64_t>(number);
}

struct Window {
    size_t start;
    size_t size;

    std::string_view of(std::string_view text) const { return {text.data() + start, size}; }
};

/// What `substr` selects of `size` items: negative numbers count from the end, and excess is cut off.
inline Window clamp_window(size_t size, int64_t offset, std::optional<int64_t> length) {
    const auto clamp = [](int64_t count, size_t limit) {
        const size_t amount = std::min<size_t>(magnitude_of(count), limit);
        return count < 0 ? limit - amount : amount;
    };
    const size_t start = clamp(offset, size);
    return {start, length ? clamp(*length, size - start) : size - start};
}

inline Value position_or_false(size_t position) { return position == kNotFound ? Value(false) : Value(position); }

/// A copy that may be changed, with `to` for each `from`.
Str replace_byte(std::string_view text, char from, char to);
Str ascii_lowercase(const String& text);
Str ascii_uppercase(const String& text);

/// A table, because digits and letters come in no order that a branch could follow.
inline constexpr auto kDigitValues = [] {
    std::array<uint8_t, 256> values{};
    values.fill(255);
    for (uint8_t i = 0; i < 10; ++i) values['0' + i] = i;
    for (uint8_t i = 0; i < 26; ++i) values['a' + i] = values['A' + i] = 10 + i;
    return values;
}();

/// The value of a digit in bases up to 36, or more than that for another byte.
constexpr int digit_value(char c) { return kDigitValues[static_cast<uint8_t>(c)]; }
constexpr bool is_hex_digit(char c) { return digit_value(c) < 16; }
/// The byte that two hexadecimal digits at `position` stand for.
inline std::optional<char> hex_pair_at(std::string_view text, size_t position) {
    if (position + 2 > text.size() || !is_hex_digit(text[position]) || !is_hex_digit(text[position + 1])) return {};
    return static_cast<char>(digit_value(text[position]) * 16 + digit_value(text[position + 1]));
}
/// Appends `prefix` and two upper-case hexadecimal digits.
inline void append_hex_escape(StringBuilder& out, char prefix, char byte) {
    const auto bits = static_cast<uint8_t>(byte);
    const char escape[] = {prefix, kUpperHexDigits[bits >> 4], kUpperHexDigits[bits & 15]};
    out.append({escape, sizeof(escape)});
}
Str to_hex(std::string_view bytes);
/// Null unless `digits` is pairs of hexadecimal digits.
Str from_hex(std::string_view digits);

inline const uint8_t* unsigned_bytes(std::string_view text) { return reinterpret_cast<const uint8_t*>(text.data()); }
inline uint8_t* writable_bytes(String& text) { return reinterpret_cast<uint8_t*>(text.data()); }

}  // namespace tusk::ext
