// Reading a date by a pattern, for createFromFormat.
#include <utility>

#include "base/ascii.h"
#include "ext/date/parsed.h"

namespace tusk::ext::date {
namespace {

class FormatParser {
public:
    explicit FormatParser(std::string_view text) : in_(text) {}

    ParsedDate parse(std::string_view pattern) {
        Reader letters(pattern);
        while (!letters.at_end() && !in_.at_end()) {
            mark();
            const char letter = letters.take();
            if (letter != '\\') {
                read(letter);
            } else if (letters.at_end()) {
                error("Escaped character expected");
            } else if (!in_.skip(letters.take())) {
                error("The escaped character could not be found");
            }
        }
        mark();
        if (!in_.at_end()) (allows_trailing_ ? date_.warnings : date_.errors).push_back(diagnostic("Trailing data"));
        while (letters.is_at_any("!|+")) read(letters.take());
        if (!letters.at_end()) error("Not enough data available to satisfy format");

        if (resets_rest_) default_to_epoch();
        if (date_.hour || date_.minute || date_.second || date_.microsecond) default_to_midnight();
        date_.check_ranges(position_, date_.year && date_.month && date_.day);
        return std::move(date_);
    }

private:
    void mark() {
        position_ = in_.position();
        character_ = in_.peek();
    }
    Diagnostic diagnostic(std::string_view message) const { return {position_, character_, message}; }
    void error(std::string_view message) { date_.errors.push_back(diagnostic(message)); }

    void expect_any(std::string_view characters) {
        if (!in_.is_at_any(characters)) error("Unexpected data found.");
    }
    bool store(Field& field, Field value, std::string_view complaint) {
        if (value) {
            field = value;
        } else {
            error(complaint);
        }
        return value.has_value();
    }
    Field number(size_t most_digits, size_t least_digits = 1) {
        expect_any("0123456789");
        const Field value = in_.number(most_digits);
        return in_.digit_count() >= least_digits ? value : Field();
    }
    int64_t signed_number(size_t most_digits) {
        expect_any("+-0123456789");
        const Field value = in_.signed_number(most_digits);
        if (!value) date_.errors.push_back({0, character_, "Found unexpected data"});
        return value.value_or(0);
    }
    Field fraction(size_t most_digits) {
        Field value = number(most_digits);
        for (size_t digits = in_.digit_count(); value && digits < 6; ++digits) *value *= 10;
        return value;
    }

    void default_to_midnight() {
        for (Field* field : {&date_.hour, &date_.minute, &date_.second, &date_.microsecond})
            *field = field->value_or(0);
    }
    void default_to_epoch() {
        date_.year = date_.year.value_or(1970);
        date_.month = date_.month.value_or(1);
        date_.day = date_.day.value_or(1);
        default_to_midnight();
    }
    void reset_to_epoch() {
        date_.year = 1970;
        date_.month = date_.day = 1;
        date_.set_clock(0);
        date_.zone.reset();
    }

    void read_weekday() {
        const UnitWord* word = in_.unit();
        if (!word) return error("A textual day could not be found");
        date_.relative_part().weekday = {word->value, WeekdayMove::Rule::FromToday};
    }

    void read_day_of_year() {
        if (!date_.year) error("A 'day of year' can only come after a year has been found");
        Field day;
        if (!store(day, number(3), "A three digit day-of-year could not be found") || !date_.year) return;
        Civil civil;
        civil.set_days(epoch_day(*date_.year, 1, day.value_or(0) + 1));
        date_.year = civil.year;
        date_.month = civil.month;
        date_.day = civil.day;
    }

    void read_meridian() {
        if (!date_.hour) error("Meridian can only come after an hour has been found");
        const Field hour = in_.meridian(date_.hour.value_or(0));
        if (!hour) return error("A meridian could not be found");
        if (date_.hour <= 12 && date_.hour) date_.hour = hour;
    }

    void read_timestamp() {
        const Civil civil = Civil::at(signed_number(24));
        date_.year = civil.year;
        date_.month = civil.month;
        date_.day = civil.day;
        date_.hour = civil.hour;
        date_.minute = civil.minute;
        date_.second = civil.second;
        date_.zone = {Zone::fixed(0), ZoneKind::Offset};
    }

    void read(char letter) {
        switch (letter) {
            case 'D':
            case 'l': return read_weekday();
            case 'd':
            case 'j': store(date_.day, number(2), "A two digit day could not be found"); return;
            case 'S': return in_.skip_day_suffix();
            case 'z': return read_day_of_year();
            case 'm':
            case 'n': store(date_.month, number(2), "A two digit month could not be found"); return;
            case 'M':
            case 'F': store(date_.month, in_.month(), "A textual month could not be found"); return;
            case 'y':
                expect_any("0123456789");
                store(date_.year, in_.year(2), "A two digit year could not be found");
                return;
            case 'Y': store(date_.year, number(4), "A four digit year could not be found"); return;
            case 'x':
            case 'X': date_.year = signed_number(19); return;
            case 'g':
            case 'h':
            case 'G':
            case 'H':
                if (store(date_.hour, number(2), "A two digit hour could not be found") && ascii::is_lower(letter) &&
                    date_.hour > 12) {
                    error("Hour cannot be higher than 12");
                }
                return;
            case 'a':
            case 'A': return read_meridian();
            case 'i': store(date_.minute, number(2, 2), "A two digit minute could not be found"); return;
            case 's': store(date_.second, number(2, 2), "A two digit second could not be found"); return;
            case 'u': store(date_.microsecond, fraction(6), "A six digit microsecond could not be found"); return;
            case 'v': store(date_.microsecond, fraction(3), "A three digit millisecond could not be found"); return;
            case 'U': return read_timestamp();
            case 'e':
            case 'O':
            case 'P':
            case 'p':
            case 'T':
                date_.zone = in_.zone();
                if (!date_.zone->zone) error("The timezone could not be found in the database");
                return;
            default: return read_symbol(letter);
        }
    }

    void read_symbol(char symbol) {
        constexpr std::string_view kSeparators = ";:/.,-()";
        if (symbol == ' ') {
            in_.skip_spaces();
        } else if (symbol == '#') {
            if (!in_.is_at_any(kSeparators)) return error("The separation symbol ([;:/.,-]) could not be found");
            in_.take();
        } else if (kSeparators.find(symbol) != std::string_view::npos) {
            if (!in_.skip(symbol)) error("The separation symbol could not be found");
        } else if (symbol == '!') {
            reset_to_epoch();
        } else if (symbol == '|') {
            resets_rest_ = true;
        } else if (symbol == '+') {
            allows_trailing_ = true;
        } else if (symbol == '*') {
            in_.take();
            in_.until_any(" \t.,:;/-0123456789");
        } else if (in_.take() != symbol && symbol != '?') {
            error("The format separator does not match");
        }
    }

    ParsedDate date_;
    Reader in_;
    size_t position_ = 0;
    char character_ = '\0';
    bool allows_trailing_ = false;
    bool resets_rest_ = false;
};

}  // namespace

ParsedDate parse_with_format(std::string_view pattern, std::string_view text) {
    return FormatParser(text).parse(pattern);
}

}  // namespace tusk::ext::date
