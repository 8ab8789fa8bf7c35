// Dates read from text.
#pragma once

#include "ext/date/interval.h"
#include "ext/date/reader.h"

namespace tusk::ext::date {

struct Diagnostic {
    size_t position;
    char character;
    std::string_view message;
};

struct Diagnostics {
    std::vector<Diagnostic> warnings;
    std::vector<Diagnostic> errors;
};

/// What a text says. Fields that it leaves out are empty.
struct ParsedDate : Diagnostics {
    Field year, month, day, hour, minute, second, microsecond;
    /// Set if the text tried to name one.
    std::optional<ZoneText> zone;
    std::optional<Interval> relative;
    bool has_date = false;
    bool has_time = false;
    /// It was "@" and a timestamp, which is held in `relative`.
    bool is_timestamp = false;

    Interval& relative_part() { return relative ? *relative : relative.emplace(); }
    void set_clock(int64_t hours) {
        hour = hours;
        minute = second = microsecond = 0;
    }
    /// Warns of a date or time that does not exist.
    void check_ranges(size_t position, bool checks_date);

    /// The moment that it names, with what is missing taken from `base`.
    Moment resolve(const Moment& base) const;
    /// `resolve` in the zone of `base`, whatever zone the text names.
    Moment modify(const Moment& base) const;

private:
    /// A fresh date starts at midnight, and takes no notice of whether `base` is in daylight saving time.
    Moment fill(const Moment& base, const Zone& target, bool is_fresh) const;
};

/// The formats of `strtotime`.
ParsedDate parse(std::string_view text);
/// The formats of `DateTime::createFromFormat`.
ParsedDate parse_with_format(std::string_view pattern, std::string_view text);

}  // namespace tusk::ext::date
