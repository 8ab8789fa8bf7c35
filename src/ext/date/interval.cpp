#include "ext/date/interval.h"

#include <fmt/core.h>

#include "runtime/string_builder.h"

namespace tusk::ext::date {
namespace {

int64_t days_to_weekday(int64_t today, const WeekdayMove& move, bool backwards) {
    if (move.rule == WeekdayMove::Rule::SameWeek) return (move.day == 0 ? 7 : move.day) - (today == 0 ? 7 : today);
    if (move.day < 0) return -move.day - today - 7;
    const int64_t ahead = floor_mod(move.day - today, 7);
    return ahead == 0 && move.rule == WeekdayMove::Rule::AfterToday && !backwards ? 7 : ahead;
}

int64_t add_business_days(int64_t day, int64_t count) {
    int64_t since_monday = (weekday_of(day) + 6) % 7;
    const int64_t monday = plus(day, -since_monday);
    // A weekend counts as the Friday before it going forward, and else as the Monday after it.
    if (since_monday >= 5) since_monday = count > 0 ? 4 : 5;
    const int64_t target = plus(since_monday, count);
    return plus(plus(monday, floor_div(target, 5), 7), floor_mod(target, 5));
}

void move_to_anchor(Civil& wall, MonthAnchor anchor) {
    if (anchor == MonthAnchor::None) return;
    wall.day = anchor == MonthAnchor::First ? 1 : 0;
    wall.month = plus(wall.month, anchor == MonthAnchor::Last);
}

void move_date(Civil& wall, const Interval& relative) {
    int64_t months = relative.months;
    if (relative.weekday_of_month != MonthAnchor::None) {
        wall.day = 1;
        wall.month = plus(plus(wall.month, std::exchange(months, 0)), relative.weekday_of_month == MonthAnchor::Last);
    }
    move_to_anchor(wall, relative.day_of_month);
    wall.normalize();
    if (relative.weekday) {
        wall.set_days(plus(wall.days(), days_to_weekday(wall.weekday(), *relative.weekday, relative.days < 0)));
    }
    wall.year = plus(wall.year, relative.years);
    wall.month = plus(wall.month, months);
    wall.day = plus(wall.day, relative.days);
    move_to_anchor(wall, relative.day_of_month);
    if (relative.business_days) wall.set_days(add_business_days(wall.days(), *relative.business_days));
}

bool moves_date(const Interval& interval) {
    return interval.years || interval.months || interval.days || interval.is_special() ||
           interval.day_of_month != MonthAnchor::None;
}

int64_t time_part(const Interval& interval) { return to_seconds(interval.hours, interval.minutes, interval.seconds); }

void shift(Moment& moment, const Interval& interval) {
    if (interval.is_elapsed && !moves_date(interval)) return moment.advance(time_part(interval), interval.microseconds);
    settle(moment, moment.wall(), interval, moment.state().is_dst);
}

/// The calendar's distance from `early` to `late`, plus `extra_seconds`.
Interval between(const Civil& early, const Civil& late, int64_t extra_seconds, int64_t microseconds, bool inverted) {
    Interval span;
    span.invert = inverted;
    span.microseconds = floor_mod(microseconds, kMicrosPerSecond);
    const int64_t seconds =
        late.time_of_day() - early.time_of_day() + extra_seconds + floor_div(microseconds, kMicrosPerSecond);
    const Civil clock = Civil::at(seconds);
    span.hours = clock.hour;
    span.minutes = clock.minute;
    span.seconds = clock.second;
    span.days = late.day - early.day + floor_div(seconds, kSecondsPerDay);
    int64_t months = (late.year - early.year) * 12 + late.month - early.month;
    // Missing days are borrowed from the months next to the target date.
    for (int64_t month = inverted ? early.month : late.month - 1; span.days < 0; month += inverted ? 1 : -1) {
        const int64_t year = inverted ? early.year : late.year;
        span.days += epoch_day(year, month + 1, 1) - epoch_day(year, month, 1);
        --months;
    }
    span.years = floor_div(months, 12);
    span.months = floor_mod(months, 12);
    return span;
}

/// Within a region, whole days follow the wall clock, and the rest is elapsed time.
void correct_for_transition(Interval& span, const Moment& early, const Moment& late) {
    const ZoneState before = early.state();
    const ZoneState after = late.state();
    const int64_t change = after.offset - before.offset;
    const int64_t elapsed = plus(late.timestamp, early.timestamp, -1);
    const int64_t on_wall = plus(elapsed, change);
    bool in_remainder = false;
    if (before.is_dst && !after.is_dst) {
        in_remainder = on_wall < kSecondsPerDay;
    } else if (!before.is_dst && after.is_dst) {
        const int64_t transition = late.zone.last_transition(late.timestamp).value_or(early.timestamp);
        const int64_t next_day = plus(early.timestamp, kSecondsPerDay);
        const bool lands_in_gap = next_day > transition && next_day <= transition + change;
        in_remainder = !lands_in_gap && on_wall % kSecondsPerDay > plus(late.timestamp, transition, -1);
    } else if (elapsed >= kSecondsPerDay) {
        // Just before the clocks go back, the wall clock's full day is not yet over. PHP sees this only in the west.
        const std::optional<int64_t> next = late.zone.next_transition(late.timestamp);
        if (next && after.offset < 0 && late.timestamp >= *next - (before.offset - late.zone.at(*next).offset)) {
            --span.days;
            span.hours = 24;
        }
    }
    if (in_remainder) {
        span.hours -= change / 3600;
        span.minutes -= change % 3600 / 60;
    }
}

}  // namespace

void Interval::negate_amounts() {
    for (int64_t* amount : {&years, &months, &days, &hours, &minutes, &seconds, &microseconds}) {
        *amount = negated(*amount);
    }
}

void settle(Moment& moment, Civil wall, const Interval& relative, std::optional<bool> prefer_dst) {
    if (moves_date(relative)) move_date(wall, relative);
    if (!relative.is_elapsed) wall.second = plus(wall.second, time_part(relative));
    moment.timestamp = moment.zone.resolve(wall, prefer_dst);
    moment.advance(relative.is_elapsed ? time_part(relative) : 0, relative.microseconds);
}

void add(Moment& moment, const Interval& interval) {
    Interval step = interval;
    if (step.invert && !step.is_special()) step.negate_amounts();
    shift(moment, step);
}

void subtract(Moment& moment, const Interval& interval) {
    Interval step = interval;
    step.day_of_month = MonthAnchor::None;
    if (!step.invert) step.negate_amounts();
    shift(moment, step);
}

Interval difference(const Moment& from, const Moment& to) {
    const bool inverted = to < from;
    const Moment& early = inverted ? to : from;
    const Moment& late = inverted ? from : to;
    const Civil start = early.wall();
    const Civil end = late.wall();
    const int64_t microseconds = late.microsecond - early.microsecond;
    const bool in_one_region = early.zone.is_region() && early.zone == late.zone;
    const int64_t change = late.state().offset - early.state().offset;
    const bool follows_wall = in_one_region && end.seconds() >= start.seconds();

    Interval span = between(start, end, follows_wall ? 0 : -change, microseconds, inverted);
    if (follows_wall) correct_for_transition(span, early, late);
    if (in_one_region || (!early.zone.is_region() && !late.zone.is_region() && change == 0)) {
        const bool is_partial = (end.time_of_day() - start.time_of_day()) * kMicrosPerSecond + microseconds < 0 &&
                                end.days() > start.days();
        span.total_days = std::abs(end.days() - start.days()) - is_partial;
    } else {
        span.total_days = std::abs(plus(late.timestamp, early.timestamp, -1) / kSecondsPerDay);
    }
    return span;
}

Str format(std::string_view pattern, const Interval& interval) {
    StringBuilder out;
    for (size_t i = 0; i < pattern.size(); ++i) {
        if (pattern[i] != '%') {
            out.append(pattern[i]);
            continue;
        }
        if (++i == pattern.size()) break;
        const char letter = pattern[i];
        const auto number = [&](int64_t value, int width = 2) {
            letter < 'a' ? out.append(fmt::format("{:0{}}", value, width)) : out.append_int(value);
        };
        // clang-format off
        switch (letter) {
            case 'Y': case 'y': number(static_cast<int32_t>(interval.years)); break;
            case 'M': case 'm': number(static_cast<int32_t>(interval.months)); break;
            case 'D': case 'd': number(static_cast<int32_t>(interval.days)); break;
            case 'H': case 'h': number(static_cast<int32_t>(interval.hours)); break;
            case 'I': case 'i': number(static_cast<int32_t>(interval.minutes)); break;
            case 'S': case 's': number(interval.seconds); break;
            case 'F': case 'f': number(interval.microseconds, 6); break;
            case 'a': interval.total_days ? number(*interval.total_days) : out.append("(unknown)"); break;
            case 'r': out.append(interval.invert ? "-" : ""); break;
            case 'R': out.append(interval.invert ? '-' : '+'); break;
            case '%': out.append('%'); break;
            default: out.append(pattern.substr(i - 1, 2));
        }
        // clang-format on
    }
    return out.finish();
}

}  // namespace tusk::ext::date
