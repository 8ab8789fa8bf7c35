// Calendars, related to each other by Julian day numbers. Day 0, and the date 0/0/0, stand for what is out of range.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tusk::ext::calendar {

struct Date {
    /// There is no year 0.
    int64_t year = 0;
    int64_t month = 0;
    int64_t day = 0;
};

int64_t gregorian_to_day(Date date);
Date gregorian_from_day(int64_t day);
int64_t julian_to_day(Date date);
Date julian_from_day(int64_t day);
int64_t french_to_day(Date date);
Date french_from_day(int64_t day);
/// The day after the French republican calendar's last.
inline constexpr int64_t kEndOfFrench = 2380953;

/// Months count from Tishri. Adar is month 7, and month 6, Adar I, exists only in a leap year.
int64_t jewish_to_day(Date date);
Date jewish_from_day(int64_t day);
bool is_jewish_leap_year(int64_t year);
/// In ISO 8859-8, as the CAL_JEWISH_* flags say. The year must be between 1 and 9999.
std::string write_in_hebrew(Date date, int64_t flags);

}  // namespace tusk::ext::calendar
