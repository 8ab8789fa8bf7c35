#pragma once

#include "ext/date/zone.h"

namespace tusk::ext::date {

using Field = std::optional<int64_t>;

enum class Unit : uint8_t { Microsecond, Second, Minute, Hour, Day, Month, Year, Weekday, BusinessDay };

struct UnitWord {
    std::string_view name;
    Unit unit;
    /// How many of the unit it is, or which day of the week.
    int32_t value;
};

struct ZoneText {
    /// Nothing if the text names no zone.
    std::optional<Zone> zone;
    ZoneKind kind{};
};

/// Takes the numbers and words of a date from the front of a text.
class Reader {
public:
    explicit Reader(std::string_view text) : text_(text) {}

    bool at_end() const { return position_ >= text_.size(); }
    size_t position() const { return position_; }
    /// NUL at the end.
    char peek() const { return at_end() ? '\0' : text_[position_]; }
    char take() { return at_end() ? '\0' : text_[position_++]; }
    bool is_at_any(std::string_view characters) const {
        return !at_end() && characters.find(peek()) != std::string_view::npos;
    }
    bool skip(char wanted) { return peek() == wanted && take(); }
    void skip_any(std::string_view characters);
    /// Blanks, the no-break kinds included.
    void skip_spaces();
    /// "st", "nd", "rd" or "th"
    void skip_day_suffix();
    std::string_view letters();
    std::string_view until_any(std::string_view stops);

    // These three skip whatever comes before the number.
    Field number(size_t most_digits);
    /// Nothing also if it overflows.
    Field signed_number(size_t most_digits);
    /// One with fewer than four digits is taken to be between 1970 and 2069.
    Field year(size_t most_digits = 4);
    /// How many digits the last number had.
    size_t digit_count() const { return digit_count_; }
    /// The digits here, as a fraction of a second, in microseconds.
    int64_t fraction();

    /// A name or a Roman numeral.
    Field month();
    /// Null if the next word is none.
    const UnitWord* unit();
    /// Skips to "am" or "pm" and returns `hour` on the 24-hour clock.
    Field meridian(int64_t hour);
    ZoneText zone();

private:
    std::optional<int32_t> offset();

    std::string_view text_;
    size_t position_ = 0;
    size_t digit_count_ = 0;
};

}  // namespace tusk::ext::date
