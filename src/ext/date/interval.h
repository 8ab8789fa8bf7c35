// Spans of time, and arithmetic with them.
#pragma once

#include "ext/date/moment.h"

namespace tusk::ext::date {

/// A move to a day of the week.
struct WeekdayMove {
    enum class Rule : uint8_t { AfterToday, FromToday, SameWeek };

    /// Sunday is 0. "ago" makes it negative, and then Sunday is -7.
    int64_t day = 0;
    Rule rule = Rule::AfterToday;
};

/// Where in the month a relative date starts or ends.
enum class MonthAnchor : uint8_t { None, First, Last };

/// A DateInterval, or the relative part of a date such as "last day of next month".
struct Interval {
    int64_t years = 0;
    int64_t months = 0;
    int64_t days = 0;
    int64_t hours = 0;
    int64_t minutes = 0;
    int64_t seconds = 0;
    int64_t microseconds = 0;
    int64_t invert = 0;
    /// Known for the difference of two dates.
    std::optional<int64_t> total_days;
    /// Whether the time part is elapsed time, as in an ISO 8601 duration, or else moves the wall clock.
    bool is_elapsed = false;

    std::optional<WeekdayMove> weekday;
    /// "3 weekdays"
    std::optional<int64_t> business_days;
    /// "first day of"
    MonthAnchor day_of_month = MonthAnchor::None;
    /// "second Monday of": the end of the month from which `weekday` and `days` count.
    MonthAnchor weekday_of_month = MonthAnchor::None;

    /// Whether it is more than amounts of units, and so has no opposite.
    bool is_special() const { return weekday || business_days; }
    void negate_amounts();
};

/// Sets `moment` to the wall-clock time moved by `relative`.
void settle(Moment& moment, Civil wall, const Interval& relative, std::optional<bool> prefer_dst);
void add(Moment& moment, const Interval& interval);
void subtract(Moment& moment, const Interval& interval);
Interval difference(const Moment& from, const Moment& to);

/// As `DateInterval::format` does it.
Str format(std::string_view pattern, const Interval& interval);

/// The parts of an ISO 8601 interval such as "R4/2012-07-01T00:00:00Z/P7D".
struct IsoInterval {
    std::optional<Moment> start;
    std::optional<Moment> end;
    std::optional<Interval> duration;
    int64_t recurrences = 0;
};

std::optional<IsoInterval> parse_iso_interval(std::string_view text);

}  // namespace tusk::ext::date
