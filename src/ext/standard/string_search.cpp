// Finding and counting parts of strings.
#include "ext/standard/bytes.h"
#include "ext/standard/string_search.stub.h"
#include "runtime/compare.h"
#include "runtime/errors.h"

namespace tusk::ext {

static size_t checked_offset(size_t size, int64_t offset, uint32_t argument = 3) {
    if (magnitude_of(offset) > size)
        throw_argument_value_error(argument, "must be contained in argument #1 ($haystack)");
    return offset < 0 ? size + offset : offset;
}

static size_t find_ignoring_case(std::string_view haystack, std::string_view needle, size_t from) {
    if (needle.empty()) return from;
    const char lower = ascii::to_lower(needle[0]);
    const char upper = ascii::to_upper(needle[0]);
    for (;; ++from) {
        from = scan_until(haystack, from, [=](auto c) { return (c == lower) | (c == upper); });
        if (needle.size() > haystack.size() - from) return kNotFound;
        if (ascii::equal_ignoring_case(haystack.substr(from, needle.size()), needle)) return from;
    }
}

static Value part_around(const String& haystack, size_t position, bool before) {
    if (position == kNotFound) return false;
    return share_or_copy(haystack, before ? haystack.view().substr(0, position) : haystack.view().substr(position));
}

static Value php_strpos(String& haystack, String& needle, int64_t offset) {
    return position_or_false(find_bytes(haystack, needle, checked_offset(haystack.size(), offset)));
}

static Value php_stripos(String& haystack, String& needle, int64_t offset) {
    return position_or_false(find_ignoring_case(haystack, needle, checked_offset(haystack.size(), offset)));
}

static Value php_strrpos(String& haystack, String& needle, int64_t offset) {
    const size_t bound = checked_offset(haystack.size(), offset);
    if (offset < 0) return position_or_false(find_last_bytes(haystack.view().substr(0, bound + needle.size()), needle));
    const size_t found = find_last_bytes(haystack.view().substr(bound), needle);
    return found == kNotFound ? Value(false) : Value(bound + found);
}

static Value php_strripos(String& haystack, String& needle, int64_t offset) {
    return php_strrpos(*ascii_lowercase(haystack), *ascii_lowercase(needle), offset);
}

static Value php_strstr(String& haystack, String& needle, bool before_needle) {
    return part_around(haystack, find_bytes(haystack, needle), before_needle);
}

static Value php_stristr(String& haystack, String& needle, bool before_needle) {
    return part_around(haystack, find_ignoring_case(haystack, needle, 0), before_needle);
}

static Value php_strrchr(String& haystack, String& needle, bool before_needle) {
    return part_around(haystack, find_last_bytes(haystack, {needle.data(), 1}), before_needle);
}

static bool php_str_contains(String& haystack, String& needle) { return find_bytes(haystack, needle) != kNotFound; }
static bool php_str_starts_with(String& haystack, String& needle) { return haystack.view().starts_with(needle.view()); }
static bool php_str_ends_with(String& haystack, String& needle) { return haystack.view().ends_with(needle.view()); }

static Value php_strpbrk(String& string, String& characters) {
    if (characters.is_empty()) throw_argument_value_error(2, "must be a non-empty string");
    const size_t position = ByteSet(characters).span(string, false);
    return part_around(string, position == string.size() ? kNotFound : position, false);
}

/// As `ByteSet::span`, with one branch for every few bytes.
template <bool kMember>
static int64_t span_of(std::string_view text, std::string_view characters) {
    const ByteSet set(characters);
    constexpr size_t kStride = 8;
    size_t done = 0;
    for (; done + kStride <= text.size() && set.has(text[done]) == kMember; done += kStride) {
        uint8_t members = 0;
#pragma clang loop unroll(full)
        for (size_t i = 1; i < kStride; ++i) members += set.has(text[done + i]);
        if (members != (kMember ? kStride - 1 : 0)) break;
    }
    return static_cast<int64_t>(done + set.span(text.substr(done), kMember));
}

static int64_t php_strspn(String& string, String& characters, int64_t offset, std::optional<int64_t> length) {
    return span_of<true>(clamp_window(string.size(), offset, length).of(string), characters);
}

static int64_t php_strcspn(String& string, String& characters, int64_t offset, std::optional<int64_t> length) {
    const std::string_view text = clamp_window(string.size(), offset, length).of(string);
    if (characters.is_empty() || characters.size() > 4) return span_of<false>(text, characters);
    const auto stop = [&](size_t i) {
        return static_cast<signed char>(characters[std::min(i, characters.size() - 1)]);
    };
    const auto is_stop = [first = stop(0), second = stop(1), third = stop(2), fourth = stop(3)](auto c) {
        return (c == first) | (c == second) | (c == third) | (c == fourth);
    };
    return static_cast<int64_t>(scan_until(text, 0, is_stop));
}

static int64_t php_substr_count(String& haystack, String& needle, int64_t offset, std::optional<int64_t> length) {
    if (needle.is_empty()) throw_argument_value_error(2, "must not be empty");
    std::string_view part = haystack.view().substr(checked_offset(haystack.size(), offset));
    if (length) part = part.substr(0, checked_offset(part.size(), *length, 4));
    return static_cast<int64_t>(count_occurrences(part, needle));
}

static int64_t php_substr_compare(String& haystack, String& needle, int64_t offset, std::optional<int64_t> length,
                                  bool case_insensitive) {
    if (length == 0) return 0;
    if (length && *length < 0) throw_argument_value_error(4, "must be greater than or equal to 0");
    if (offset > std::ssize(haystack)) throw_argument_value_error(3, "must be contained in argument #1 ($haystack)");
    const std::string_view a = clamp_window(haystack.size(), offset, length).of(haystack);
    const std::string_view b = clamp_window(needle.size(), 0, length).of(needle);
    const auto rank = [&](char c) { return static_cast<uint8_t>(case_insensitive ? ascii::to_lower(c) : c); };
    for (size_t i = 0; i < a.size() && i < b.size(); ++i) {
        if (rank(a[i]) != rank(b[i])) return rank(a[i]) - rank(b[i]);
    }
    return three_way(a.size(), b.size());
}

static Value php_count_chars(String& string, int64_t mode) {
    if (mode < 0 || mode > 4) throw_argument_value_error(2, "must be between 0 and 4 (inclusive)");
    std::array<int64_t, 256> counts{};
    for (const uint8_t byte : string.view()) ++counts[byte];
    const bool wants_used = mode % 2 == 1;
    Arr table = Array::make();
    StringBuilder bytes;
    for (int byte = 0; byte < 256; ++byte) {
        if (mode != 0 && (counts[byte] != 0) != wants_used) continue;
        if (mode < 3) {
            table->add(byte, counts[byte]);
        } else {
            bytes.append(static_cast<char>(byte));
        }
    }
    return mode < 3 ? Value(std::move(table)) : Value(bytes.finish());
}

static Value php_str_word_count(String& string, int64_t format, String* characters) {
    if (format < 0 || format > 2) throw_argument_value_error(2, "must be a valid format value");
    const ByteSet extra = characters && !string.is_empty() ? ByteSet::with_ranges(*characters) : ByteSet();
    static constexpr ByteSet kWordBytes("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ'-");
    const auto in_word = [&](char c) { return std::max(kWordBytes.has(c), extra.has(c)); };
    size_t at = (string[0] == '\'' || string[0] == '-') && !extra.has(string[0]) ? 1 : 0;
    const size_t end = string.size() - (string.view().ends_with('-') && !extra.has('-'));
    int64_t count = 0;
    if (format == 0) {
        for (bool was_in_word = false; at < end; ++at) {
            const bool is_in_word = in_word(string[at]);
            count += is_in_word > std::exchange(was_in_word, is_in_word);
        }
        return count;
    }
    Arr words = Array::make();
    for (; at < end; ++at) {
        const size_t start = at;
        while (at < end && in_word(string[at])) ++at;
        if (at == start) continue;
        words->add(format == 1 ? Key(count) : Key(start), Value::string({string.data() + start, at - start}));
        ++count;
    }
    return words;
}

}  // namespace tusk::ext
