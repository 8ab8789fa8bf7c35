// PHP's times and time zones in ICU's terms.
#pragma once

#include "ext/intl/icu.h"

namespace tusk::ext::intl {

/// From a timestamp, a numeric string or a DateTimeInterface. Nothing after `call.fail`.
std::optional<UDate> to_milliseconds(Call& call, const Value& time);
/// From a name, a DateTimeZone, a DateTimeInterface, or null for PHP's default. Throws IntlException if ICU lacks it.
Text to_zone_id(const Value& zone);

}  // namespace tusk::ext::intl
