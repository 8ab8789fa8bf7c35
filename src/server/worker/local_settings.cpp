#include "server/worker/local_settings.h"

#include <fcntl.h>

#include <algorithm>

#include "ext/standard/ini/parser.h"
#include "ext/standard/streams/file_stream.h"
#include "ext/standard/system/setting_checks.h"
#include "runtime/errors.h"
#include "runtime/ini_overrides.h"

namespace tusk::server {
namespace {

void override_setting(std::string_view name, std::string_view value, IniOverrides::Authority authority) {
    // These shape the engine, which serves other requests too.
    if (name == "disable_functions" || name == "zend.multibyte" || name.starts_with("tusk."))
        return log_message(fmt::format("{} has no effect on one request; set it for the whole pool", name));
    state<IniOverrides>().with(authority, [&] { ext::change_setting(name, value, Ini::Stage::Runtime); });
}

}  // namespace

LocalSettings::Values LocalSettings::parse(const String& text, std::string_view origin) {
    ext::Configuration configuration;
    if (const std::string error = ext::parse_configuration(text, origin, configuration); !error.empty())
        log_message("PHP:  " + error);
    Values values;
    for (const auto [name, value] : *configuration.values) {
        if (!name.is_int() && value.is_string()) values.emplace_back(name.as_string().view(), value.as_string().view());
    }
    return values;
}

const LocalSettings::Values& LocalSettings::values_in(std::string_view path) {
    Folder& folder = folders_[std::string(path)];
    const Clock::time_point now = Clock::now();
    if (now < folder.expiry) return folder.values;
    const std::string name = fmt::format("{}/{}", path, ini().get_string("user_ini.filename"));
    const int file = open(name.c_str(), O_RDONLY | O_CLOEXEC);
    folder.values = file < 0 ? Values() : parse(*make_resource<ext::FileStream>(file, "rb")->read_all(), name);
    folder.expiry = now + std::chrono::seconds(std::clamp<int64_t>(ini().get_int("user_ini.cache_ttl"), 0, INT32_MAX));
    return folder.values;
}

void LocalSettings::apply(const Exchange& exchange) {
    using Authority = IniOverrides::Authority;
    for (const auto& [variable, authority] :
         {std::pair{"PHP_VALUE", Authority::Pool}, std::pair{"PHP_ADMIN_VALUE", Authority::Administrator}}) {
        const std::string_view text = exchange.variable(variable);
        if (text.empty()) continue;
        for (const auto& [name, value] : parse(*String::make(text), variable)) override_setting(name, value, authority);
    }
    if (ini().get_string("user_ini.filename").empty()) return;

    constexpr size_t kMostFolders = 4096;
    if (folders_.size() > kMostFolders) folders_.clear();
    // From the document root down, or only the script's folder if it lies elsewhere.
    const std::string_view script = exchange.variable("SCRIPT_FILENAME");
    std::string_view root = exchange.variable("DOCUMENT_ROOT");
    if (root.ends_with('/')) root.remove_suffix(1);
    const bool is_below = !root.empty() && script.starts_with(root) && script.substr(root.size()).starts_with('/');
    for (size_t end = is_below ? root.size() : script.rfind('/'); end != std::string_view::npos;
         end = script.find('/', end + 1)) {
        for (const auto& [name, value] : values_in(script.substr(0, end)))
            override_setting(name, value, Authority::Folder);
    }
}

}  // namespace tusk::server
