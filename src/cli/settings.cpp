#include "cli/settings.h"

#include "base/ascii.h"
#include "ext/standard/ini/parser.h"
#include "ext/standard/system/setting_checks.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::cli {

/// A line of php.ini. A value that starts with punctuation, such as a path, is taken as it stands.
static std::string ini_line(std::string_view definition) {
    const size_t equals = definition.find('=');
    if (equals == std::string_view::npos) return fmt::format("{}=1", definition);
    const std::string_view value = definition.substr(equals + 1);
    if (value.empty() || ascii::is_alnum(value[0]) || value[0] == '"' || value[0] == '\'')
        return std::string(definition);
    return fmt::format(R"({}="{}")", definition.substr(0, equals), value);
}

void apply_settings(std::span<const std::string> definitions) {
    for (const std::string_view definition : definitions) {
        const Arr settings = ext::parse_ini(*String::make(ini_line(definition) + '\n'));
        if (!settings) continue;
        for (const auto [name, value] : *settings) {
            if (!name.is_int() && value.is_string() &&
                ext::accept_setting(name.as_string(), value.as_string(), Ini::Stage::Startup)) {
                ini().set(name.as_string(), value.as_string(), Ini::Stage::Startup);
            }
        }
    }
}

}  // namespace tusk::cli
