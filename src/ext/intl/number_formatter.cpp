#include <unicode/unum.h>

#include "ext/intl/icu.h"
#include "runtime/convert.h"

namespace tusk::ext {

class NumberFormatterObject final : public intl::IntlObject {
public:
    UNumberFormat* format() const { return intl::require(handle, "NumberFormatter"); }
    void copy_from(NativeObject& other) override {
        UErrorCode status = U_ZERO_ERROR;
        handle.reset(unum_clone(other.as<NumberFormatterObject>().format(), &status));
    }

    intl::Handle<UNumberFormat, unum_close> handle;
};

}  // namespace tusk::ext

#include "ext/intl/number_formatter.stub.h"

namespace tusk::ext {
namespace {

using namespace intl;
using Self = NumberFormatterObject;

enum NumberType : uint8_t { kDefault, kInt32, kInt64, kDouble, kCurrency };

bool open(Self& self, const String& name, int64_t style, const String* pattern) {
    require_unconstructed(self.handle != nullptr, self);
    Call call(&self);
    const std::optional<std::string> locale = call.locale(&name);
    const Text rules = call.utf16(pattern ? pattern->view() : "");
    if (!locale || !call.check("error converting pattern to UTF-16")) return false;
    require_known_language(*locale);
    self.handle.reset(unum_open(as_enum<UNumberFormatStyle>(style), rules.data(), length_of(rules), locale->c_str(),
                                nullptr, &call.status));
    return call.check("number formatter creation failed");
}

[[noreturn]] void refuse_type(int64_t type, std::string_view verb) {
    if (type != kCurrency)
        throw_argument_value_error(argument_position(2), "must be a NumberFormatter::TYPE_* constant");
    throw_argument_value_error(
        argument_position(2), "cannot be NumberFormatter::TYPE_CURRENCY constant, use {} instead",
        current_frame().function->scope ? fmt::format("NumberFormatter::{}Currency() method", verb)
                                        : fmt::format("numfmt_{}_currency() function", verb));
}

bool is_attribute(int64_t attribute) { return attribute >= UNUM_PARSE_INT_ONLY && attribute <= UNUM_LENIENT_PARSE; }
bool is_symbol(int64_t symbol) { return symbol >= 0 && symbol <= UNUM_EXPONENT_MULTIPLICATION_SYMBOL; }

/// Runs `parse(text, position)` from the offset in a variable, which it then updates.
template <class Parse>
Value parse_from(Call& call, const String& input, Reference* offset, Parse parse) {
    int32_t position = offset ? clamp_to_int32(to_int(offset->value)) : 0;
    const Text text = call.utf16(input);
    if (!call.check("String conversion to UTF-16 failed")) return false;
    if (position < 0 || position > length_of(text)) call.status = U_PARSE_ERROR;
    const Value number = parse(text, &position);
    if (offset) assign(*offset, position);
    return call.result(number, "Number parsing failed");
}

}  // namespace

static void NumberFormatter___construct(Self& self, String& locale, int64_t style, String* pattern) {
    open(self, locale, style, pattern);
}

static Value NumberFormatter_create(Class&, String& locale, int64_t style, String* pattern) {
    return create<Self>("NumberFormatter", [&](Self& self) { return open(self, locale, style, pattern); });
}

static Value NumberFormatter_format(Self& self, const Value& number, int64_t type) {
    Call call(&self);
    if (type < kDefault || type > kDouble) refuse_type(type, "format");
    const bool as_float = type == kDouble || (type == kDefault && number.is_float());
    const int64_t integer = as_float ? 0 : to_int(number);
    return call.text("Number formatting failed", [&](UChar* out, int32_t room) {
        return as_float ? unum_formatDouble(self.format(), to_float(number), out, room, nullptr, &call.status)
                        : unum_formatInt64(self.format(), type == kInt32 ? static_cast<int32_t>(integer) : integer, out,
                                           room, nullptr, &call.status);
    });
}

static Value NumberFormatter_parse(Self& self, String& input, int64_t type, Reference* offset) {
    Call call(&self);
    if (type < kInt32 || type > kDouble) refuse_type(type, "parse");
    return parse_from(call, input, offset, [&](const Text& text, int32_t* position) -> Value {
        if (type == kInt32) return unum_parse(self.format(), text.data(), length_of(text), position, &call.status);
        if (type == kInt64) return unum_parseInt64(self.format(), text.data(), length_of(text), position, &call.status);
        return unum_parseDouble(self.format(), text.data(), length_of(text), position, &call.status);
    });
}

static Value NumberFormatter_formatCurrency(Self& self, double amount, String& currency) {
    Call call(&self);
    Text code = call.utf16(currency);
    if (!call.check("Currency conversion to UTF-16 failed")) return false;
    return call.text("Number formatting failed", [&](UChar* out, int32_t room) {
        return unum_formatDoubleCurrency(self.format(), amount, code.data(), out, room, nullptr, &call.status);
    });
}

static Value NumberFormatter_parseCurrency(Self& self, String& input, Reference& currency, Reference* offset) {
    Call call(&self);
    UChar code[5] = {};
    Value amount = parse_from(call, input, offset, [&](const Text& text, int32_t* position) {
        return unum_parseDoubleCurrency(self.format(), text.data(), length_of(text), position, code, &call.status);
    });
    if (amount.is_float()) assign(currency, to_utf8(code));
    return amount;
}

static bool NumberFormatter_setAttribute(Self& self, int64_t attribute, const Value& value) {
    Call call(&self);
    if (!is_attribute(attribute)) return call.fail(U_UNSUPPORTED_ERROR, "Error setting attribute value");
    if (attribute == UNUM_ROUNDING_INCREMENT) {
        unum_setDoubleAttribute(self.format(), UNUM_ROUNDING_INCREMENT, to_float(value));
    } else {
        unum_setAttribute(self.format(), as_enum<UNumberFormatAttribute>(attribute), clamp_to_int32(to_int(value)));
    }
    return true;
}

static Value NumberFormatter_getAttribute(Self& self, int64_t attribute) {
    Call call(&self);
    const Value value =
        attribute == UNUM_ROUNDING_INCREMENT ? Value(unum_getDoubleAttribute(self.format(), UNUM_ROUNDING_INCREMENT))
        : is_attribute(attribute) ? Value(unum_getAttribute(self.format(), as_enum<UNumberFormatAttribute>(attribute)))
                                  : Value(-1);
    return to_float(value) == -1 ? Value(call.fail(U_UNSUPPORTED_ERROR, "Error getting attribute value")) : value;
}

static bool NumberFormatter_setTextAttribute(Self& self, int64_t attribute, String& value) {
    Call call(&self);
    const Text text = call.utf16(value);
    if (!call.check("Error converting attribute value to UTF-16")) return false;
    unum_setTextAttribute(self.format(), as_enum<UNumberFormatTextAttribute>(attribute), text.data(), length_of(text),
                          &call.status);
    return call.check("Error setting text attribute");
}

static Value NumberFormatter_getTextAttribute(Self& self, int64_t attribute) {
    Call call(&self);
    return call.text("Error getting attribute value", [&](UChar* out, int32_t room) {
        return unum_getTextAttribute(self.format(), as_enum<UNumberFormatTextAttribute>(attribute), out, room,
                                     &call.status);
    });
}

static bool NumberFormatter_setSymbol(Self& self, int64_t symbol, String& value) {
    Call call(&self);
    if (!is_symbol(symbol)) return call.refuse("invalid symbol value");
    const Text text = call.utf16(value);
    if (!call.check("Error converting symbol value to UTF-16")) return false;
    unum_setSymbol(self.format(), as_enum<UNumberFormatSymbol>(symbol), text.data(), length_of(text), &call.status);
    return call.check("Error setting symbol value");
}

static Value NumberFormatter_getSymbol(Self& self, int64_t symbol) {
    Call call(&self);
    if (!is_symbol(symbol)) return call.refuse("invalid symbol value");
    return call.text("Error getting symbol value", [&](UChar* out, int32_t room) {
        return unum_getSymbol(self.format(), as_enum<UNumberFormatSymbol>(symbol), out, room, &call.status);
    });
}

static bool NumberFormatter_setPattern(Self& self, String& pattern) {
    Call call(&self);
    const Text text = call.utf16(pattern);
    if (!call.check("Error converting pattern to UTF-16")) return false;
    UParseError where{};
    unum_applyPattern(self.format(), false, text.data(), length_of(text), &where, &call.status);
    return call.check(fmt::format("Error setting pattern value at line {}, offset {}", where.line, where.offset));
}

static Value NumberFormatter_getPattern(Self& self) {
    Call call(&self);
    return call.text("Error getting formatter pattern", [&](UChar* out, int32_t room) {
        return unum_toPattern(self.format(), false, out, room, &call.status);
    });
}

static Value NumberFormatter_getLocale(Self& self, int64_t type) {
    Call call(&self);
    const char* locale = unum_getLocaleByType(self.format(), as_enum<ULocDataLocaleType>(type), &call.status);
    return call.result(Value::string(locale ? locale : ""), "Error getting locale");
}

static int64_t NumberFormatter_getErrorCode(Self& self) { return self.error.code; }
static Str NumberFormatter_getErrorMessage(Self& self) { return self.error.describe(); }

}  // namespace tusk::ext
