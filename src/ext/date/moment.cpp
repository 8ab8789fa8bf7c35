#include "ext/date/moment.h"

#include <fmt/core.h>

#include <ctime>

#include "runtime/string_builder.h"

namespace tusk::ext::date {
namespace {

class Formatter {
public:
    explicit Formatter(const Moment& moment)
        : moment_(moment), state_(moment.state()), wall_(Civil::at(moment.timestamp, state_.offset)) {}

    void write(std::string_view pattern) {
        for (size_t i = 0; i < pattern.size(); ++i) {
            if (pattern[i] != '\\') {
                write_field(pattern[i]);
            } else {
                out_.append(++i < pattern.size() ? pattern[i] : '\0');
            }
        }
    }
    Str finish() { return out_.finish(); }

private:
    void digits(int64_t number, size_t width) {
        char* start = out_.reserve(width);
        for (size_t i = width; i-- > 0; number /= 10) start[i] = static_cast<char>('0' + number % 10);
        out_.commit(width);
    }
    void year(bool with_plus) {
        if (wall_.year < 0 || with_plus) out_.append(wall_.year < 0 ? '-' : '+');
        const int64_t size = std::abs(wall_.year);
        size < 10000 ? digits(size, 4) : out_.append_int(size);
    }
    /// In the standard formats, a minus sign takes the place of one of the year's four digits.
    void write_around_year(std::string_view before, std::string_view after) {
        write(before);
        wall_.year < 0 ? out_.append(fmt::format("{:04}", wall_.year)) : year(false);
        write(after);
    }
    int64_t clock_hour() const { return (wall_.hour + 11) % 12 + 1; }
    std::string_view day_suffix() const {
        constexpr std::string_view kSuffixes[] = {"th", "st", "nd", "rd"};
        return kSuffixes[wall_.day / 10 == 1 || wall_.day % 10 > 3 ? 0 : wall_.day % 10];
    }
    bool is_zulu() const {
        const std::string_view name = state_.abbreviation;
        return name == "UTC" || name == "Z" || (name.empty() && state_.offset == 0);
    }
    void offset(std::string_view separator) { out_.append(format_offset(state_.offset, separator)); }

    void write_field(char letter) {
        // clang-format off
        switch (letter) {
            case 'd': return digits(wall_.day, 2);
            case 'D': return out_.append(kDayNames[wall_.weekday()].substr(0, 3));
            case 'j': return out_.append_int(wall_.day);
            case 'l': return out_.append(kDayNames[wall_.weekday()]);
            case 'S': return out_.append(day_suffix());
            case 'w': return digits(wall_.weekday(), 1);
            case 'N': return digits((wall_.weekday() + 6) % 7 + 1, 1);
            case 'z': return out_.append_int(wall_.day_of_year());
            case 'W': return digits(wall_.iso_week().week, 2);
            case 'o': return out_.append_int(wall_.iso_week().year);
            case 'F': return out_.append(kMonthNames[wall_.month - 1]);
            case 'm': return digits(wall_.month, 2);
            case 'M': return out_.append(kMonthNames[wall_.month - 1].substr(0, 3));
            case 'n': return out_.append_int(wall_.month);
            case 't': return digits(days_in_month(wall_.year, wall_.month), 2);
            case 'L': return digits(is_leap_year(wall_.year), 1);
            case 'y': return digits(floor_mod(wall_.year, 100), 2);
            case 'Y': return year(false);
            case 'x': return year(wall_.year >= 10000);
            case 'X': return year(true);
            case 'a': return out_.append(wall_.hour < 12 ? "am" : "pm");
            case 'A': return out_.append(wall_.hour < 12 ? "AM" : "PM");
            case 'B': return digits((floor_mod(moment_.timestamp, kSecondsPerDay) + 3600) * 10 / 864, 3);
            case 'g': return out_.append_int(clock_hour());
            case 'G': return out_.append_int(wall_.hour);
            case 'h': return digits(clock_hour(), 2);
            case 'H': return digits(wall_.hour, 2);
            case 'i': return digits(wall_.minute, 2);
            case 's': return digits(wall_.second, 2);
            case 'u': return digits(moment_.microsecond, 6);
            case 'v': return digits(moment_.microsecond / 1000, 3);
            case 'I': return digits(state_.is_dst, 1);
            case 'O': return offset("");
            case 'P': return offset(":");
            case 'p': return is_zulu() ? out_.append('Z') : offset(":");
            case 'T': return out_.append(*state_.abbreviation ? state_.abbreviation : "GMT" + format_offset(state_.offset, ""));
            case 'e': return out_.append(moment_.zone.name());
            case 'Z': return out_.append_int(state_.offset);
            case 'c': return write_around_year("", "-m-d\\TH:i:sP");
            case 'r': return write_around_year("D, d M ", " H:i:s O");
            case 'U': return out_.append_int(moment_.timestamp);
            default: return out_.append(letter);
        }
        // clang-format on
    }

    const Moment& moment_;
    ZoneState state_;
    Civil wall_;
    StringBuilder out_;
};

}  // namespace

Moment Moment::now(const Zone& zone) {
    timespec time{};
    clock_gettime(CLOCK_REALTIME, &time);
    return {time.tv_sec, time.tv_nsec / 1000, zone};
}

Str format(std::string_view pattern, const Moment& moment) {
    Formatter formatter(moment);
    formatter.write(pattern);
    return formatter.finish();
}

}  // namespace tusk::ext::date
