// IntlChar: the Unicode properties of single characters.
#include <unicode/uchar.h>

#include "ext/intl/characters.stub.h"
#include "ext/intl/icu.h"
#include "ext/standard/utf8.h"

namespace tusk::ext {
namespace {

using namespace intl;

/// From a number or a string of one character. Nothing after an error.
std::optional<UChar32> code_point_of(const Value& character) {
    Call call;
    int64_t code = character.is_int() ? character.as_int() : 0;
    if (character.is_string()) {
        const String& text = character.as_string();
        const utf8::Character decoded = text.is_empty() ? utf8::Character{0, 1} : utf8::decode(text, 0);
        if (decoded.size != text.size()) {
            call.refuse(
                "Passing a UTF-8 character for codepoint requires a string which is exactly one UTF-8 codepoint long.");
            return std::nullopt;
        }
        code = decoded.code;
    }
    if (code >= 0 && code <= UCHAR_MAX_VALUE) return static_cast<UChar32>(code);
    call.refuse("Codepoint out of range");
    return std::nullopt;
}

Value encode(UChar32 code) {
    StringBuilder out;
    utf8::append(out, static_cast<char32_t>(code));
    return out.finish();
}

/// What `get` says of the character; null after an error.
template <class Get>
Value ask(const Value& character, Get get) {
    const std::optional<UChar32> code = code_point_of(character);
    return code ? Value(get(*code)) : Value();
}

Value test(const Value& character, UBool (*has)(UChar32)) {
    return ask(character, [&](UChar32 code) { return has(code) != 0; });
}

template <class Number>
Value measure(const Value& character, Number (*get)(UChar32)) {
    return ask(character, [&](UChar32 code) { return static_cast<int>(get(code)); });
}

/// Another character, as a number or a string like the one that was given.
template <class Map>
Value map(const Value& character, Map get) {
    return ask(character, [&](UChar32 code) { return character.is_int() ? Value(get(code)) : encode(get(code)); });
}

Arr version_list(const UVersionInfo version) {
    return Array::list({int{version[0]}, int{version[1]}, int{version[2]}, int{version[3]}});
}

Value name_or_false(const char* name, std::string_view complaint) {
    Call call;
    return name ? Value::string(name) : Value(call.refuse(complaint));
}

}  // namespace

static Value IntlChar_isalnum(Class&, const Value& c) { return test(c, u_isalnum); }
static Value IntlChar_isalpha(Class&, const Value& c) { return test(c, u_isalpha); }
static Value IntlChar_isbase(Class&, const Value& c) { return test(c, u_isbase); }
static Value IntlChar_isblank(Class&, const Value& c) { return test(c, u_isblank); }
static Value IntlChar_iscntrl(Class&, const Value& c) { return test(c, u_iscntrl); }
static Value IntlChar_isdefined(Class&, const Value& c) { return test(c, u_isdefined); }
static Value IntlChar_isdigit(Class&, const Value& c) { return test(c, u_isdigit); }
static Value IntlChar_isgraph(Class&, const Value& c) { return test(c, u_isgraph); }
static Value IntlChar_isIDIgnorable(Class&, const Value& c) { return test(c, u_isIDIgnorable); }
static Value IntlChar_isIDPart(Class&, const Value& c) { return test(c, u_isIDPart); }
static Value IntlChar_isIDStart(Class&, const Value& c) { return test(c, u_isIDStart); }
static Value IntlChar_isISOControl(Class&, const Value& c) { return test(c, u_isISOControl); }
static Value IntlChar_isJavaIDPart(Class&, const Value& c) { return test(c, u_isJavaIDPart); }
static Value IntlChar_isJavaIDStart(Class&, const Value& c) { return test(c, u_isJavaIDStart); }
static Value IntlChar_isJavaSpaceChar(Class&, const Value& c) { return test(c, u_isJavaSpaceChar); }
static Value IntlChar_islower(Class&, const Value& c) { return test(c, u_islower); }
static Value IntlChar_isMirrored(Class&, const Value& c) { return test(c, u_isMirrored); }
static Value IntlChar_isprint(Class&, const Value& c) { return test(c, u_isprint); }
static Value IntlChar_ispunct(Class&, const Value& c) { return test(c, u_ispunct); }
static Value IntlChar_isspace(Class&, const Value& c) { return test(c, u_isspace); }
static Value IntlChar_istitle(Class&, const Value& c) { return test(c, u_istitle); }
static Value IntlChar_isUAlphabetic(Class&, const Value& c) { return test(c, u_isUAlphabetic); }
static Value IntlChar_isULowercase(Class&, const Value& c) { return test(c, u_isULowercase); }
static Value IntlChar_isupper(Class&, const Value& c) { return test(c, u_isupper); }
static Value IntlChar_isUUppercase(Class&, const Value& c) { return test(c, u_isUUppercase); }
static Value IntlChar_isUWhiteSpace(Class&, const Value& c) { return test(c, u_isUWhiteSpace); }
static Value IntlChar_isWhitespace(Class&, const Value& c) { return test(c, u_isWhitespace); }
static Value IntlChar_isxdigit(Class&, const Value& c) { return test(c, u_isxdigit); }

static Value IntlChar_charDigitValue(Class&, const Value& c) { return measure(c, u_charDigitValue); }
static Value IntlChar_charDirection(Class&, const Value& c) { return measure(c, u_charDirection); }
static Value IntlChar_charType(Class&, const Value& c) { return measure(c, u_charType); }
static Value IntlChar_getCombiningClass(Class&, const Value& c) { return measure(c, u_getCombiningClass); }
static Value IntlChar_getBlockCode(Class&, const Value& c) { return measure(c, ublock_getCode); }
static Value IntlChar_getNumericValue(Class&, const Value& c) { return ask(c, u_getNumericValue); }

static Value IntlChar_charMirror(Class&, const Value& c) { return map(c, u_charMirror); }
static Value IntlChar_getBidiPairedBracket(Class&, const Value& c) { return map(c, u_getBidiPairedBracket); }
static Value IntlChar_tolower(Class&, const Value& c) { return map(c, u_tolower); }
static Value IntlChar_totitle(Class&, const Value& c) { return map(c, u_totitle); }
static Value IntlChar_toupper(Class&, const Value& c) { return map(c, u_toupper); }

static Value IntlChar_foldCase(Class&, const Value& c, int64_t options) {
    return map(c, [&](UChar32 code) { return u_foldCase(code, static_cast<uint32_t>(options)); });
}

static Value IntlChar_chr(Class&, const Value& c) { return ask(c, encode); }
static Value IntlChar_ord(Class&, const Value& c) {
    return ask(c, [](UChar32 code) { return code; });
}

static Value IntlChar_hasBinaryProperty(Class&, const Value& c, int64_t property) {
    return ask(c, [&](UChar32 code) { return u_hasBinaryProperty(code, as_enum<UProperty>(property)) != 0; });
}

static Value IntlChar_getIntPropertyValue(Class&, const Value& c, int64_t property) {
    return ask(c, [&](UChar32 code) { return u_getIntPropertyValue(code, as_enum<UProperty>(property)); });
}

static int64_t IntlChar_getIntPropertyMaxValue(Class&, int64_t property) {
    return u_getIntPropertyMaxValue(as_enum<UProperty>(property));
}
static int64_t IntlChar_getIntPropertyMinValue(Class&, int64_t property) {
    return u_getIntPropertyMinValue(as_enum<UProperty>(property));
}
static int64_t IntlChar_getPropertyEnum(Class&, String& alias) { return u_getPropertyEnum(alias.c_str()); }

static int64_t IntlChar_getPropertyValueEnum(Class&, int64_t property, String& name) {
    return u_getPropertyValueEnum(as_enum<UProperty>(property), name.c_str());
}

static Value IntlChar_getPropertyName(Class&, int64_t property, int64_t type) {
    return name_or_false(u_getPropertyName(as_enum<UProperty>(property), as_enum<UPropertyNameChoice>(type)),
                         "Failed to get property name");
}

static Value IntlChar_getPropertyValueName(Class&, int64_t property, int64_t value, int64_t type) {
    return name_or_false(
        u_getPropertyValueName(as_enum<UProperty>(property), clamp_to_int32(value), as_enum<UPropertyNameChoice>(type)),
        "Failed to get property name");
}

static Value IntlChar_charAge(Class&, const Value& c) {
    return ask(c, [](UChar32 code) {
        UVersionInfo version;
        u_charAge(code, version);
        return version_list(version);
    });
}

static Arr IntlChar_getUnicodeVersion(Class&) {
    UVersionInfo version;
    u_getUnicodeVersion(version);
    return version_list(version);
}

static Value IntlChar_charName(Class&, const Value& c, int64_t type) {
    return ask(c, [&](UChar32 code) {
        Call call;
        if (type < 0) call.status = U_ILLEGAL_ARGUMENT_ERROR;
        const std::string name = read_buffer<char>(call.status, [&](char* out, int32_t room) {
            return u_charName(code, as_enum<UCharNameChoice>(type), out, room, &call.status);
        });
        return call.check("Failure getting character name") ? Value::string(name) : Value();
    });
}

static Value IntlChar_charFromName(Class&, String& name, int64_t type) {
    Call call;
    if (type < 0) call.status = U_ILLEGAL_ARGUMENT_ERROR;
    const UChar32 code = u_charFromName(as_enum<UCharNameChoice>(type), name.c_str(), &call.status);
    return call.check("") ? Value(code) : Value();
}

static Value IntlChar_digit(Class&, const Value& c, int64_t base) {
    return ask(c, [&](UChar32 code) {
        const int32_t digit = u_digit(code, static_cast<int8_t>(std::clamp<int64_t>(base, 0, INT8_MAX)));
        return digit < 0 ? Value(Call().refuse("Invalid digit")) : Value(digit);
    });
}

static int64_t IntlChar_forDigit(Class&, int64_t digit, int64_t base) {
    return u_forDigit(clamp_to_int32(digit), static_cast<int8_t>(std::clamp<int64_t>(base, 0, INT8_MAX)));
}

static Value IntlChar_getFC_NFKC_Closure(Class&, const Value& c) {
    return ask(c, [](UChar32 code) {
        Call call;
        return call.text("Failed getting closure",
                         [&](UChar* out, int32_t room) { return u_getFC_NFKC_Closure(code, out, room, &call.status); });
    });
}

// These two loop by themselves, since an exception from a callback must not pass through ICU.

static bool IntlChar_enumCharNames(Class& cls, const Value& start, const Value& end, const Callable& callback,
                                   int64_t type) {
    const std::optional<UChar32> first = code_point_of(start);
    const std::optional<UChar32> limit = first ? code_point_of(end) : std::nullopt;
    for (UChar32 code = first.value_or(0); limit && code < *limit; ++code) {
        const Value name = IntlChar_charName(cls, code, type);
        if (name.is_null()) return false;
        if (!name.as_string().is_empty()) callback(code, type, name);
    }
    return limit.has_value();
}

static void IntlChar_enumCharTypes(Class&, const Callable& callback) {
    for (UChar32 start = 0, end = 1; start <= UCHAR_MAX_VALUE; ++end) {
        if (end <= UCHAR_MAX_VALUE && u_charType(end) == u_charType(start)) continue;
        callback(start, end, int{u_charType(start)});
        start = end;
    }
}

}  // namespace tusk::ext
