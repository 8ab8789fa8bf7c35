#include "ext/date/parsed.h"

namespace tusk::ext::date {

void ParsedDate::check_ranges(size_t position, bool checks_date) {
    if (hour && (*hour > 23 || minute > 59 || second > 59)) {
        warnings.push_back({position, '\0', "The parsed time was invalid"});
    }
    if (checks_date && !is_valid_date(year.value_or(2000), month.value_or(0), day.value_or(0))) {
        warnings.push_back({position, '\0', "The parsed date was invalid"});
    }
}

Moment ParsedDate::fill(const Moment& base, const Zone& target, bool is_fresh) const {
    const ZoneState state = base.state();
    Civil now = Civil::at(base.timestamp, state.offset);
    if (is_fresh && !hour) now.set_time_of_day(0);
    const Civil wall{year.value_or(now.year), month.value_or(now.month),   day.value_or(now.day),
                     hour.value_or(now.hour), minute.value_or(now.minute), second.value_or(now.second)};
    Moment moment{0, microsecond.value_or(base.microsecond), target};

    settle(moment, wall, relative.value_or(Interval()), is_fresh ? std::optional<bool>() : state.is_dst);
    return moment;
}

Moment ParsedDate::resolve(const Moment& base) const {
    Moment start = base;
    if (year || month || day || hour || minute || second) start.microsecond = 0;
    return fill(start, zone && zone->zone ? *zone->zone : base.zone, has_date);
}

Moment ParsedDate::modify(const Moment& base) const {
    return fill(base, is_timestamp ? Zone::fixed(0) : base.zone, false);
}

}  // namespace tusk::ext::date
