#include "ext/date/reader.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/date/abbreviations.h"

namespace tusk::ext::date {
namespace {

using ascii::equal_ignoring_case;

// Each may also end in "s".
// clang-format off
constexpr UnitWord kUnitWords[] = {
    {"day", Unit::Day, 1}, {"week", Unit::Day, 7}, {"fortnight", Unit::Day, 14}, {"forthnight", Unit::Day, 14},
    {"month", Unit::Month, 1}, {"year", Unit::Year, 1}, {"weekday", Unit::BusinessDay, 1},
    {"hour", Unit::Hour, 1}, {"min", Unit::Minute, 1}, {"minute", Unit::Minute, 1},
    {"sec", Unit::Second, 1}, {"second", Unit::Second, 1},
    {"ms", Unit::Microsecond, 1000}, {"msec", Unit::Microsecond, 1000}, {"millisecond", Unit::Microsecond, 1000},
    {"µs", Unit::Microsecond, 1}, {"µsec", Unit::Microsecond, 1}, {"usec", Unit::Microsecond, 1},
    {"microsecond", Unit::Microsecond, 1},
    {"sunday", Unit::Weekday, 0}, {"sun", Unit::Weekday, 0}, {"monday", Unit::Weekday, 1}, {"mon", Unit::Weekday, 1},
    {"tuesday", Unit::Weekday, 2}, {"tue", Unit::Weekday, 2},
    {"wednesday", Unit::Weekday, 3}, {"wednes", Unit::Weekday, 3}, {"wed", Unit::Weekday, 3},
    {"thursday", Unit::Weekday, 4}, {"thur", Unit::Weekday, 4}, {"thu", Unit::Weekday, 4},
    {"friday", Unit::Weekday, 5}, {"fri", Unit::Weekday, 5}, {"saturday", Unit::Weekday, 6}, {"sat", Unit::Weekday, 6},
};
// clang-format on

constexpr std::string_view kRomanMonths[] = {"i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii"};

int32_t leading_number(std::string_view text) {
    int32_t number = 0;
    for (size_t i = 0; i < text.size() && ascii::is_digit(text[i]); ++i) number = number * 10 + (text[i] - '0');
    return number;
}

}  // namespace

void Reader::skip_any(std::string_view characters) {
    while (is_at_any(characters)) ++position_;
}

void Reader::skip_spaces() {
    for (;;) {
        skip_any(" \t");
        const std::string_view rest = text_.substr(position_);
        const size_t size = rest.starts_with("\u00a0") ? 2 : rest.starts_with("\u202f") ? 3 : 0;
        if (size == 0) return;
        position_ += size;
    }
}

void Reader::skip_day_suffix() {
    for (const std::string_view suffix : {"st", "nd", "rd", "th"}) {
        if (!equal_ignoring_case(text_.substr(position_, 2), suffix)) continue;
        position_ += 2;
        return;
    }
}

std::string_view Reader::letters() {
    const size_t start = position_;
    while (ascii::is_alpha(peek())) ++position_;
    return text_.substr(start, position_ - start);
}

std::string_view Reader::until_any(std::string_view stops) {
    const size_t start = position_;
    position_ = std::min(text_.find_first_of(stops, position_), text_.size());
    return text_.substr(start, position_ - start);
}

Field Reader::number(size_t most_digits) {
    while (!at_end() && !ascii::is_digit(peek())) ++position_;
    if (at_end()) return {};
    int64_t number = 0;
    for (digit_count_ = 0; digit_count_ < most_digits && ascii::is_digit(peek()); ++digit_count_) {
        number = plus(take() - '0', number, 10);
    }
    return number;
}

Field Reader::signed_number(size_t most_digits) {
    until_any("+-0123456789");
    int64_t sign = 1;
    while (is_at_any("+-")) sign = take() == '-' ? -sign : sign;
    until_any("0123456789");
    if (at_end()) return {};
    int64_t number = 0;
    bool overflows = false;
    for (digit_count_ = 0; digit_count_ < most_digits && ascii::is_digit(peek()); ++digit_count_) {
        overflows |= __builtin_mul_overflow(number, 10, &number);
        overflows |= __builtin_add_overflow(number, sign * (take() - '0'), &number);
    }
    return overflows ? Field() : number;
}

Field Reader::year(size_t most_digits) {
    const Field year = number(most_digits);
    if (!year || digit_count_ >= 4 || *year >= 100) return year;
    return *year + (*year < 70 ? 2000 : 1900);
}

int64_t Reader::fraction() {
    int64_t microseconds = 0;
    for (int64_t scale = kMicrosPerSecond / 10; ascii::is_digit(peek()); scale /= 10) {
        microseconds += (take() - '0') * scale;
    }
    return microseconds;
}

Field Reader::month() {
    const std::string_view word = letters();
    for (int64_t i = 0; i < 12; ++i) {
        if (equal_ignoring_case(word, kMonthNames[i]) || equal_ignoring_case(word, kMonthNames[i].substr(0, 3)) ||
            equal_ignoring_case(word, kRomanMonths[i])) {
            return i + 1;
        }
    }
    return equal_ignoring_case(word, "sept") ? Field(9) : Field();
}

const UnitWord* Reader::unit() {
    const std::string_view word = until_any(" ,\t;:/.-()");
    const bool may_be_plural = word.ends_with('s') || word.ends_with('S');
    for (const UnitWord& entry : kUnitWords) {
        if (equal_ignoring_case(word, entry.name) ||
            (may_be_plural && equal_ignoring_case(word.substr(0, word.size() - 1), entry.name))) {
            return &entry;
        }
    }
    return nullptr;
}

Field Reader::meridian(int64_t hour) {
    until_any("AaPp");
    const bool is_afternoon = ascii::to_lower(take()) == 'p';
    const bool is_dotted = skip('.');
    if (!skip('m') && !skip('M')) return {};
    if (!skip('.') && is_dotted) return {};
    if (hour == 12) return is_afternoon ? 12 : 0;
    return is_afternoon ? hour + 12 : hour;
}

std::optional<int32_t> Reader::offset() {
    const size_t start = position_;
    skip_any("0123456789:");
    const std::string_view text = text_.substr(start, position_ - start);
    if (text.empty() || text.size() == 7 || text.size() > 8) return {};
    const int32_t first = leading_number(text);
    if (text.size() <= 2) return first * 3600;
    if (text.size() == 6) return to_seconds(first / 10000, first / 100 % 100, first % 100);
    if (text.size() == 8) {
        if (text[2] != ':' || text[5] != ':') return {};
        return to_seconds(first, leading_number(text.substr(3)), leading_number(text.substr(6)));
    }
    const size_t colon = text.find(':');
    if (text.size() == 5 && colon != 2) return {};
    if (colon == 1 || colon == 2) return to_seconds(first, leading_number(text.substr(colon + 1)), 0);
    return to_seconds(first / 100, first % 100, 0);
}

ZoneText Reader::zone() {
    skip_any(" \t(");
    const std::string_view rest = text_.substr(position_);
    if (rest.starts_with("GMT+") || rest.starts_with("GMT-")) position_ += 3;
    ZoneText result;
    if (is_at_any("+-")) {
        const int32_t sign = take() == '-' ? -1 : 1;
        if (const std::optional<int32_t> seconds = offset()) result.zone = Zone::fixed(sign * *seconds);
        result.kind = ZoneKind::Offset;
    } else {
        const size_t start = position_;
        while (ascii::is_alnum(peek()) || is_at_any("/_-+")) ++position_;
        const std::string_view word = text_.substr(start, position_ - start);
        const Abbreviation* known = word == "UTC" ? nullptr : find_abbreviation(word);
        result.zone = known ? Zone::abbreviated({known->offset, known->is_dst, known->name}) : Zone::find(word);
        if (result.zone) result.kind = result.zone->kind();
    }
    skip_any(")");
    return result;
}

}  // namespace tusk::ext::date
