#include <algorithm>
#include <cctype>

#include "ext/ctype/ctype.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {

/// A small integer stands for a byte, and any other for its decimal digits.
static bool test_non_string(const Value& value, int (*is_member)(int)) {
    function_deprecated("Argument of type {} will be interpreted as string in the future", type_name(value));
    if (!value.is_int()) return false;
    const int64_t number = value.as_int();
    if (number >= -128 && number <= 255) return is_member(static_cast<uint8_t>(number));
    return is_member(number < 0 ? '-' : '0') && is_member('0');
}

/// ASCII is in the same classes in every locale, so only other bytes need the C library.
template <int (*kIsMember)(int)>
static bool all_bytes(const Value& value, std::string_view ranges) {
    if (!value.is_string()) return test_non_string(value, kIsMember);
    const std::string_view text = value.as_string();
    return !text.empty() && std::all_of(text.begin(), text.end(), [=](char c) {
        for (size_t i = 0; i < ranges.size(); i += 2) {
            if (c >= ranges[i] && c <= ranges[i + 1]) return true;
        }
        return (c & 0x80) != 0 && kIsMember(static_cast<uint8_t>(c)) != 0;
    });
}

static bool php_ctype_alnum(const Value& text) { return all_bytes<::isalnum>(text, "azAZ09"); }
static bool php_ctype_alpha(const Value& text) { return all_bytes<::isalpha>(text, "azAZ"); }
static bool php_ctype_cntrl(const Value& text) { return all_bytes<::iscntrl>(text, {"\0\x1f\x7f\x7f", 4}); }
static bool php_ctype_digit(const Value& text) { return all_bytes<::isdigit>(text, "09"); }
static bool php_ctype_lower(const Value& text) { return all_bytes<::islower>(text, "az"); }
static bool php_ctype_graph(const Value& text) { return all_bytes<::isgraph>(text, "!~"); }
static bool php_ctype_print(const Value& text) { return all_bytes<::isprint>(text, " ~"); }
static bool php_ctype_punct(const Value& text) { return all_bytes<::ispunct>(text, "!/:@[`{~"); }
static bool php_ctype_space(const Value& text) { return all_bytes<::isspace>(text, "  \t\r"); }
static bool php_ctype_upper(const Value& text) { return all_bytes<::isupper>(text, "AZ"); }
static bool php_ctype_xdigit(const Value& text) { return all_bytes<::isxdigit>(text, "09afAF"); }

}  // namespace tusk::ext
