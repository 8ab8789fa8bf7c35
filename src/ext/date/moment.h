#pragma once

#include <compare>

#include "ext/date/zone.h"
#include "runtime/string.h"

namespace tusk::ext::date {

/// An instant, and the zone in which it is shown.
struct Moment {
    int64_t timestamp = 0;
    int64_t microsecond = 0;
    Zone zone;

    static Moment now(const Zone& zone);

    ZoneState state() const { return zone.at(timestamp); }
    Civil wall() const { return Civil::at(timestamp, state().offset); }
    void set_wall(const Civil& civil) { timestamp = zone.resolve(civil, state().is_dst); }
    /// Moves by elapsed time.
    void advance(int64_t seconds, int64_t microseconds) {
        microseconds = plus(microsecond, microseconds);
        timestamp = plus(plus(timestamp, seconds), floor_div(microseconds, kMicrosPerSecond));
        microsecond = floor_mod(microseconds, kMicrosPerSecond);
    }

    std::strong_ordering operator<=>(const Moment& other) const {
        return timestamp != other.timestamp ? timestamp <=> other.timestamp : microsecond <=> other.microsecond;
    }
};

/// As `date()` does it.
Str format(std::string_view pattern, const Moment& moment);

}  // namespace tusk::ext::date
