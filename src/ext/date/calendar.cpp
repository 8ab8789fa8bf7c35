#include "ext/date/calendar.h"

namespace tusk::ext::date {
namespace {

// Years are counted from March, which puts the leap day last, in eras of 400 years.
constexpr int64_t kDaysPerEra = 146097;
constexpr int64_t kDaysBeforeEpoch = 719468;

}  // namespace

int64_t epoch_day(int64_t year, int64_t month, int64_t day) {
    const int64_t months = plus(month, -3);
    year = plus(year, floor_div(months, 12));
    const int64_t year_of_era = floor_mod(year, 400);
    const int64_t day_of_era =
        year_of_era * 365 + year_of_era / 4 - year_of_era / 100 + (153 * floor_mod(months, 12) + 2) / 5;
    return plus(plus(day, day_of_era - kDaysBeforeEpoch - 1), floor_div(year, 400), kDaysPerEra);
}

int64_t iso_week_day(int64_t year, int64_t week, int64_t day) {
    const int64_t fourth = epoch_day(year, 1, 4);
    const int64_t first_monday = plus(fourth, -((weekday_of(fourth) + 6) % 7));
    return plus(plus(plus(first_monday, -8), week, 7), day);
}

Civil Civil::at(int64_t timestamp, int64_t offset) {
    const int64_t seconds = floor_mod(timestamp, kSecondsPerDay) + offset;
    Civil civil;
    civil.set_days(floor_div(timestamp, kSecondsPerDay) + floor_div(seconds, kSecondsPerDay));
    civil.set_time_of_day(floor_mod(seconds, kSecondsPerDay));
    return civil;
}

IsoWeek Civil::iso_week() const {
    Civil thursday;
    thursday.set_days(days() + 3 - (weekday() + 6) % 7);
    return {thursday.year, thursday.day_of_year() / 7 + 1};
}

void Civil::set_days(int64_t epoch_day) {
    const int64_t shifted = plus(epoch_day, kDaysBeforeEpoch);
    const int64_t day_of_era = floor_mod(shifted, kDaysPerEra);
    const int64_t year_of_era = (day_of_era - day_of_era / 1460 + day_of_era / 36524 - day_of_era / 146096) / 365;
    const int64_t since_march = day_of_era - (365 * year_of_era + year_of_era / 4 - year_of_era / 100);
    const int64_t months = (5 * since_march + 2) / 153;
    day = since_march - (153 * months + 2) / 5 + 1;
    month = (months + 2) % 12 + 1;
    year = year_of_era + floor_div(shifted, kDaysPerEra) * 400 + (month <= 2);
}

void Civil::set_time_of_day(int64_t seconds) {
    hour = seconds / 3600;
    minute = seconds / 60 % 60;
    second = seconds % 60;
}

void Civil::normalize() {
    const int64_t seconds = time_of_day();
    set_days(plus(days(), floor_div(seconds, kSecondsPerDay)));
    set_time_of_day(floor_mod(seconds, kSecondsPerDay));
}

}  // namespace tusk::ext::date
