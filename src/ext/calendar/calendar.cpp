#include <climits>
#include <ctime>

#include "ext/calendar/calendar.stub.h"
#include "ext/calendar/systems.h"
#include "ext/date/calendar.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using namespace calendar;

constexpr int64_t kUnixEpoch = 2440588;
constexpr int64_t kSecondsInDay = 86400;

constexpr std::string_view kWeekdays[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};
constexpr std::string_view kRomanMonths[] = {"January", "February", "March",     "April",   "May",      "June",
                                             "July",    "August",   "September", "October", "November", "December"};
constexpr std::string_view kJewishMonths[] = {"Tishri", "Heshvan", "Kislev", "Tevet",  "Shevat", "Adar I", "Adar II",
                                              "Nisan",  "Iyyar",   "Sivan",  "Tammuz", "Av",     "Elul"};
constexpr std::string_view kFrenchMonths[] = {"Vendemiaire", "Brumaire",  "Frimaire", "Nivose",   "Pluviose",
                                              "Ventose",     "Germinal",  "Floreal",  "Prairial", "Messidor",
                                              "Thermidor",   "Fructidor", "Extra"};

struct System {
    std::string_view name;
    std::string_view symbol;
    int64_t (*to_day)(Date);
    Date (*from_day)(int64_t);
    std::span<const std::string_view> months;

    bool is_roman() const { return months.size() == 12; }
    Value month_name(Date date, bool abbreviates) const {
        if (date.month == 0) return String::empty();
        if (to_day == jewish_to_day && date.month == 7 && !is_jewish_leap_year(date.year)) return Value::string("Adar");
        const std::string_view full = months[static_cast<size_t>(date.month - 1)];
        return Value::string(abbreviates && is_roman() ? full.substr(0, 3) : full);
    }
};

/// In the order of the CAL_* constants.
enum SystemId : uint8_t { kGregorian, kJulian, kJewish, kFrench };

constexpr System kSystems[] = {
    {"Gregorian", "CAL_GREGORIAN", gregorian_to_day, gregorian_from_day, kRomanMonths},
    {"Julian", "CAL_JULIAN", julian_to_day, julian_from_day, kRomanMonths},
    {"Jewish", "CAL_JEWISH", jewish_to_day, jewish_from_day, kJewishMonths},
    {"French", "CAL_FRENCH", french_to_day, french_from_day, kFrenchMonths},
};

const System& require_system(int64_t id, uint32_t position) {
    if (id < 0 || id >= std::ssize(kSystems)) throw_argument_value_error(position, "must be a valid calendar ID");
    return kSystems[id];
}

void check_month_and_year(int64_t month, int64_t year, uint32_t year_position) {
    if (month < 1 || month >= INT_MAX) throw_argument_value_error(2, "must be between 1 and {}", INT_MAX - 1);
    if (year >= INT_MAX) throw_argument_value_error(year_position, "must be less than {}", INT_MAX - 1);
}

Str write(Date date) { return String::make(fmt::format("{}/{}/{}", date.month, date.day, date.year)); }
int64_t weekday_of(int64_t day) { return (date::floor_mod(day, 7) + 1) % 7; }

Arr describe(const System& system) {
    Arr full = Array::make();
    Arr abbreviated = Array::make();
    constexpr int64_t kJewishLeapYear = 3;
    for (int64_t month = 1; month <= std::ssize(system.months); ++month) {
        full->set(month, system.month_name({kJewishLeapYear, month}, false));
        abbreviated->set(month, system.month_name({kJewishLeapYear, month}, true));
    }
    Arr info = Array::make(5);
    info->set_name("months", std::move(full));
    info->set_name("abbrevmonths", std::move(abbreviated));
    info->set_name("maxdaysinmonth", system.is_roman() ? 31 : 30);
    info->set_name("calname", Value::string(system.name));
    info->set_name("calsymbol", Value::string(system.symbol));
    return info;
}

/// In the system's time zone, which PHP uses here in place of its own.
std::tm local_time(std::time_t time) {
    std::tm fields{};
    localtime_r(&time, &fields);
    return fields;
}

int64_t require_year(std::optional<int64_t> given) {
    constexpr int64_t kLastYear = INT64_MAX / 5 * 4;
    const int64_t year = given ? *given : local_time(std::time(nullptr)).tm_year + 1900;
    if (year < 1 || year > kLastYear) throw_argument_value_error(1, "must be between 1 and {}", kLastYear);
    return year;
}

/// Days from 21 March to Easter Sunday. `mode` is a CAL_EASTER_* constant.
int64_t days_to_easter(int64_t year, int64_t mode) {
    enum Mode : uint8_t { kBritish, kRoman, kAlwaysGregorian, kAlwaysJulian };
    const bool is_julian =
        mode == kAlwaysJulian || (mode != kAlwaysGregorian && year <= (mode == kRoman ? 1582 : 1752));
    const int64_t golden = year % 19 + 1;
    const int64_t correction = (year - 1600) / 100 - (year - 1600) / 400 - (year - 1400) / 100 * 8 / 25;
    int64_t full_moon = date::floor_mod(3 - 11 * golden + (is_julian ? -7 : correction), 30);
    if (full_moon == 29 || (full_moon == 28 && golden > 11)) --full_moon;
    const int64_t dominical = (year % 7 + year / 4 + (is_julian ? 5 : year / 400 - year / 100)) % 7;
    return full_moon + date::floor_mod(4 - full_moon - dominical, 7) + 1;
}

}  // namespace

static int64_t php_cal_days_in_month(int64_t id, int64_t month, int64_t year) {
    const System& system = require_system(id, 1);
    check_month_and_year(month, year, 3);
    const int64_t first = system.to_day({year, month, 1});
    if (first == 0) throw_value_error("Invalid date");
    int64_t next = system.to_day({year, month + 1, 1});
    if (next == 0) next = system.to_day({year == -1 ? 1 : year + 1, 1, 1});
    return (next == 0 && id == kFrench ? kEndOfFrench : next) - first;
}

static Arr php_cal_from_jd(int64_t day, int64_t id) {
    const System& system = require_system(id, 2);
    const Date date = system.from_day(day);
    const bool has_weekday = id != kJewish || date.year > 0;
    const std::string_view weekday = has_weekday ? kWeekdays[weekday_of(day)] : "";
    Arr fields = Array::make(9);
    fields->set_name("date", write(date));
    fields->set_name("month", date.month);
    fields->set_name("day", date.day);
    fields->set_name("year", date.year);
    fields->set_name("dow", has_weekday ? Value(weekday_of(day)) : Value());
    fields->set_name("abbrevdayname", Value::string(weekday.substr(0, 3)));
    fields->set_name("dayname", Value::string(weekday));
    fields->set_name("abbrevmonth", system.month_name(date, true));
    fields->set_name("monthname", system.month_name(date, false));
    return fields;
}

static Arr php_cal_info(int64_t id) {
    if (id != -1) return describe(require_system(id, 1));
    Arr all = Array::make();
    for (const System& system : kSystems) all->append(describe(system));
    return all;
}

static int64_t php_cal_to_jd(int64_t id, int64_t month, int64_t day, int64_t year) {
    const System& system = require_system(id, 1);
    check_month_and_year(month, year, 4);
    if (day < INT_MIN || day > INT_MAX) throw_argument_value_error(3, "must be between {} and {}", INT_MIN, INT_MAX);
    return system.to_day({year, month, day});
}

static int64_t php_easter_days(std::optional<int64_t> year, int64_t mode) {
    return days_to_easter(require_year(year), mode);
}

static int64_t php_easter_date(std::optional<int64_t> given, int64_t mode) {
    const int64_t year = require_year(given);
    if (year < 1970) throw_argument_value_error(1, "must be a year after 1970 (inclusive)");
    if (year > 2'000'000'000) throw_argument_value_error(1, "must be a year before 2.000.000.000 (inclusive)");
    std::tm midnight{};
    midnight.tm_year = static_cast<int>(year - 1900);
    midnight.tm_mon = 2;
    midnight.tm_mday = static_cast<int>(21 + days_to_easter(year, mode));
    midnight.tm_isdst = -1;
    return std::mktime(&midnight);
}

static int64_t php_frenchtojd(int64_t month, int64_t day, int64_t year) { return french_to_day({year, month, day}); }
static int64_t php_gregoriantojd(int64_t month, int64_t day, int64_t year) {
    return gregorian_to_day({year, month, day});
}
static int64_t php_juliantojd(int64_t month, int64_t day, int64_t year) { return julian_to_day({year, month, day}); }

static int64_t php_jewishtojd(int64_t month, int64_t day, int64_t year) {
    if (year < INT_MIN || year > INT_MAX) throw_argument_value_error(3, "must be between {} and {}", INT_MIN, INT_MAX);
    return jewish_to_day({year, month, day});
}

static Str php_jdtofrench(int64_t day) { return write(french_from_day(day)); }
static Str php_jdtogregorian(int64_t day) { return write(gregorian_from_day(day)); }
static Str php_jdtojulian(int64_t day) { return write(julian_from_day(day)); }

static Str php_jdtojewish(int64_t day, bool in_hebrew, int64_t flags) {
    const Date date = jewish_from_day(day);
    if (!in_hebrew) return write(date);
    if (date.year < 1 || date.year > 9999) throw_value_error("Year out of range (0-9999)");
    return String::make(write_in_hebrew(date, flags));
}

static Value php_jddayofweek(int64_t day, int64_t mode) {
    const std::string_view name = kWeekdays[weekday_of(day)];
    return mode == 1 || mode == 2 ? Value::string(mode == 1 ? name : name.substr(0, 3)) : Value(weekday_of(day));
}

static Str php_jdmonthname(int64_t day, int64_t mode) {
    // By the CAL_MONTH_* constants, of which the even ones abbreviate.
    constexpr SystemId kSystemOfMode[] = {kGregorian, kGregorian, kJulian, kJulian, kJewish, kFrench};
    if (mode < 0 || mode >= std::ssize(kSystemOfMode)) mode = 0;
    const System& system = kSystems[kSystemOfMode[mode]];
    return system.month_name(system.from_day(day), mode % 2 == 0).as_string();
}

static int64_t php_jdtounix(int64_t day) {
    constexpr int64_t kLastDay = kUnixEpoch + INT64_MAX / kSecondsInDay;
    if (day < kUnixEpoch || day > kLastDay) throw_value_error("jday must be between {} and {}", kUnixEpoch, kLastDay);
    return (day - kUnixEpoch) * kSecondsInDay;
}

static Value php_unixtojd(std::optional<int64_t> timestamp) {
    if (timestamp && *timestamp < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
    const std::time_t time = timestamp ? *timestamp : std::time(nullptr);
    std::tm fields{};
    if (!localtime_r(&time, &fields)) return false;
    return gregorian_to_day({int64_t{fields.tm_year} + 1900, fields.tm_mon + 1, fields.tm_mday});
}

}  // namespace tusk::ext
