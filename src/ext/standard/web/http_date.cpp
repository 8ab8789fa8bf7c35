#include "ext/standard/web/http_date.h"

#include <fmt/core.h>

namespace tusk::ext::web {

std::string http_date(time_t moment) {
    constexpr std::string_view kDays = "SunMonTueWedThuFriSat";
    constexpr std::string_view kMonths = "JanFebMarAprMayJunJulAugSepOctNovDec";
    tm parts{};
    if (!gmtime_r(&moment, &parts)) return "Fri, 31 Dec 9999 23:59:59 GMT";
    return fmt::format("{}, {:02} {} {:04} {:02}:{:02}:{:02} GMT", kDays.substr(3 * parts.tm_wday, 3), parts.tm_mday,
                       kMonths.substr(3 * parts.tm_mon, 3), parts.tm_year + int64_t{1900}, parts.tm_hour, parts.tm_min,
                       parts.tm_sec);
}

}  // namespace tusk::ext::web
