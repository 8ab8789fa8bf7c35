#include "cli/ini_files.h"

#include <dirent.h>

#include <algorithm>

#include "base/ascii.h"
#include "cli/source.h"
#include "ext/standard/ini/configuration.h"
#include "ext/standard/ini/parser.h"
#include "ext/standard/streams/paths.h"
#include "runtime/symbols.h"

namespace tusk::cli {
namespace {

using ext::Configuration;

std::string environment_variable(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

/// The folders of a list with colons.
std::vector<std::string> folders_in(std::string_view list) {
    std::vector<std::string> folders;
    for (size_t start = 0, end = 0; start < list.size(); start = end + 1) {
        end = std::min(list.find(':', start), list.size());
        if (end > start) folders.emplace_back(list.substr(start, end - start));
    }
    return folders;
}

/// False after a syntax error; the lines before it still count.
bool load_text(const String& text, std::string_view file) {
    const std::string error = ext::parse_configuration(text, file, state<Configuration>());
    if (!error.empty()) fmt::print(stderr, "PHP:  {}\n", error);
    return error.empty();
}

/// False if there is no such file.
bool load_main_file(const std::string& path) {
    const Str text = path.empty() ? nullptr : read_file(path);
    if (!text) return false;
    Configuration& configuration = state<Configuration>();
    const Str resolved = ext::real_path(path);
    configuration.loaded_file = resolved ? resolved->view() : path;
    load_text(*text, configuration.loaded_file);
    configuration.values->set_name("cfg_file_path", Value::string(configuration.loaded_file));
    return true;
}

bool serves(const Options& options, server::Protocol protocol) {
    return options.action == Action::Serve && options.server.protocol == protocol;
}

std::string_view own_file_name(const Options& options) {
    if (serves(options, server::Protocol::Http)) return "php-cli-server.ini";
    return serves(options, server::Protocol::FastCgi) ? "php-fpm-fcgi.ini" : "php-cli.ini";
}

void find_main_file(const Options& options) {
    if (options.ignores_ini_files && !options.ini_path) return;
    const std::string named = options.ini_path.value_or(environment_variable("PHPRC"));
    if (load_main_file(named)) return;
    std::vector<std::string> folders = folders_in(named);
    if (!options.ini_path) folders.emplace_back(ext::directory_name(find_constant("PHP_BINARY")->value.as_string()));
    for (const std::string_view name : {own_file_name(options), std::string_view("php.ini")}) {
        for (const std::string& folder : folders) {
            if (load_main_file(ext::join_path(folder, name))) return;
        }
    }
}

std::vector<std::string> ini_files_in(const std::string& folder) {
    std::vector<std::string> paths;
    const std::unique_ptr<DIR, int (*)(DIR*)> directory(opendir(folder.c_str()), closedir);
    while (const dirent* entry = directory ? readdir(directory.get()) : nullptr) {
        if (std::string_view(entry->d_name).ends_with(".ini")) paths.push_back(ext::join_path(folder, entry->d_name));
    }
    std::ranges::sort(paths);
    return paths;
}

void scan_folders() {
    Configuration& configuration = state<Configuration>();
    configuration.scanned_folders = environment_variable("PHP_INI_SCAN_DIR");
    std::string& list = configuration.scanned_files;
    for (const std::string& folder : folders_in(configuration.scanned_folders)) {
        for (const std::string& path : ini_files_in(folder)) {
            if (const Str text = read_file(path); text && load_text(*text, path))
                list.append(list.empty() ? "" : ",\n").append(path);
        }
    }
    if (!list.empty()) list += '\n';
}

/// A value that starts with punctuation, such as a path, is taken as if in double quotes.
std::string line_for(std::string_view definition) {
    const size_t equals = definition.find('=');
    if (equals == std::string_view::npos) return fmt::format("{}=1\n", definition);
    const std::string_view value = definition.substr(equals + 1);
    if (value.empty() || ascii::is_alnum(value[0]) || value[0] == '"' || value[0] == '\'')
        return fmt::format("{}\n", definition);
    return fmt::format("{}=\"{}\"\n", definition.substr(0, equals), value);
}

}  // namespace

void read_configuration(const Options& options) {
    const auto set_default = [](std::string_view name, std::string_view value) {
        state<Configuration>().values->set_name(name, intern(value));
    };
    // A pool faces the public, and there is no system-wide php.ini to keep its errors off the pages.
    const bool is_pool = serves(options, server::Protocol::FastCgi);
    set_default("display_errors", is_pool ? "0" : "1");
    if (is_pool) set_default("log_errors", "1");
    std::string lines;
    for (const CommandSetting& setting : kCommandSettings) {
        if (options.action == Action::Serve) {
            set_default(setting.name, setting.php_default);
        } else {
            lines += fmt::format("{}={}\n", setting.name, setting.value);
        }
    }
    find_main_file(options);
    if (!options.ignores_ini_files) scan_folders();
    for (const std::string& definition : options.settings) lines += line_for(definition);
    load_text(*String::make(lines), "Unknown");
}

}  // namespace tusk::cli
