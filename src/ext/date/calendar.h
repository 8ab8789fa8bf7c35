// The proleptic Gregorian calendar over 64-bit years. PHP lets absurd fields wrap around, so sums here wrap too.
#pragma once

#include <cstdint>
#include <string_view>

namespace tusk::ext::date {

constexpr int64_t kSecondsPerDay = 86400;
constexpr int64_t kMicrosPerSecond = 1000000;

constexpr std::string_view kMonthNames[] = {"January", "February", "March",     "April",   "May",      "June",
                                            "July",    "August",   "September", "October", "November", "December"};
constexpr std::string_view kDayNames[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

/// `base + count * unit`, wrapping around.
constexpr int64_t plus(int64_t base, int64_t count, int64_t unit = 1) {
    return static_cast<int64_t>(static_cast<uint64_t>(base) +
                                static_cast<uint64_t>(count) * static_cast<uint64_t>(unit));
}
constexpr int64_t negated(int64_t number) { return plus(0, number, -1); }
constexpr int64_t floor_div(int64_t number, int64_t divisor) { return number / divisor - (number % divisor < 0); }
constexpr int64_t floor_mod(int64_t number, int64_t divisor) { return (number % divisor + divisor) % divisor; }

constexpr bool is_leap_year(int64_t year) { return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0); }
constexpr int64_t days_in_month(int64_t year, int64_t month) {
    return month == 2 ? 28 + is_leap_year(year) : 30 + ((month + month / 8) & 1);
}
constexpr bool is_valid_date(int64_t year, int64_t month, int64_t day) {
    return month >= 1 && month <= 12 && day >= 1 && day <= days_in_month(year, month);
}
constexpr int64_t to_seconds(int64_t hours, int64_t minutes, int64_t seconds) {
    return plus(plus(seconds, minutes, 60), hours, 3600);
}

/// Days since 1970-01-01. A month or day out of range carries over.
int64_t epoch_day(int64_t year, int64_t month, int64_t day);
/// Sunday is 0.
constexpr int64_t weekday_of(int64_t epoch_day) { return (floor_mod(epoch_day, 7) + 4) % 7; }
/// The epoch day of an ISO 8601 week date, in which Monday is 1.
int64_t iso_week_day(int64_t year, int64_t week, int64_t day);

struct IsoWeek {
    int64_t year;
    int64_t week;
};

/// What a wall clock and a calendar show. Fields may be out of range until `normalize`.
struct Civil {
    int64_t year = 1970;
    int64_t month = 1;
    int64_t day = 1;
    int64_t hour = 0;
    int64_t minute = 0;
    int64_t second = 0;

    static Civil at(int64_t timestamp, int64_t offset = 0);

    int64_t days() const { return epoch_day(year, month, day); }
    int64_t time_of_day() const { return to_seconds(hour, minute, second); }
    /// The timestamp that it would be in UTC.
    int64_t seconds() const { return plus(time_of_day(), days(), kSecondsPerDay); }
    int64_t weekday() const { return weekday_of(days()); }
    /// From 0.
    int64_t day_of_year() const { return days() - epoch_day(year, 1, 1); }
    IsoWeek iso_week() const;

    void set_days(int64_t epoch_day);
    void set_time_of_day(int64_t seconds);
    void normalize();
};

}  // namespace tusk::ext::date
