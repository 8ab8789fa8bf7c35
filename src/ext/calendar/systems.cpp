#include "ext/calendar/systems.h"

#include <climits>

#include "ext/date/calendar.h"

namespace tusk::ext::calendar {
namespace {

// Both Roman calendars count here from March of the year -4800, so that a leap day ends its year.
constexpr int64_t kGregorianEpoch = -32044;
constexpr int64_t kJulianEpoch = -32082;

int64_t roman_to_day(Date date, bool is_gregorian) {
    if (date.year == 0 || date.year < -4714 || date.year > INT_MAX || date.month < 1 || date.month > 12 ||
        date.day < 1 || date.day > 31)
        return 0;
    const int64_t years = date.year + (date.year < 0) + 4800 - (date.month < 3);
    const int64_t months = (date.month + 9) % 12;
    const int64_t day = years * 365 + years / 4 + (153 * months + 2) / 5 + date.day - 1 +
                        (is_gregorian ? kGregorianEpoch - years / 100 + years / 400 : kJulianEpoch);
    return day > 0 ? day : 0;
}

/// `days` after March of the year `years` - 4800, with a leap year every fourth.
Date roman_after(int64_t years, int64_t days) {
    const int64_t more_years = (4 * days + 3) / 1461;
    days -= 1461 * more_years / 4;
    const int64_t months = (5 * days + 2) / 153;
    const int64_t year = years + more_years - 4800 + months / 10;
    if (year > INT_MAX) return {};
    return {year - (year <= 0), (months + 2) % 12 + 1, days - (153 * months + 2) / 5 + 1};
}

bool is_roman_day(int64_t day) { return day > 0 && day < int64_t{INT_MAX} * 366; }

constexpr int64_t kFrenchEpoch = 2375474;
constexpr int64_t kFirstJewishDay = 347998;
constexpr int64_t kLastJewishDay = 324542846;

/// Days from the epoch to the new moon of Tishri, put off where that falls on a Sunday, Wednesday or Friday.
int64_t days_to_new_moon(int64_t year) {
    const int64_t months = date::floor_div(235 * year - 234, 19);
    const int64_t days = 29 * months + date::floor_div(12084 + 13753 * months, 25920);
    return days + (date::floor_mod(3 * (days + 1), 7) < 3);
}

/// With the delays that keep each year's length allowed.
int64_t jewish_new_year(int64_t year) {
    const int64_t days = days_to_new_moon(year);
    return kFirstJewishDay + days +
           (days_to_new_moon(year + 1) - days == 356 ? 2 : days - days_to_new_moon(year - 1) == 382);
}

int64_t jewish_month_length(int64_t year, int64_t month) {
    if (month == 6) return is_jewish_leap_year(year) ? 30 : 0;
    if (month != 2 && month != 3) return 29 + (month < 6 ? month % 2 : 1 - month % 2);
    const int64_t kind = (jewish_new_year(year + 1) - jewish_new_year(year)) % 10;
    return month == 2 ? 29 + (kind == 5) : 30 - (kind == 3);
}

enum HebrewFlag : uint8_t { kThousandsGeresh = 2, kThousandsWord = 4, kGershayim = 8 };

std::string hebrew_number(int64_t number, int64_t flags) {
    // For 1 to 9, 10 to 90, and 100 to 400.
    constexpr char kLetters[] =
        " \xe0\xe1\xe2\xe3\xe4\xe5\xe6\xe7\xe8\xe9\xeb\xec\xee\xf0\xf1\xf2\xf4\xf6\xf7\xf8\xf9\xfa";
    std::string thousands;
    if (number >= 1000) {
        thousands += kLetters[number / 1000];
        if (flags & kThousandsGeresh) thousands += '\'';
        if (flags & kThousandsWord) thousands += " \xe0\xec\xf4\xe9\xed ";
    }
    number %= 1000;
    std::string letters(static_cast<size_t>(number / 400), kLetters[22]);
    if (number % 400 >= 100) letters += kLetters[18 + number % 400 / 100];
    number %= 100;
    // Written the usual way, 15 and 16 would spell names of God.
    const bool avoids_ten = number == 15 || number == 16;
    if (number >= 10) letters += kLetters[avoids_ten ? 9 : 9 + number / 10];
    if (number % 10 > 0) letters += kLetters[number % 10 + avoids_ten];
    if ((flags & kGershayim) && letters.size() == 1) return thousands + letters + '\'';
    if ((flags & kGershayim) && !letters.empty()) letters.insert(letters.size() - 1, "\"");
    return thousands + letters;
}

}  // namespace

int64_t gregorian_to_day(Date date) { return roman_to_day(date, true); }
int64_t julian_to_day(Date date) { return roman_to_day(date, false); }

Date gregorian_from_day(int64_t day) {
    if (!is_roman_day(day)) return {};
    const int64_t days = day - kGregorianEpoch;
    const int64_t centuries = (4 * days + 3) / 146097;
    return roman_after(100 * centuries, days - 146097 * centuries / 4);
}

Date julian_from_day(int64_t day) { return is_roman_day(day) ? roman_after(0, day - kJulianEpoch) : Date(); }

int64_t french_to_day(Date date) {
    if (date.year < 1 || date.year > 14 || date.month < 1 || date.month > 13 || date.day < 1 || date.day > 30) return 0;
    return kFrenchEpoch + date.year * 1461 / 4 + (date.month - 1) * 30 + date.day;
}

Date french_from_day(int64_t day) {
    if (day < french_to_day({1, 1, 1}) || day >= kEndOfFrench) return {};
    const int64_t quarters = (day - kFrenchEpoch) * 4 - 1;
    const int64_t in_year = quarters % 1461 / 4;
    return {quarters / 1461, in_year / 30 + 1, in_year % 30 + 1};
}

bool is_jewish_leap_year(int64_t year) { return (7 * year + 1) % 19 < 7; }

int64_t jewish_to_day(Date date) {
    if (date.year < 1 || date.year >= INT_MAX - 1 || date.month < 1 || date.month > 13 || date.day < 1 || date.day > 30)
        return 0;
    int64_t day = jewish_new_year(date.year) + date.day - 1;
    for (int64_t month = 1; month < date.month; ++month) day += jewish_month_length(date.year, month);
    return day;
}

Date jewish_from_day(int64_t day) {
    if (day < kFirstJewishDay || day > kLastJewishDay) return {};
    // The mean year has 35975351/98496 days.
    Date date{(day - kFirstJewishDay) * 98496 / 35975351 + 2, 1, 0};
    while (jewish_new_year(date.year) > day) --date.year;
    date.day = day - jewish_new_year(date.year) + 1;
    while (date.day > jewish_month_length(date.year, date.month))
        date.day -= jewish_month_length(date.year, date.month++);
    return date;
}

std::string write_in_hebrew(Date date, int64_t flags) {
    constexpr const char* kMonths[] = {"\xfa\xf9\xf8\xe9", "\xe7\xf9\xe5\xef",   "\xeb\xf1\xec\xe5", "\xe8\xe1\xfa",
                                       "\xf9\xe1\xe8",     "\xe0\xe3\xf8 \xe0'", "\xe0\xe3\xf8",     "\xf0\xe9\xf1\xef",
                                       "\xe0\xe9\xe9\xf8", "\xf1\xe9\xe5\xef",   "\xfa\xee\xe5\xe6", "\xe0\xe1",
                                       "\xe0\xec\xe5\xec"};
    const char* second_adar = date.month == 7 && is_jewish_leap_year(date.year) ? " \xe1'" : "";
    return hebrew_number(date.day, flags) + ' ' + kMonths[date.month - 1] + second_adar + ' ' +
           hebrew_number(date.year, flags);
}

}  // namespace tusk::ext::calendar
