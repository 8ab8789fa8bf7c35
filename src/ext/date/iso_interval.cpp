// ISO 8601 durations and repeating intervals.
#include <algorithm>

#include "base/ascii.h"
#include "ext/date/interval.h"
#include "ext/date/reader.h"

namespace tusk::ext::date {
namespace {

/// In `shape`, '0' stands for any digit.
bool has_shape(std::string_view text, std::string_view shape) {
    return std::equal(text.begin(), text.end(), shape.begin(), shape.end(),
                      [](char c, char wanted) { return wanted == '0' ? ascii::is_digit(c) : c == wanted; });
}

std::optional<Civil> read_fields(std::string_view text) {
    Reader reader(text);
    const auto next = [&](int digits) { return reader.number(digits).value_or(0); };
    const Civil fields{next(4), next(2), next(2), next(2), next(2), next(2)};
    if (fields.month > 12 || fields.day > 31 || fields.hour > 24 || fields.minute > 59 || fields.second > 59) return {};
    return fields;
}

std::optional<Interval> read_duration(std::string_view text) {
    Interval span;
    span.is_elapsed = true;
    if (has_shape(text, "P0000-00-00T00:00:00")) {
        const std::optional<Civil> fields = read_fields(text);
        if (!fields) return {};
        span.years = fields->year;
        span.months = fields->month;
        span.days = fields->day;
        span.hours = fields->hour;
        span.minutes = fields->minute;
        span.seconds = fields->second;
        return span;
    }
    int64_t weeks = 0;
    int64_t* const amounts[] = {&span.years, &span.months,  &weeks,       &span.days,
                                &span.hours, &span.minutes, &span.seconds};
    constexpr std::string_view kUnits = "YMWDHMS";
    constexpr size_t kFirstTimeUnit = 4;
    size_t next_unit = 0;
    bool in_time = false;
    Reader reader(text.substr(1));
    do {
        if (!in_time && reader.skip('T')) {
            in_time = true;
            next_unit = kFirstTimeUnit;
        }
        if (!ascii::is_digit(reader.peek())) return {};
        const int64_t amount = reader.number(12).value_or(0);
        const size_t unit = kUnits.find(reader.take(), next_unit);
        if (unit >= (in_time ? kUnits.size() : kFirstTimeUnit)) return {};
        *amounts[unit] = amount;
        next_unit = unit + 1;
    } while (!reader.at_end());
    span.days += weeks * 7;
    return span;
}

bool read_part(std::string_view part, IsoInterval& result) {
    if (part[0] == 'P') return (result.duration = read_duration(part)).has_value();
    if (part[0] == 'R') {
        result.recurrences = Reader(part).number(9).value_or(0);
        return part.size() > 1 && std::all_of(part.begin() + 1, part.end(), ascii::is_digit);
    }
    if (!has_shape(part, "00000000T000000Z") && !has_shape(part, "0000-00-00T00:00:00Z")) return false;
    const std::optional<Civil> fields = read_fields(part);
    if (fields) (result.start ? result.end : result.start) = Moment{fields->seconds(), 0, Zone::fixed(0)};
    return fields.has_value();
}

}  // namespace

std::optional<IsoInterval> parse_iso_interval(std::string_view text) {
    if (text.empty()) return {};
    IsoInterval result;
    while (!text.empty()) {
        const size_t size = std::min(text.find_first_of("/ \t\n"), text.size());
        if (size > 0 && !read_part(text.substr(0, size), result)) return {};
        text.remove_prefix(std::min(size + 1, text.size()));
    }
    return result;
}

}  // namespace tusk::ext::date
