// The grammar (grammar.re) cuts a date into phrases; these give each its meaning.
#pragma once

#include "ext/date/parsed.h"

namespace tusk::ext::date {

enum class Phrase : uint8_t {
    /// Punctuation, and "now".
    Filler,
    Unexpected,
    Ago,
    Yesterday,
    Today,
    Tomorrow,
    Noon,
    Timestamp,
    FirstOrLastDayOf,
    BackOrFrontOf,
    WeekdayOf,
    Weekday,
    RelativeWeek,
    RelativeWords,
    RelativeNumber,
    /// Four digits: a time, or a year if there has been a time.
    BareTime,
    Zone,
    /// Read by the steps in `Match::layout`.
    Fields,
};

struct Match {
    Phrase phrase;
    size_t size;
    /// One letter per step; see `read_fields`.
    std::string_view layout = {};
};

/// The longest phrase at the start of `text`, which must end in a NUL.
Match match_phrase(const char* text);

}  // namespace tusk::ext::date
