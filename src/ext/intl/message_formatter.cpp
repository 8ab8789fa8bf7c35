// Named arguments exist only in ICU's C++ API. Since ICU loads lazily, this uses nothing of it that needs a data
// symbol: no constructor that is in line, and no dynamic_cast.
#include <unicode/msgfmt.h>
#include <unicode/smpdtfmt.h>
#include <unicode/umsg.h>

#include <map>

#include "ext/intl/times.h"
#include "runtime/convert.h"

namespace tusk::ext {

class MessageFormatterObject final : public intl::IntlObject {
public:
    enum class ArgumentType : uint8_t { Words, Number, Integer, Date, Conflicting };

    icu::MessageFormat& format() const {
        return *reinterpret_cast<icu::MessageFormat*>(intl::require(handle, "MessageFormatter"));
    }
    void copy_from(NativeObject& other) override {
        const auto& original = other.as<MessageFormatterObject>();
        UErrorCode status = U_ZERO_ERROR;
        handle.reset(
            static_cast<UMessageFormat*>(umsg_clone(reinterpret_cast<UMessageFormat*>(&original.format()), &status)));
        pattern = original.pattern;
        types = original.types;
    }

    intl::Handle<UMessageFormat, umsg_close> handle;
    Str pattern;
    std::map<intl::Text, ArgumentType> types;
};

}  // namespace tusk::ext

#include "ext/intl/message_formatter.stub.h"

namespace tusk::ext {
namespace {

using namespace intl;
using Self = MessageFormatterObject;
using enum Self::ArgumentType;

icu::UnicodeString to_icu(std::u16string_view text) { return {text.data(), length_of(text)}; }
std::u16string_view view_of(const icu::UnicodeString& text) {
    return {text.getBuffer(), static_cast<size_t>(text.length())};
}

/// The type of the argument that starts at a part.
Self::ArgumentType type_at(const icu::MessagePattern& parts, int32_t start) {
    const UMessagePatternArgType kind = parts.getPart(start).getArgType();
    if (kind == UMSGPAT_ARG_TYPE_NONE || kind == UMSGPAT_ARG_TYPE_SELECT) return Words;
    if (kind != UMSGPAT_ARG_TYPE_SIMPLE) return Number;
    const icu::UnicodeString name = parts.getSubstring(parts.getPart(start + 2));
    if (view_of(name) == u"date" || view_of(name) == u"time") return Date;
    const icu::MessagePattern::Part& style = parts.getPart(start + 3);
    return style.getType() == UMSGPAT_PART_TYPE_ARG_STYLE && view_of(parts.getSubstring(style)) == u"integer" ? Integer
                                                                                                              : Number;
}

void learn_types(Self& self, const Text& pattern, UErrorCode& status) {
    self.types.clear();
    const icu::MessagePattern parts(to_icu(pattern), nullptr, status);
    for (int32_t i = 0; U_SUCCESS(status) && i < parts.countParts(); ++i) {
        if (parts.getPartType(i) != UMSGPAT_PART_TYPE_ARG_START) continue;
        const Self::ArgumentType type = type_at(parts, i);
        // A plain argument takes any type.
        if (parts.getPart(i).getArgType() == UMSGPAT_ARG_TYPE_NONE) continue;
        Self::ArgumentType& known =
            self.types.try_emplace(Text(view_of(parts.getSubstring(parts.getPart(i + 1)))), type).first->second;
        if (known != type)
            known = std::max(known, type) == Integer && std::min(known, type) == Number ? Number : Conflicting;
    }
}

bool open(Self& self, const String& name, String& pattern) {
    require_unconstructed(self.handle != nullptr, self);
    Call call(&self);
    const std::optional<std::string> locale = call.locale(&name);
    const Text text = call.utf16(pattern);
    if (!locale || !call.check("error converting pattern to UTF-16")) return false;
    UParseError where{};
    Handle<UMessageFormat, umsg_close> handle(
        umsg_open(text.empty() ? nullptr : text.data(), length_of(text), locale->c_str(), &where, &call.status));
    if (call.status == U_PATTERN_SYNTAX_ERROR)
        return call.check(fmt::format("pattern syntax error (parse error at offset {})", where.offset));
    learn_types(self, text, call.status);
    if (!call.check("message formatter creation failed")) return false;
    self.handle = std::move(handle);
    self.pattern = pattern;
    return true;
}

void use_default_zone(const Self& self) {
    if (std::ranges::none_of(self.types, [](const auto& argument) { return argument.second == Date; })) return;
    const icu::UnicodeString zone = to_icu(to_zone_id(Value()));
    int32_t count = 0;
    const icu::Format** formats = self.format().getFormats(count);
    for (const icu::Format* format : std::span(formats, static_cast<size_t>(count))) {
        if (!format || format->getDynamicClassID() != icu::SimpleDateFormat::getStaticClassID()) continue;
        static_cast<icu::SimpleDateFormat*>(const_cast<icu::Format*>(format))
            ->adoptTimeZone(icu::TimeZone::createTimeZone(zone));
    }
}

/// False after `call.fail`.
bool convert(Call& call, const Value& value, Self::ArgumentType type, icu::Formattable& out) {
    if (type == Conflicting) return call.fail(U_ARGUMENT_TYPE_MISMATCH, "Inconsistent types declared for an argument");
    if (type == Date) {
        const std::optional<UDate> time = to_milliseconds(call, value);
        out.setDate(time.value_or(0));
        return time.has_value();
    }
    if (type == Integer) {
        out.setInt64(to_int(value));
    } else if (type == Number) {
        out.setDouble(to_float(value));
    } else {
        out.setString(to_icu(call.utf16(*to_string(value))));
    }
    return call.check("Invalid UTF-8 data in string argument");
}

Value to_php(const icu::Formattable& value) {
    UErrorCode status = U_ZERO_ERROR;
    switch (value.getType()) {
        case icu::Formattable::kDate: return value.getDate(status) / 1000;
        case icu::Formattable::kDouble: return value.getDouble(status);
        case icu::Formattable::kString: return to_utf8(view_of(value.getString(status)));
        default: return value.getInt64(status);
    }
}

/// For the static methods, which make a formatter for one use.
template <class Use>
Value with_formatter(const String& locale, String& pattern, Use use) {
    const auto formatter = make_native<Self>(builtin_class("MessageFormatter"));
    return open(*formatter, locale, pattern) ? use(*formatter) : Value(false);
}

}  // namespace

static void MessageFormatter___construct(Self& self, String& locale, String& pattern) { open(self, locale, pattern); }

static Value MessageFormatter_create(Class&, String& locale, String& pattern) {
    return create<Self>("MessageFormatter", [&](Self& self) { return open(self, locale, pattern); });
}

static Value MessageFormatter_format(Self& self, const Array& arguments) {
    Call call(&self);
    std::vector<icu::UnicodeString> names;
    std::vector<icu::Formattable> values(arguments.size());
    for (const auto [key, value] : arguments) {
        if (key.is_int() && (key.as_int() < 0 || key.as_int() > INT32_MAX))
            return call.refuse("Found negative or too large array key");
        const Text name = call.utf16(*to_string(key.to_value()));
        if (!call.check("Invalid UTF-8 data in argument key")) return false;
        const auto known = self.types.find(name);
        if (!convert(call, Value(value.deref()), known == self.types.end() ? Words : known->second,
                     values[names.size()]))
            return false;
        names.push_back(to_icu(name));
    }
    use_default_zone(self);
    icu::UnicodeString result = to_icu(u"");
    self.format().format(names.data(), values.data(), static_cast<int32_t>(names.size()), result, call.status);
    return call.result(to_utf8(view_of(result)), "The call to ICU MessageFormat::format has failed");
}

static Value MessageFormatter_formatMessage(Class&, String& locale, String& pattern, const Array& arguments) {
    return with_formatter(locale, pattern, [&](Self& self) { return MessageFormatter_format(self, arguments); });
}

static Value MessageFormatter_parse(Self& self, String& message) {
    Call call(&self);
    const Text text = call.utf16(message);
    if (!call.check("Converting parse string failed")) return false;
    use_default_zone(self);
    int32_t count = 0;
    const std::unique_ptr<icu::Formattable[]> values(self.format().parse(to_icu(text), count, call.status));
    if (!call.check("Parsing failed")) return false;
    Arr results = Array::make(static_cast<size_t>(count));
    for (const icu::Formattable& value : std::span(values.get(), static_cast<size_t>(count)))
        results->fill(to_php(value));
    return results;
}

static Value MessageFormatter_parseMessage(Class&, String& locale, String& pattern, String& message) {
    return with_formatter(locale, pattern, [&](Self& self) { return MessageFormatter_parse(self, message); });
}

static Str MessageFormatter_getLocale(Self& self) {
    return String::make(umsg_getLocale(require(self.handle, "MessageFormatter")));
}

static bool MessageFormatter_setPattern(Self& self, String& pattern) {
    const auto fresh = make_native<Self>(builtin_class("MessageFormatter"));
    const bool is_sound = open(*fresh, *MessageFormatter_getLocale(self), pattern);
    self.error = fresh->error;
    if (is_sound) self.copy_from(*fresh);
    return is_sound;
}

static Value MessageFormatter_getPattern(Self& self) { return self.pattern ? Value(self.pattern) : Value(false); }
static int64_t MessageFormatter_getErrorCode(Self& self) { return self.error.code; }
static Str MessageFormatter_getErrorMessage(Self& self) { return self.error.describe(); }

}  // namespace tusk::ext
