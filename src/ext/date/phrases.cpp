#include "ext/date/phrases.h"

#include "base/ascii.h"

namespace tusk::ext::date {
namespace {

using ascii::equal_ignoring_case;
using Rule = WeekdayMove::Rule;

struct Count {
    int64_t amount;
    Rule rule;
};

Count count_of(std::string_view word) {
    constexpr std::string_view kOrdinals[] = {"this",    "first",  "second", "third", "fourth",   "fifth",  "sixth",
                                              "seventh", "eighth", "ninth",  "tenth", "eleventh", "twelfth"};
    for (int64_t i = 0; i < std::ssize(kOrdinals); ++i) {
        if (equal_ignoring_case(word, kOrdinals[i])) return {i, i == 0 ? Rule::FromToday : Rule::AfterToday};
    }
    if (equal_ignoring_case(word, "eight")) return {8, Rule::AfterToday};
    return {equal_ignoring_case(word, "next") ? 1 : -1, Rule::AfterToday};
}

class PhraseParser {
public:
    ParsedDate parse(std::string_view text) {
        while (text.size() > 1 && ascii::is_space(text.front())) text.remove_prefix(1);
        while (text.size() > 1 && ascii::is_space(text.back())) text.remove_suffix(1);
        if (text.empty()) error("Empty string");
        const std::string terminated(text);
        while (position_ < text.size()) {
            const Match match = match_phrase(terminated.c_str() + position_);
            character_ = text[position_];
            in_ = Reader(text.substr(position_, match.size));
            apply(match);
            position_ += match.size;
        }
        date_.check_ranges(text.size() + 1, date_.has_date);
        return std::move(date_);
    }

private:
    void error(std::string_view message) { date_.errors.push_back({position_, character_, message}); }

    bool begin_time() {
        if (std::exchange(date_.has_time, true)) {
            error("Double time specification");
            return false;
        }
        date_.set_clock(0);
        return true;
    }
    bool begin_date() {
        if (!std::exchange(date_.has_date, true)) return true;
        error("Double date specification");
        return false;
    }
    bool begin_zone() {
        if (zone_count_++ == 0) return true;
        (zone_count_ > 2 ? date_.errors : date_.warnings)
            .push_back({position_, character_, "Double timezone specification"});
        return false;
    }
    /// Words for days mean their midnight, whatever time came before them.
    void forget_time() {
        date_.has_time = false;
        date_.set_clock(0);
    }

    void apply(const Match& match) {
        switch (match.phrase) {
            case Phrase::Filler: return;
            case Phrase::Unexpected: return error("Unexpected character");
            case Phrase::Ago: return reverse();
            case Phrase::Yesterday:
            case Phrase::Tomorrow:
                date_.relative_part().days = match.phrase == Phrase::Tomorrow ? 1 : -1;
                return forget_time();
            case Phrase::Today: return forget_time();
            case Phrase::Noon:
                date_.has_time = true;
                date_.set_clock(12);
                return;
            case Phrase::Timestamp: return read_timestamp();
            case Phrase::FirstOrLastDayOf:
                date_.relative_part().day_of_month = in_.is_at_any("Ll") ? MonthAnchor::Last : MonthAnchor::First;
                return;
            case Phrase::BackOrFrontOf: return read_quarter_hour();
            case Phrase::WeekdayOf: return read_weekday_of_month();
            case Phrase::Weekday: return read_weekday();
            case Phrase::RelativeWeek: return read_week();
            case Phrase::RelativeWords: return read_relative_words();
            case Phrase::RelativeNumber: read_unit({signed_number(), Rule::FromToday}); return;
            case Phrase::BareTime: return read_bare_time();
            case Phrase::Zone:
                if (begin_zone()) read_zone();
                return;
            case Phrase::Fields: return read_fields(match.layout);
        }
    }

    void read_fields(std::string_view layout) {
        for (const char step : layout) {
            // clang-format off
            switch (step) {
                case 'D': if (!begin_date()) return; break;
                case 'T': if (!begin_time()) return; break;
                case 'Y': date_.year = in_.number(4); break;
                case 'y': date_.year = in_.year(); break;
                case 'X': date_.year = signed_number(); break;
                case 'm': date_.month = in_.number(2); break;
                case 'M': in_.skip_any(" \t-./"); date_.month = in_.month(); break;
                case 'd': date_.day = in_.number(2); in_.skip_day_suffix(); break;
                case '1': date_.day = 1; break;
                case 'j': date_.month = 1; date_.day = in_.number(3); break;
                case 'W': read_iso_week(); break;
                case 'c': read_clock(); break;
                case 'h': date_.hour = in_.number(2); break;
                case 'i': date_.minute = in_.number(2); break;
                case 's': date_.second = in_.number(2); break;
                case 'f': in_.take(); date_.microsecond = in_.fraction(); break;
                case 'a': read_meridian(); break;
                default: in_.skip_spaces(); if (!in_.at_end()) read_zone();
            }
            // clang-format on
        }
    }

    int64_t signed_number() {
        const Field number = in_.signed_number(24);
        if (!number) error("Number out of range");
        return number.value_or(0);
    }

    void read_clock() {
        date_.hour = in_.number(2);
        for (Field* field : {&date_.minute, &date_.second}) {
            if (!in_.is_at_any(":.0123456789")) return;
            *field = in_.number(2).value_or(0);
        }
        if (in_.skip('.')) date_.microsecond = in_.fraction();
    }

    void read_meridian() {
        in_.until_any("AaPp");
        date_.hour = date_.hour.value_or(0) % 12 + (in_.is_at_any("Pp") ? 12 : 0);
    }

    void read_zone() {
        date_.zone = in_.zone();
        if (!date_.zone->zone) error("The timezone could not be found in the database");
    }

    void read_iso_week() {
        const int64_t year = date_.year.value_or(0);
        const int64_t week = in_.number(2).value_or(1);
        date_.month = date_.day = 1;
        date_.relative_part().days = iso_week_day(year, week, in_.number(1).value_or(1)) - epoch_day(year, 1, 1);
    }

    void read_bare_time() {
        if (!date_.has_time) {
            const Field microsecond = date_.microsecond;
            read_fields("Thi");
            date_.microsecond = microsecond;
            return;
        }
        if (std::exchange(has_bare_year_, true)) return error("Double time specification");
        read_fields("Y");
    }

    void read_timestamp() {
        Interval& relative = date_.relative_part();
        date_.has_date = false;
        date_.year = date_.month = date_.day = {};
        forget_time();
        if (!begin_zone()) return;
        in_.skip('@');
        const int64_t sign = in_.peek() == '-' ? -1 : 1;
        relative.seconds = plus(relative.seconds, signed_number());
        if (in_.skip('.')) relative.microseconds = sign * in_.fraction();
        date_.year = 1970;
        date_.month = date_.day = 1;
        date_.zone = {Zone::fixed(0), ZoneKind::Offset};
        date_.is_timestamp = true;
    }

    /// "back of 7" is 7:15 and "front of 7" is 6:45.
    void read_quarter_hour() {
        const bool is_past = in_.peek() == 'b';
        date_.has_time = false;
        read_fields("Th");
        if (!in_.at_end()) read_meridian();
        date_.hour = date_.hour.value_or(0) - !is_past;
        date_.minute = is_past ? 15 : 45;
    }

    void read_weekday() {
        forget_time();
        std::optional<WeekdayMove>& move = date_.relative_part().weekday;
        const UnitWord* word = in_.unit();
        move = {word ? word->value : 0, move && move->rule == Rule::SameWeek ? Rule::SameWeek : Rule::FromToday};
    }

    void read_week() {
        read_unit(count_of(in_.letters()));
        std::optional<WeekdayMove>& move = date_.relative_part().weekday;
        move = {move ? move->day : 1, Rule::SameWeek};
    }

    void read_weekday_of_month() {
        const Count count = count_of(in_.letters());
        date_.relative_part().weekday_of_month = count.amount > 0 ? MonthAnchor::First : MonthAnchor::Last;
        forget_time();
        read_unit({count.amount, count.amount > 0 ? Rule::FromToday : count.rule});
    }

    void read_relative_words() {
        const Unit unit = read_unit(count_of(in_.letters()));
        if (unit == Unit::Weekday || unit == Unit::BusinessDay) forget_time();
    }

    Unit read_unit(Count count) {
        in_.skip_spaces();
        Interval& relative = date_.relative_part();
        const UnitWord* word = in_.unit();
        if (!word) return Unit::Day;
        if (word->unit == Unit::Weekday) {
            relative.days = plus(relative.days, count.amount - (count.amount > 0), 7);
            relative.weekday = {word->value, count.rule};
        } else if (word->unit == Unit::BusinessDay) {
            relative.business_days = count.amount;
        } else {
            int64_t* const amounts[] = {&relative.microseconds, &relative.seconds, &relative.minutes, &relative.hours,
                                        &relative.days,         &relative.months,  &relative.years};
            int64_t& amount = *amounts[static_cast<size_t>(word->unit)];
            if (__builtin_add_overflow(amount, count.amount * word->value, &amount)) error("Number out of range");
        }
        return word->unit;
    }

    void reverse() {
        if (!date_.relative) return;
        Interval& relative = *date_.relative;
        // PHP leaves the microseconds as they are.
        const int64_t microseconds = relative.microseconds;
        relative.negate_amounts();
        relative.microseconds = microseconds;
        if (relative.weekday) relative.weekday->day = relative.weekday->day == 0 ? -7 : -relative.weekday->day;
        if (relative.business_days) relative.business_days = -*relative.business_days;
    }

    ParsedDate date_;
    Reader in_{""};
    size_t position_ = 0;
    char character_ = '\0';
    int zone_count_ = 0;
    bool has_bare_year_ = false;
};

}  // namespace

ParsedDate parse(std::string_view text) { return PhraseParser().parse(text); }

}  // namespace tusk::ext::date
