#include "cli/settings.h"

#include "ext/standard/system/setting_checks.h"
#include "runtime/ini.h"

namespace tusk::cli {

void apply_settings(std::span<const std::string> definitions) {
    for (const std::string_view definition : definitions) {
        const size_t equals = definition.find('=');
        std::string_view value = equals == std::string_view::npos ? "1" : definition.substr(equals + 1);
        if (value == "E_ALL") value = "30719";
        const std::string_view name = definition.substr(0, equals);
        if (ext::accept_setting(name, value)) ini().set(name, value, Ini::Stage::Startup);
    }
}

}  // namespace tusk::cli
