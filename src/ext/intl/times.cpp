#include "ext/intl/times.h"

#include <unicode/ucal.h>

#include "ext/date/objects.h"
#include "runtime/convert.h"

namespace tusk::ext::intl {
namespace {

/// Empty unless ICU knows it.
Text known_zone(std::string_view name) {
    const Text id(name.begin(), name.end());
    UErrorCode status = U_ZERO_ERROR;
    UChar canonical[128];
    ucal_getCanonicalTimeZoneID(id.data(), length_of(id), canonical, std::size(canonical), nullptr, &status);
    return U_SUCCESS(status) ? id : Text();
}

Text id_of(const date::Zone& zone) {
    const Text named = zone.kind() == date::ZoneKind::Offset ? Text() : known_zone(zone.name());
    return !named.empty() || zone.is_region() ? named : known_zone("GMT" + date::format_offset(zone.at(0).offset, ":"));
}

}  // namespace

std::optional<UDate> to_milliseconds(Call& call, const Value& time) {
    if (time.is_number()) return to_float(time) * 1000;
    if (time.is_string()) {
        const ParsedNumber number = parse_number(time.as_string());
        if (number.kind != ParsedNumber::Kind::None && !number.trailing_data) return number.float_value * 1000;
        call.refuse(fmt::format("string '{}' is not numeric, which would be required for it to be a valid date",
                                time.as_string()));
    } else if (time.is_object() && time.as_object().instance_of("DateTimeInterface")) {
        const date::Moment& moment = time.as_object().as<DateObject>().moment();
        const int64_t milliseconds = moment.microsecond / 1000;
        return static_cast<double>(moment.timestamp) * 1000 + static_cast<double>(milliseconds);
    } else {
        call.refuse(time.is_object()
                        ? "invalid object type for date/time (only IntlCalendar and DateTimeInterface permitted)"
                        : "invalid PHP type for date");
    }
    return std::nullopt;
}

Text to_zone_id(const Value& zone) {
    const date::Zone* given = !zone.is_object() ? &date::default_zone()
                              : zone.as_object().instance_of("DateTimeZone")
                                  ? &zone.as_object().as<ZoneObject>().zone()
                                  : &zone.as_object().as<DateObject>().moment().zone;
    Text id = zone.is_string() ? known_zone(zone.as_string()) : id_of(*given);
    if (id.empty()) {
        throw_exception("IntlException", R"({}(): No such time zone: "{}")", running_function_name(),
                        zone.is_string() ? std::string(zone.as_string().view()) : given->name());
    }
    return id;
}

}  // namespace tusk::ext::intl
