#include "ext/standard/system/setting_checks.h"

#include "ext/date/zone.h"
#include "ext/mbstring/settings.h"
#include "runtime/errors.h"

namespace tusk::ext {

bool accept_setting(std::string_view name, std::string_view value) {
    constexpr std::string_view kDeprecated[] = {"iconv.input_encoding",  "iconv.internal_encoding",
                                                "iconv.output_encoding", "mbstring.http_input",
                                                "mbstring.http_output",  "mbstring.internal_encoding"};
    for (const std::string_view setting : kDeprecated) {
        if (name == setting) function_deprecated("Use of {} is deprecated", setting);
    }
    if (name == "mbstring.internal_encoding") note_internal_encoding_setting(value);
    return name != "date.timezone" || date::accept_zone_setting(value);
}

}  // namespace tusk::ext
