#include "ext/standard/system/setting_checks.h"

#include <algorithm>

#include "ext/date/zone.h"
#include "ext/mbstring/settings.h"
#include "ext/phar/hooks.h"
#include "ext/session/session.h"
#include "ext/standard/streams/paths.h"
#include "ext/zlib/hooks.h"
#include "runtime/errors.h"
#include "runtime/ini_overrides.h"

namespace tusk::ext {
namespace {

bool accept_zone(std::string_view name) {
    const std::optional<date::Zone> zone = date::Zone::find(name);
    if (zone) {
        date::set_default_zone(*zone);
    } else {
        function_warning("Invalid date.timezone value '{}', using '{}' instead", name,
                         ini().get_string("date.timezone"));
    }
    return zone.has_value();
}

/// Once it is set, `open_basedir` may only become narrower.
bool narrows_base_directories(std::string_view directories) {
    if (ini().get_string("open_basedir").empty()) return true;
    for (size_t start = 0, end = 0; start <= directories.size(); start = end + 1) {
        end = std::min(directories.find(':', start), directories.size());
        const std::string_view directory = directories.substr(start, end - start);
        if (directory.empty() || directory.find("..") != std::string_view::npos ||
            !is_path_allowed(directory, Refusal::Silent))
            return false;
    }
    return true;
}

/// Scripts and `.user.ini` files are held to `open_basedir`.
bool stays_within_base_directories(std::string_view name, std::string_view value) {
    if (name == "open_basedir") return narrows_base_directories(value);
    return name != "error_log" || value.empty() || is_path_allowed(value);
}

bool accept(std::string_view name, std::string_view value, Ini::Stage stage) {
    constexpr std::string_view kDeprecated[] = {"mbstring.http_input", "mbstring.http_output",
                                                "mbstring.internal_encoding"};
    if (std::ranges::count(kDeprecated, name) || (name.starts_with("iconv.") && stage == Ini::Stage::Runtime))
        function_deprecated("Use of {} is deprecated", name);
    if (name == "mbstring.internal_encoding") {
        if (!value.empty() && !Encoding::find(value)) function_warning("Unknown encoding \"{}\" in ini setting", value);
        forget_chosen_encoding();
    }
    if (name.starts_with("session.")) return session::accept_setting(name, value, stage);
    if (name.starts_with("zlib.")) return zlib::accept_setting(name, value, stage);
    if (name.starts_with("phar.")) return stage == Ini::Stage::Startup || phar::accept_setting(name, value);
    if (name == "filter.default") deprecated("The filter.default ini setting is deprecated");
    if (name == "intl.error_level" && parse_quantity(value) != 0) {
        function_deprecated(
            "Using a value different than 0 for intl.error_level is deprecated, as the intl.error_level INI setting is "
            "deprecated. Instead the intl.use_exceptions INI setting should be enabled to throw exceptions on errors "
            "or intl_get_error_code()/intl_get_error_message() should be used to manually deal with errors");
    }
    if (name == "bcmath.scale") return parse_quantity(value) >= 0 && parse_quantity(value) <= INT32_MAX;
    if (name == "date.timezone") return accept_zone(value);
    if (name == "zend.script_encoding")
        return stage == Ini::Stage::Startup || (ini().get_bool("zend.multibyte") && !known_encodings_in(value).empty());
    if (name == "arg_separator.input" || name == "arg_separator.output") return !value.empty();
    // These go into a header.
    if (name == "default_charset" || name == "default_mimetype")
        return value.find_first_of(std::string_view("\0\r\n", 3)) == std::string_view::npos;
    return true;
}

/// Some settings are deprecated only with certain values.
void report_deprecated_value(const IniSetting& setting) {
    const std::string_view name = setting.name;
    const bool is_on = ini().get_bool(name);
    if (name.starts_with("assert.")) {
        if (setting.default_value ? is_on != (*setting.default_value == '1') : !ini().get_string(name).empty())
            function_deprecated("{} INI setting is deprecated", name);
    } else if (name == "report_memleaks" && !is_on) {
        function_deprecated("Directive '{}' is deprecated", name);
    } else if (name == "allow_url_include" && is_on) {
        deprecated("Directive '{}' is deprecated", name);
    } else if (name == "auto_detect_line_endings" && is_on) {
        deprecated("{} is deprecated", name);
    }
}

}  // namespace

bool change_setting(std::string_view name, std::string_view value, Ini::Stage stage) {
    const IniSetting* setting = Ini::find(name);
    const IniOverrides& overrides = state<IniOverrides>();
    if (stage == Ini::Stage::Runtime && overrides.authority < IniOverrides::Authority::Pool) {
        // Some checks put the value into effect, so they come after this.
        const IniOverrides::Entry* entry = overrides.find(name);
        if ((entry && entry->is_locked) || !stays_within_base_directories(name, value)) return false;
    }
    if (!setting || !accept(name, value, stage) || !ini().set(name, value, stage)) return false;
    report_deprecated_value(*setting);
    return true;
}

}  // namespace tusk::ext
