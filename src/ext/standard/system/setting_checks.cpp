#include "ext/standard/system/setting_checks.h"

#include "ext/date/zone.h"
#include "ext/mbstring/settings.h"

#include "runtime/errors.h"

namespace tusk::ext {

bool accept_setting(std::string_view name, std::string_view value, Ini::Stage stage) {
    constexpr std::string_view kDeprecated[] = {"iconv.input_encoding",  "iconv.internal_encoding",
                                                "iconv.output_encoding", "mbstring.http_input",
                                                "mbstring.http_output",  "mbstring.internal_encoding"};
    const std::string caller = stage == Ini::Stage::Runtime ? running_function_name() + "()" : "PHP Startup";
    for (const std::string_view setting : kDeprecated) {
        if (name == setting) deprecated("{}: Use of {} is deprecated", caller, setting);
    }
    if (name == "mbstring.internal_encoding") {
        if (!value.empty() && !Encoding::find(value))
            warning("{}: Unknown encoding \"{}\" in ini setting", caller, value);
        forget_chosen_encoding();
    } else if (name == "date.timezone") {
        const std::optional<date::Zone> zone = date::Zone::find(value);
        if (!zone) {
            warning("{}: Invalid date.timezone value '{}', using '{}' instead", caller, value, ini().get_string(name));
            return false;
        }
        date::set_default_zone(*zone);
    }
    return true;
}

}  // namespace tusk::ext
