// The functions on plain timestamps.
#include <ctime>

#include "ext/date/moment.h"
#include "ext/date/timestamps.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using date::Civil;
using date::Moment;
using date::Zone;
using MaybeInt = std::optional<int64_t>;

Moment moment_at(MaybeInt timestamp, const Zone& zone) { return {timestamp ? *timestamp : php_time(), 0, zone}; }

/// UTC as the `gm` functions name it.
Zone greenwich() { return Zone::abbreviated({0, false, "GMT"}); }

Value make_time(const Zone& zone, int64_t hour, MaybeInt minute, MaybeInt second, MaybeInt month, MaybeInt day,
                MaybeInt year) {
    const Civil now = moment_at({}, zone).wall();
    if (year && *year >= 0 && *year <= 100) *year += *year < 70 ? 2000 : 1900;
    return zone.resolve({year.value_or(now.year), month.value_or(now.month), day.value_or(now.day), hour,
                         minute.value_or(now.minute), second.value_or(now.second)});
}

Value format_in_locale(const String& pattern, const Moment& moment) {
    if (pattern.is_empty()) return false;
    const Civil wall = moment.wall();
    const date::ZoneState state = moment.state();
    const auto narrow = [](int64_t field) { return static_cast<int>(field); };
    const tm fields{narrow(wall.second),    narrow(wall.minute),        narrow(wall.hour),
                    narrow(wall.day),       narrow(wall.month - 1),     narrow(wall.year - 1900),
                    narrow(wall.weekday()), narrow(wall.day_of_year()), state.is_dst,
                    state.offset,           state.abbreviation};
    char text[8192];
    const size_t size = strftime(text, sizeof text, pattern.c_str(), &fields);
    return size ? Value::string({text, size}) : Value(false);
}

}  // namespace

static int64_t php_time() { return Moment::now({}).timestamp; }

static Str php_date(String& format, MaybeInt timestamp) {
    return date::format(format, moment_at(timestamp, date::default_zone()));
}

static Str php_gmdate(String& format, MaybeInt timestamp) {
    // Here the abbreviation of UTC is "GMT".
    std::string pattern;
    for (size_t i = 0; i < format.size(); ++i) {
        const size_t length = format[i] == '\\' ? 2 : 1;
        pattern += format[i] == 'T' ? R"(\G\M\T)" : format.view().substr(i, length);
        i += length - 1;
    }
    return date::format(pattern, moment_at(timestamp, {}));
}

static Value php_idate(String& format, MaybeInt timestamp) {
    if (format.size() != 1) {
        function_warning("idate format is one char");
        return false;
    }
    if (std::string_view("BdjhgHGiILmnNstUwWyYzZo").find(format[0]) == std::string_view::npos) {
        function_warning("Unrecognized date format token");
        return false;
    }
    return static_cast<int32_t>(to_int(php_date(format, timestamp)));
}

static Value php_mktime(int64_t hour, MaybeInt minute, MaybeInt second, MaybeInt month, MaybeInt day, MaybeInt year) {
    return make_time(date::default_zone(), hour, minute, second, month, day, year);
}

static Value php_gmmktime(int64_t hour, MaybeInt minute, MaybeInt second, MaybeInt month, MaybeInt day, MaybeInt year) {
    return make_time({}, hour, minute, second, month, day, year);
}

static bool php_checkdate(int64_t month, int64_t day, int64_t year) {
    return year >= 1 && year <= 32767 && date::is_valid_date(year, month, day);
}

static Value php_strftime(String& format, MaybeInt timestamp) {
    return format_in_locale(format, moment_at(timestamp, date::default_zone()));
}

static Value php_gmstrftime(String& format, MaybeInt timestamp) {
    return format_in_locale(format, moment_at(timestamp, greenwich()));
}

static Arr php_localtime(MaybeInt timestamp, bool associative) {
    const Moment moment = moment_at(timestamp, date::default_zone());
    const Civil wall = moment.wall();
    const std::pair<std::string_view, int64_t> fields[] = {
        {"tm_sec", wall.second},     {"tm_min", wall.minute},         {"tm_hour", wall.hour},
        {"tm_mday", wall.day},       {"tm_mon", wall.month - 1},      {"tm_year", wall.year - 1900},
        {"tm_wday", wall.weekday()}, {"tm_yday", wall.day_of_year()}, {"tm_isdst", moment.state().is_dst}};
    Arr result = Array::make(std::size(fields));
    for (const auto& [name, value] : fields) {
        if (associative) {
            result->set_name(name, value);
        } else {
            result->append(value);
        }
    }
    return result;
}

static Arr php_getdate(MaybeInt timestamp) {
    const Moment moment = moment_at(timestamp, date::default_zone());
    const Civil wall = moment.wall();
    Arr result = Array::make(11);
    result->set_name("seconds", wall.second);
    result->set_name("minutes", wall.minute);
    result->set_name("hours", wall.hour);
    result->set_name("mday", wall.day);
    result->set_name("wday", wall.weekday());
    result->set_name("mon", wall.month);
    result->set_name("year", wall.year);
    result->set_name("yday", wall.day_of_year());
    result->set_name("weekday", Value::string(date::kDayNames[wall.weekday()]));
    result->set_name("month", Value::string(date::kMonthNames[wall.month - 1]));
    result->append(moment.timestamp);
    return result;
}

static bool php_date_default_timezone_set(String& name) {
    const std::optional<Zone> zone = Zone::find(name);
    if (zone) {
        date::set_default_zone(*zone);
    } else {
        function_notice("Timezone ID '{}' is invalid", name);
    }
    return zone.has_value();
}

static Str php_date_default_timezone_get() { return String::make(date::default_zone().name()); }

}  // namespace tusk::ext
