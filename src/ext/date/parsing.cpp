// The functions that read a date without making an object.
#include "ext/date/objects.h"
#include "ext/date/parsing.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using date::ZoneKind;

void add_zone(Array& result, const date::ZoneText& text) {
    result.set_name("zone_type", static_cast<int>(text.kind));
    if (text.kind == ZoneKind{}) return;
    const date::Zone zone = text.zone.value_or(date::Zone::fixed(0));
    const Value name = Value::string(zone.name());
    if (zone.is_region()) {
        if (zone == date::Zone()) result.set_name("tz_abbr", name);
        return result.set_name("tz_id", name);
    }
    const date::ZoneState state = zone.at(0);
    result.set_name("zone", state.offset - (state.is_dst ? 3600 : 0));
    result.set_name("is_dst", state.is_dst);
    if (text.kind == ZoneKind::Abbreviation) result.set_name("tz_abbr", name);
}

Arr describe(const date::Interval& relative) {
    Arr result = Array::make(8);
    result->set_name("year", relative.years);
    result->set_name("month", relative.months);
    result->set_name("day", relative.days);
    result->set_name("hour", relative.hours);
    result->set_name("minute", relative.minutes);
    result->set_name("second", relative.seconds);
    if (relative.weekday) result->set_name("weekday", relative.weekday->day);
    if (relative.business_days) result->set_name("weekdays", *relative.business_days);
    if (relative.day_of_month == date::MonthAnchor::First) result->set_name("first_day_of_month", true);
    if (relative.day_of_month == date::MonthAnchor::Last) result->set_name("last_day_of_month", true);
    return result;
}

Arr describe(const date::ParsedDate& parsed) {
    Arr result = Array::make(16);
    const auto add = [&](std::string_view name, date::Field field) {
        result->set_name(name, field ? Value(*field) : Value(false));
    };
    add("year", parsed.year);
    add("month", parsed.month);
    add("day", parsed.day);
    add("hour", parsed.hour);
    add("minute", parsed.minute);
    add("second", parsed.second);
    result->set_name("fraction",
                     parsed.microsecond ? Value(static_cast<double>(*parsed.microsecond) / 1e6) : Value(false));
    add_diagnostics(*result, parsed);
    result->set_name("is_localtime", parsed.zone.has_value());
    if (parsed.zone) add_zone(*result, *parsed.zone);
    if (parsed.relative) result->set_name("relative", describe(*parsed.relative));
    return result;
}

}  // namespace

static Value php_strtotime(String& text, std::optional<int64_t> base) {
    const date::ParsedDate parsed = date::parse(text);
    if (!parsed.errors.empty()) return false;
    return parsed.resolve({base ? *base : date::Moment::now({}).timestamp, 0, date::default_zone()}).timestamp;
}

static Arr php_date_parse(String& text) { return describe(date::parse(text)); }

static Arr php_date_parse_from_format(String& format, String& text) {
    if (text.contains_nul()) throw_argument_value_error(2, "must not contain any null bytes");
    return describe(date::parse_with_format(format, text));
}

}  // namespace tusk::ext
