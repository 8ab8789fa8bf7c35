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

/// The position of the first byte from `from` on that passes `test`, or the size of `text`.
/// `test` sees a signed byte or a vector of 16, so it must join comparisons with `|` and `&`.
template <class Test>
size_t scan_until(std::string_view text, size_t from, Test test) {
    using Block = signed char __attribute__((vector_size(16)));
    for (; from + sizeof(Block) <= text.size(); from += sizeof(Block)) {
        Block block;
        std::memcpy(&block, text.data() + from, sizeof(Block));
        const auto hits = std::bit_cast<std::array<uint64_t, 2>>(test(block));
        if (hits[0]) return from + std::countr_zero(hits[0]) / 8;
        if (hits[1]) return from + 8 + std::countr_zero(hits[1]) / 8;
    }
    while (from < text.size() && !test(static_cast<signed char>(text[from]))) ++from;
    return from;
}

/// Copies `text`, calling `rewrite(out, position)` at each byte that passes `test` (see `scan_until`). That returns the
/// position at which to go on. Without such a byte the result is `text` itself.
template <class Test, class Rewrite>
Str rewrite_bytes(const String& text, Test test, Rewrite rewrite) {
    size_t hit = scan_until(text, 0, test);
    if (hit == text.size()) return text;
    StringBuilder out;
    out.reserve(text.size());
    for (size_t done = 0; done < text.size(); hit = scan_until(text, done, test)) {
        out.append({text.data() + done, hit - done});
        done = hit < text.size() ? rewrite(out, hit) : hit;
    }
    return out.finish();
}

inline size_t skip_ascii(std::string_view text, size_t from = 0) {
    return scan_until(text, from, [](auto c) { return c < 0; });
}

size_t find_long_needle(std::string_view haystack, std::string_view needle, size_t from);

/// `from` must not be past the end.
inline size_t find_bytes(std::string_view haystack, std::string_view needle, size_t from = 0) {
    return needle.size() == 1 ? haystack.find(needle[0], from) : find_long_needle(haystack, needle, from);
}
size_t find_last_bytes(std::string_view haystack, std::string_view needle);
/// Of matches that do not overlap; `needle` must not be empty.
size_t count_occurrences(std::string_view haystack, std::string_view needle);

/// A part of `whole` as a string, shared if it is all of it.
inline Str share_or_copy(const String& whole, std::string_view part) {
    return part.size() == whole.size() ? Str(whole) : String::make(part);
}

inline char* copy_bytes(char* to, std::string_view bytes) {
    if (bytes.size() == 1) {
        *to = bytes[0];
    } else if (!bytes.empty()) {
        std::memcpy(to, bytes.data(), bytes.size());
    }
    return to + bytes.size();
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

Str ascii_lowercase(const String& text);
Str ascii_uppercase(const String& text);

/// The value of a digit in bases up to 36, or more than that for another byte.
constexpr int digit_value(char c) {
    if (ascii::is_digit(c)) return c - '0';
    return ascii::is_alpha(c) ? ascii::to_lower(c) - 'a' + 10 : 255;
}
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
