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
    const size_t starts = haystack.size() - needle.size() + 1;
    const auto matches_at = [&](size_t at) {
        return needle.size() == 2 || std::memcmp(haystack.data() + at, needle.data(), needle.size()) == 0;
    };
    if (starts < sizeof(ByteBlock)) {
        for (; from < starts; ++from) {
            if (haystack[from] == needle[0] && haystack[from + needle.size() - 1] == needle.back() && matches_at(from))
                return from;
        }
        return kNotFound;
    }
    // In a long text, the C library is quickest at finding a first byte that is rare.
    constexpr size_t kLongSkip = 256;
    for (size_t skipped = kLongSkip;
         skipped >= kLongSkip && starts - from >= kLongSkip && needle.size() <= kLongSkip;) {
        const size_t hit = haystack.substr(0, starts).find(needle[0], from);
        if (hit == kNotFound || (haystack[hit + needle.size() - 1] == needle.back() && matches_at(hit))) return hit;
        skipped = hit - std::exchange(from, hit + 1);
    }
    // Looking for the first and last bytes is quickest while that pair is rare. After that memmem keeps the time
    // linear.
    constexpr size_t kFreeBytes = 256;
    for (size_t compared = 0, scanned = kFreeBytes; compared <= scanned; scanned += sizeof(ByteBlock)) {
        const size_t base = std::min(from, starts - sizeof(ByteBlock));
        const char* block = haystack.data() + base;
        uint32_t hits = hits_in((load_block(block) == static_cast<signed char>(needle[0])) &
                                (load_block(block + needle.size() - 1) == static_cast<signed char>(needle.back())));
        for (hits >>= from - base; hits != 0; hits &= hits - 1, compared += needle.size()) {
            if (matches_at(from + std::countr_zero(hits))) return from + std::countr_zero(hits);
        }
        from = base + sizeof(ByteBlock);
        if (from == starts) return kNotFound;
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

/// `map` sees blocks. The end of the text is done by one that overlaps.
template <class Map>
static Str map_blocks(std::string_view text, Map map) {
    Str result = String::allocate(text.size());
    char* out = result->data();
    if (text.size() < sizeof(ByteBlock)) {
        for (const signed char byte : text) *out++ = static_cast<char>(map(ByteBlock{byte})[0]);
        return result;
    }
    const auto map_at = [&](size_t at) {
        const ByteBlock block = map(load_block(text.data() + at));
        std::memcpy(out + at, &block, sizeof block);
    };
    const size_t last = text.size() - sizeof(ByteBlock);
    for (size_t at = 0; at < last; at += sizeof(ByteBlock)) map_at(at);
    map_at(last);
    return result;
}

Str replace_byte(std::string_view text, char from, char to) {
    const auto wanted = static_cast<signed char>(from);
    const auto change = static_cast<signed char>(from ^ to);
    return map_blocks(text, [=](ByteBlock block) { return block ^ ((block == wanted) & change); });
}

template <char kFirst, char kLast>
static Str flip_case(const String& text) {
    const auto flips = [](auto c) { return (c >= kFirst) & (c <= kLast); };
    if (scan_until(text, 0, flips) == text.size()) return text;
    return map_blocks(text, [&](ByteBlock block) { return block ^ (flips(block) & 32); });
}

Str ascii_lowercase(const String& text) { return flip_case<'A', 'Z'>(text); }
Str ascii_uppercase(const String& text) { return flip_case<'a', 'z'>(text); }

Str to_hex(std::string_view bytes) {
    using Eight = uint8_t __attribute__((vector_size(8)));
    Str result = String::allocate(bytes.size() * 2);
    char* out = result->data();
    for (; bytes.size() >= sizeof(Eight); bytes.remove_prefix(sizeof(Eight)), out += sizeof(ByteBlock)) {
        Eight in;
        std::memcpy(&in, bytes.data(), sizeof in);
        const auto nibbles = std::bit_cast<ByteBlock>(
            __builtin_shufflevector(in >> 4, in & 15, 0, 8, 1, 9, 2, 10, 3, 11, 4, 12, 5, 13, 6, 14, 7, 15));
        const ByteBlock digits = nibbles + '0' + ((nibbles > 9) & ('a' - '0' - 10));
        std::memcpy(out, &digits, sizeof digits);
    }
    for (const uint8_t byte : bytes) {
        *out++ = kLowerHexDigits[byte >> 4];
        *out++ = kLowerHexDigits[byte & 15];
    }
    return result;
}

Str from_hex(std::string_view digits) {
    if (digits.size() % 2 != 0) return nullptr;
    Str result = String::allocate(digits.size() / 2);
    char* out = result->data();
    size_t i = 0;
    for (; i + sizeof(ByteBlock) <= digits.size(); i += sizeof(ByteBlock), out += sizeof(ByteBlock) / 2) {
        using Pairs = uint16_t __attribute__((vector_size(16)));
        using Eight = uint8_t __attribute__((vector_size(8)));
        const ByteBlock block = load_block(digits.data() + i);
        const ByteBlock is_letter = ((block | 32) >= 'a') & ((block | 32) <= 'f');
        if (hits_in(~is_letter & ((block < '0') | (block > '9')))) return nullptr;
        const auto nibbles = std::bit_cast<Pairs>((block & 15) + (is_letter & 9));
        const Eight bytes = __builtin_convertvector(nibbles << 4 | nibbles >> 8, Eight);
        std::memcpy(out, &bytes, sizeof bytes);
    }
    for (; i < digits.size(); i += 2) {
        const std::optional<char> byte = hex_pair_at(digits, i);
        if (!byte) return nullptr;
        *out++ = *byte;
    }
    return result;
}

}  // namespace tusk::ext
