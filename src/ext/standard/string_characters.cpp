// Functions on the single characters of strings: case, order, codes and counting in letters.
#include <algorithm>

#include "ext/standard/bytes.h"
#include "ext/standard/string_characters.stub.h"
#include "ext/standard/utf8.h"
#include "runtime/errors.h"

namespace tusk::ext {

static Str writable_copy(std::string_view text) {
    Str copy = String::allocate(text.size());
    copy_bytes(copy->data(), text);
    return copy;
}

static Str with_first_byte(const String& text, char first) {
    if (text[0] == first) return text;
    Str result = writable_copy(text);
    result->data()[0] = first;
    return result;
}

static Str php_strtolower(String& string) {
    // Names are lowered to be looked up, and an interned key has its hash and compares by address.
    constexpr size_t kLongestName = 128;
    return string.is_interned() && string.size() <= kLongestName ? lowercase_of_interned(string)
                                                                 : ascii_lowercase(string);
}

static Str php_strtoupper(String& string) { return ascii_uppercase(string); }
static Str php_ucfirst(String& string) { return with_first_byte(string, ascii::to_upper(string[0])); }
static Str php_lcfirst(String& string) { return with_first_byte(string, ascii::to_lower(string[0])); }

static Str php_ucwords(String& string, String& separators) {
    if (string.is_empty()) return string;
    const ByteSet ends_word = ByteSet::with_ranges(separators);
    Str result = writable_copy(string);
    bool starts_word = true;
    for (char& c : std::span(result->data(), result->size())) {
        if (starts_word) c = ascii::to_upper(c);
        starts_word = ends_word.has(c);
    }
    return result;
}

static Str php_strrev(String& string) {
    Str result = String::allocate(string.size());
    std::reverse_copy(string.data(), string.data() + string.size(), result->data());
    return result;
}

static int64_t php_ord(String& character) {
    if (character.is_empty()) {
        function_deprecated("Providing an empty string is deprecated");
    } else if (character.size() > 1) {
        function_deprecated("Providing a string that is not one byte long is deprecated. Use ord($str[0]) instead");
    }
    return static_cast<uint8_t>(character[0]);
}

static Str php_chr(int64_t codepoint) {
    if (codepoint < 0 || codepoint > 255) {
        function_deprecated(
            "Providing a value not in-between 0 and 255 is deprecated, this is because a byte value must be in the "
            "[0, 255] interval. The value used will be constrained using % 256");
    }
    return String::character(static_cast<char>(codepoint));
}

static void require_alphanumeric(std::string_view text) {
    if (text.empty()) throw_argument_value_error(1, "must not be empty");
    if (!std::all_of(text.begin(), text.end(), ascii::is_alnum)) {
        throw_argument_value_error(1, "must be composed only of alphanumeric ASCII characters");
    }
}

/// Counts one up or down, carrying from a digit in `from` to that in `to`. Returns whether the carry ran off the left.
static bool count_in_place(String& text, int step, std::string_view from, std::string_view to) {
    for (size_t i = text.size(); i-- > 0;) {
        const size_t wrap = from.find(text[i]);
        text.data()[i] = wrap == kNotFound ? static_cast<char>(text[i] + step) : to[wrap];
        if (wrap == kNotFound) return false;
    }
    return true;
}

static Str php_str_increment(String& string) {
    require_alphanumeric(string);
    Str result = writable_copy(string);
    if (!count_in_place(*result, 1, "zZ9", "aA0")) return result;
    return String::concat((*result)[0] == '0' ? "1" : result->view().substr(0, 1), *result);
}

static Str php_str_decrement(String& string) {
    require_alphanumeric(string);
    Str result = writable_copy(string);
    const bool borrowed = count_in_place(*result, -1, "aA0", "zZ9");
    if (string[0] == '0' || (borrowed && string.size() == 1)) {
        throw_argument_value_error(1, "\"{}\" is out of decrement range", string);
    }
    const bool shrinks = borrowed || ((*result)[0] == '0' && string.size() > 1);
    return shrinks ? String::make(result->view().substr(1)) : result;
}

static Str php_utf8_encode(String& string) {
    return rewrite_bytes(
        string, [](auto c) { return c < 0; },
        [&](StringBuilder& out, size_t at) {
            utf8::append(out, static_cast<uint8_t>(string[at]));
            return at + 1;
        });
}

static Str php_utf8_decode(String& string) {
    return rewrite_bytes(
        string, [](auto c) { return c < 0; },
        [&](StringBuilder& out, size_t at) {
            const auto [code, size] = utf8::decode_greedily(string, at);
            out.append(code > 0xff ? '?' : static_cast<char>(code));
            return at + size;
        });
}

}  // namespace tusk::ext
