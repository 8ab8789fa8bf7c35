#include "ext/standard/bytes.h"

#include "runtime/errors.h"

namespace tusk::ext {

ByteSet ByteSet::with_ranges(std::string_view bytes) {
    ByteSet set;
    const uint8_t* in = unsigned_bytes(bytes);
    for (size_t i = 0; i < bytes.size(); ++i) {
        if (i + 3 < bytes.size() && in[i + 1] == '.' && in[i + 2] == '.' && in[i + 3] >= in[i]) {
            for (int byte = in[i]; byte <= in[i + 3]; ++byte) set.members_[byte] = true;
            i += 3;
        } else if (i + 1 == bytes.size() || in[i] != '.' || in[i + 1] != '.') {
            set.add(bytes[i]);
        } else if (i == 0) {
            function_warning("Invalid '..'-range, no character to the left of '..'");
        } else if (i + 2 >= bytes.size()) {
            function_warning("Invalid '..'-range, no character to the right of '..'");
        } else if (in[i - 1] > in[i + 2]) {
            function_warning("Invalid '..'-range, '..'-range needs to be incrementing");
        } else {
            function_warning("Invalid '..'-range");
        }
    }
    return set;
}

size_t find_long_needle(std::string_view haystack, std::string_view needle, size_t from) {
    if (needle.empty()) return from;
    if (needle.size() > haystack.size() - from) return kNotFound;
    // Looking for the first byte is quickest while that is rare. After that memmem keeps the time linear.
    constexpr int kFalseStarts = 8;
    const std::string_view starts = haystack.substr(0, haystack.size() - needle.size() + 1);
    for (int attempt = 0; attempt < kFalseStarts; ++attempt, ++from) {
        from = starts.find(needle[0], from);
        if (from == kNotFound) return kNotFound;
        const char* candidate = haystack.data() + from;
        if (candidate[needle.size() - 1] == needle.back() &&
            std::memcmp(candidate, needle.data(), needle.size()) == 0) {
            return from;
        }
    }
    const void* found = memmem(haystack.data() + from, haystack.size() - from, needle.data(), needle.size());
    return found ? static_cast<const char*>(found) - haystack.data() : kNotFound;
}

size_t find_last_bytes(std::string_view haystack, std::string_view needle) {
    if (needle.empty()) return haystack.size();
    if (needle.size() > haystack.size()) return kNotFound;
    size_t starts = haystack.size() - needle.size() + 1;
    while (const auto* found = static_cast<const char*>(memrchr(haystack.data(), needle[0], starts))) {
        starts = found - haystack.data();
        if (std::string_view(found, needle.size()) == needle) return starts;
    }
    return kNotFound;
}

size_t count_occurrences(std::string_view haystack, std::string_view needle) {
    size_t count = 0;
    if (needle.size() == 1) {
        // Tallies of one byte let the compiler use whole vectors.
        constexpr size_t kRun = 192;
        for (size_t start = 0; start < haystack.size(); start += kRun) {
            uint8_t tally = 0;
            for (const char byte : haystack.substr(start, kRun)) tally += byte == needle[0];
            count += tally;
        }
        return count;
    }
    for (size_t at = 0; (at = find_bytes(haystack, needle, at)) != kNotFound; at += needle.size()) ++count;
    return count;
}

char* fill_with(char* to, size_t size, std::string_view pattern) {
    if (pattern.size() == 1) {
        std::memset(to, pattern[0], size);
    } else {
        copy_bytes(to, pattern.substr(0, size));
        for (size_t done = pattern.size(); done < size; done *= 2)
            std::memcpy(to + done, to, std::min(done, size - done));
    }
    return to + size;
}

template <char kFirst, char kLast>
static Str flip_case(const String& text) {
    const size_t size = text.size();
    if (scan_until(text, 0, [](auto c) { return (c >= kFirst) & (c <= kLast); }) == size) return text;
    Str result = String::allocate(size);
    const char* __restrict in = text.data();
    char* __restrict out = result->data();
    for (size_t i = 0; i < size; ++i) out[i] = static_cast<char>(in[i] ^ (in[i] >= kFirst && in[i] <= kLast ? 32 : 0));
    return result;
}

Str ascii_lowercase(const String& text) { return flip_case<'A', 'Z'>(text); }
Str ascii_uppercase(const String& text) { return flip_case<'a', 'z'>(text); }

Str to_hex(std::string_view bytes) {
    const auto digit = [](int nibble) { return static_cast<char>(nibble + (nibble < 10 ? '0' : 'a' - 10)); };
    Str result = String::allocate(bytes.size() * 2);
    char* __restrict out = result->data();
    for (const uint8_t byte : bytes) {
        *out++ = digit(byte >> 4);
        *out++ = digit(byte & 15);
    }
    return result;
}

Str from_hex(std::string_view digits) {
    // A table, because digits and letters come in no order that a branch could follow.
    static constexpr auto kValues = [] {
        std::array<uint8_t, 256> values{};
        for (size_t byte = 0; byte < values.size(); ++byte)
            values[byte] = static_cast<uint8_t>(digit_value(static_cast<char>(byte)));
        return values;
    }();
    if (digits.size() % 2 != 0) return nullptr;
    Str result = String::allocate(digits.size() / 2);
    char* out = result->data();
    for (size_t i = 0; i < digits.size(); i += 2) {
        const uint8_t high = kValues[static_cast<uint8_t>(digits[i])];
        const uint8_t low = kValues[static_cast<uint8_t>(digits[i + 1])];
        if ((high | low) >= 16) return nullptr;
        *out++ = static_cast<char>(high << 4 | low);
    }
    return result;
}

}  // namespace tusk::ext
