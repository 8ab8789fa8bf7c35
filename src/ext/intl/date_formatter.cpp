#include <unicode/udat.h>
#include <unicode/udatpg.h>

#include "ext/intl/times.h"
#include "runtime/convert.h"

namespace tusk::ext {

class DateFormatterObject final : public intl::IntlObject {
public:
    UDateFormat* format() const { return intl::require(handle, "IntlDateFormatter"); }
    void copy_from(NativeObject& other) override {
        const auto& original = other.as<DateFormatterObject>();
        UErrorCode status = U_ZERO_ERROR;
        handle.reset(udat_clone(original.format(), &status));
        choices = original.choices;
    }

    intl::Handle<UDateFormat, udat_close> handle;
    struct {
        std::string locale;
        int64_t date_style = 0;
        int64_t time_style = 0;
        int64_t calendar = UCAL_GREGORIAN;
    } choices;
};

class PatternGeneratorObject final : public intl::IntlObject {
public:
    UDateTimePatternGenerator* generator() const { return intl::require(handle, "IntlDatePatternGenerator"); }
    void copy_from(NativeObject& other) override {
        UErrorCode status = U_ZERO_ERROR;
        handle.reset(udatpg_clone(other.as<PatternGeneratorObject>().generator(), &status));
    }

    intl::Handle<UDateTimePatternGenerator, udatpg_close> handle;
};

}  // namespace tusk::ext

#include "ext/intl/date_formatter.stub.h"

namespace tusk::ext {
namespace {

using namespace intl;
using Self = DateFormatterObject;
using Calendar = Handle<UCalendar, ucal_close>;

/// An entry of `localtime`: its value plus `bias` is that of the field.
struct TimeField {
    std::string_view key;
    UCalendarDateFields field;
    int bias;
};

constexpr TimeField kTimeFields[] = {
    {"tm_sec", UCAL_SECOND, 0},       {"tm_min", UCAL_MINUTE, 0},        {"tm_hour", UCAL_HOUR_OF_DAY, 0},
    {"tm_year", UCAL_YEAR, 1900},     {"tm_mday", UCAL_DAY_OF_MONTH, 0}, {"tm_wday", UCAL_DAY_OF_WEEK, 1},
    {"tm_yday", UCAL_DAY_OF_YEAR, 0}, {"tm_mon", UCAL_MONTH, 0},
};

bool is_style(int64_t style) {
    return (style >= UDAT_PATTERN && style <= UDAT_SHORT) ||
           (style >= UDAT_FULL_RELATIVE && style <= UDAT_SHORT_RELATIVE);
}

bool set_calendar(Call& call, Self& self, const Value& choice, const Text& zone) {
    const int64_t type = choice.is_null() ? UCAL_GREGORIAN : (choice.is_int() ? choice.as_int() : -1);
    if (type != UCAL_GREGORIAN && type != UCAL_TRADITIONAL) {
        return call.refuse(
            "Invalid value for calendar type; it must be one of IntlDateFormatter::TRADITIONAL (locale's default "
            "calendar) or IntlDateFormatter::GREGORIAN. Alternatively, it can be an IntlCalendar object");
    }
    const Calendar calendar(ucal_open(zone.data(), length_of(zone), self.choices.locale.c_str(),
                                      as_enum<UCalendarType>(type), &call.status));
    if (!call.check("Failure instantiating calendar")) return false;
    ucal_setAttribute(calendar.get(), UCAL_LENIENT, ucal_getAttribute(udat_getCalendar(self.format()), UCAL_LENIENT));
    udat_setCalendar(self.format(), calendar.get());
    self.choices.calendar = type;
    return true;
}

bool open(Self& self, const String* name, int64_t date_style, int64_t time_style, const Value& zone,
          const Value& calendar, const String* pattern) {
    require_unconstructed(self.handle != nullptr, self);
    Call call(&self);
    if (!is_style(date_style)) return call.refuse("invalid date format style");
    if (!is_style(time_style)) return call.refuse("invalid time format style");
    if (date_style == UDAT_PATTERN && time_style != UDAT_PATTERN)
        return call.refuse(
            "datefmt_create: time format must be IntlDateFormatter::PATTERN if date format is "
            "IntlDateFormatter::PATTERN");
    const std::optional<std::string> locale = call.locale(name);
    if (!locale) return false;
    if (*locale != "C" && *locale != "POSIX") require_known_language(*locale);
    const Text zone_id = to_zone_id(zone);
    const Text rules = call.utf16(pattern ? pattern->view() : "");
    if (!call.check("error converting pattern to UTF-16")) return false;
    const auto style = [&](int64_t chosen) { return rules.empty() ? as_enum<UDateFormatStyle>(chosen) : UDAT_PATTERN; };
    self.handle.reset(udat_open(style(time_style), style(date_style), locale->c_str(), nullptr, 0, rules.data(),
                                length_of(rules), &call.status));
    self.choices = {*locale, date_style, time_style};
    return call.check("date formatter creation failed") && set_calendar(call, self, calendar, zone_id);
}

bool open(PatternGeneratorObject& self, const String* name) {
    require_unconstructed(self.handle != nullptr, self);
    Call call(&self);
    const std::optional<std::string> locale = call.locale(name);
    if (locale) self.handle.reset(udatpg_open(locale->c_str(), &call.status));
    return locale && call.check("Error creating DateTimePatternGenerator");
}

Text zone_of(Call& call, const Self& self) {
    return read_buffer(call.status, [&](UChar* out, int32_t room) {
        return ucal_getTimeZoneID(udat_getCalendar(self.format()), out, room, &call.status);
    });
}

std::optional<UDate> time_from_fields(Call& call, const Self& self, const Array& fields) {
    if (fields.is_empty()) return std::nullopt;
    const Calendar calendar(ucal_clone(udat_getCalendar(self.format()), &call.status));
    for (const auto& [key, field, bias] : kTimeFields) {
        if (field == UCAL_DAY_OF_WEEK || field == UCAL_DAY_OF_YEAR) continue;
        const Value* given = fields.find_name(key);
        if (given && !given->deref().is_int()) {
            call.refuse(fmt::format("tm array contains a non-integer value for key {}", key));
            return std::nullopt;
        }
        ucal_set(calendar.get(), field, clamp_to_int32(int64_t{given ? clamp_to_int32(to_int(*given)) : 0} + bias));
    }
    const UDate time = ucal_getMillis(calendar.get(), &call.status);
    return call.check("Date formatting failed") ? std::optional(time) : std::nullopt;
}

/// Runs `parse(text, position)` from the offset in a variable, which it then updates.
template <class Parse>
bool parse_from(Call& call, const String& input, Reference* offset, Parse parse) {
    const int64_t start = offset ? to_int(offset->value) : 0;
    const Text text = call.utf16(input);
    if (start < 0 || start > length_of(text) || !call.check("Error converting timestamp to UTF-16")) return false;
    auto position = static_cast<int32_t>(start);
    parse(text, &position);
    if (offset) assign(*offset, position);
    return call.check("Date parsing failed");
}

}  // namespace

static void IntlDateFormatter___construct(Self& self, String* locale, int64_t date_style, int64_t time_style,
                                          const Value& zone, const Value& calendar, String* pattern) {
    open(self, locale, date_style, time_style, zone, calendar, pattern);
}

static Value IntlDateFormatter_create(Class&, String* locale, int64_t date_style, int64_t time_style, const Value& zone,
                                      const Value& calendar, String* pattern) {
    return create<Self>("IntlDateFormatter", [&](Self& self) {
        return open(self, locale, date_style, time_style, zone, calendar, pattern);
    });
}

static Value IntlDateFormatter_getDateType(Self& self) { return self.choices.date_style; }
static Value IntlDateFormatter_getTimeType(Self& self) { return self.choices.time_style; }
static Value IntlDateFormatter_getCalendar(Self& self) { return self.choices.calendar; }

static bool IntlDateFormatter_setCalendar(Self& self, const Value& calendar) {
    Call call(&self);
    return set_calendar(call, self, calendar, zone_of(call, self));
}

static Value IntlDateFormatter_getTimeZoneId(Self& self) {
    Call call(&self);
    return to_utf8(zone_of(call, self));
}

static bool IntlDateFormatter_setTimeZone(Self& self, const Value& zone) {
    Call call(&self);
    return set_calendar(call, self, self.choices.calendar, to_zone_id(zone));
}

static bool IntlDateFormatter_setPattern(Self& self, String& pattern) {
    Call call(&self);
    const Text text = call.utf16(pattern);
    if (!call.check("Error converting pattern to UTF-16")) return false;
    udat_applyPattern(self.format(), false, text.data(), length_of(text));
    return true;
}

static Value IntlDateFormatter_getPattern(Self& self) {
    Call call(&self);
    return call.text("Error getting formatter pattern", [&](UChar* out, int32_t room) {
        return udat_toPattern(self.format(), false, out, room, &call.status);
    });
}

static Value IntlDateFormatter_getLocale(Self& self, int64_t type) {
    Call call(&self);
    const char* locale = udat_getLocaleByType(self.format(), as_enum<ULocDataLocaleType>(type), &call.status);
    return call.result(Value::string(locale ? locale : ""), "Error getting locale");
}

static void IntlDateFormatter_setLenient(Self& self, bool lenient) {
    udat_setLenient(self.format(), static_cast<UBool>(lenient));
}
static bool IntlDateFormatter_isLenient(Self& self) { return udat_isLenient(self.format()); }

static Value IntlDateFormatter_format(Self& self, const Value& when) {
    Call call(&self);
    const std::optional<UDate> time =
        when.is_array() ? time_from_fields(call, self, when.as_array()) : to_milliseconds(call, when);
    if (!time) return false;
    return call.text("Date formatting failed", [&](UChar* out, int32_t room) {
        return udat_format(self.format(), *time, out, room, nullptr, &call.status);
    });
}

static Value IntlDateFormatter_formatObject(Class&, const Value& when, const Value& format, String* locale) {
    Call call;
    if (!when.is_object()) throw_argument_type_error(1, "must be of type object, {} given", value_name(when));
    if (!when.as_object().instance_of("DateTimeInterface"))
        return call.refuse("the passed object must be an instance of either IntlCalendar or DateTimeInterface");
    int64_t styles[] = {UDAT_DEFAULT, UDAT_DEFAULT};
    Str pattern;
    if (format.is_array()) {
        if (format.as_array().size() != 2) return call.refuse("bad format; if array, it must have two elements");
        for (int64_t* style = styles; const Value& given : format.as_array().values())
            *style++ = given.deref().is_int() ? to_int(given) : INT64_MAX;
    } else if (format.is_int()) {
        styles[0] = styles[1] = format.as_int();
    } else if (!format.is_null()) {
        pattern = to_string(format);
        if (pattern->is_empty()) return call.refuse("the format is empty");
    }
    // A time has no relative form.
    if (styles[1] >= UDAT_RELATIVE) styles[1] -= UDAT_RELATIVE;
    const auto formatter = make_native<Self>(builtin_class("IntlDateFormatter"));
    if (!open(*formatter, locale, styles[0], styles[1], when, Value(), pattern.get())) return false;
    return IntlDateFormatter_format(*formatter, when);
}

static Value IntlDateFormatter_parse(Self& self, String& input, Reference* offset) {
    Call call(&self);
    double seconds = 0;
    const bool is_parsed = parse_from(call, input, offset, [&](const Text& text, int32_t* position) {
        seconds = udat_parse(self.format(), text.data(), length_of(text), position, &call.status) / 1000;
    });
    if (!is_parsed) return false;
    return fits_int(seconds) ? Value(static_cast<int64_t>(seconds)) : Value(seconds);
}

static Value IntlDateFormatter_localtime(Self& self, String& input, Reference* offset) {
    Call call(&self);
    const Calendar calendar(ucal_clone(udat_getCalendar(self.format()), &call.status));
    const bool is_parsed = parse_from(call, input, offset, [&](const Text& text, int32_t* position) {
        ucal_clear(calendar.get());
        udat_parseCalendar(self.format(), calendar.get(), text.data(), length_of(text), position, &call.status);
    });
    if (!is_parsed) return false;
    Arr fields = Array::make(std::size(kTimeFields) + 1);
    for (const auto& [key, field, bias] : kTimeFields)
        fields->set_name(key, ucal_get(calendar.get(), field, &call.status) - bias);
    fields->set_name("tm_isdst", int{ucal_inDaylightTime(calendar.get(), &call.status)});
    return call.result(std::move(fields), "Date parsing - localtime failed");
}

static int64_t IntlDateFormatter_getErrorCode(Self& self) { return self.error.code; }
static Str IntlDateFormatter_getErrorMessage(Self& self) { return self.error.describe(); }

static void IntlDatePatternGenerator___construct(PatternGeneratorObject& self, String* locale) { open(self, locale); }

static Value IntlDatePatternGenerator_create(Class&, String* locale) {
    return create<PatternGeneratorObject>("IntlDatePatternGenerator",
                                          [&](PatternGeneratorObject& self) { return open(self, locale); });
}

static Value IntlDatePatternGenerator_getBestPattern(PatternGeneratorObject& self, String& skeleton) {
    Call call(&self);
    const Text text = call.utf16(skeleton);
    if (!call.check("Skeleton is not a valid UTF-8 string")) return false;
    return call.text("Error retrieving pattern", [&](UChar* out, int32_t room) {
        return udatpg_getBestPattern(self.generator(), text.data(), length_of(text), out, room, &call.status);
    });
}

}  // namespace tusk::ext
