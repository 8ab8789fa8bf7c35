#include "cli/describe.h"

#include "base/version.h"
#include "cli/ini_files.h"
#include "cli/status.h"
#include "cli/superglobals.h"
#include "ext/core/extensions.h"
#include "ext/reflection/export.h"
#include "ext/standard/ini/configuration.h"
#include "ext/standard/system/info.h"
#include "runtime/engine.h"
#include "vm/cache/store.h"

namespace tusk::cli {
namespace {

namespace reflection = ext::reflection;

std::string quoted_or_none(std::optional<std::string_view> text) {
    return text ? fmt::format("\"{}\"", *text) : "(none)";
}

std::optional<std::string_view> unless_empty(std::string_view text) {
    return text.empty() ? std::nullopt : std::optional(text);
}

void list_modules() {
    std::vector<std::string_view> names = ext::loaded_extensions();
    std::ranges::sort(names, {}, ascii::lowercase);
    echo("[PHP Modules]\n");
    for (const std::string_view name : names) echo(fmt::format("{}\n", name));
    echo("\n[Zend Modules]\n\n");
}

void list_ini_files() {
    const ext::Configuration& configuration = state<ext::Configuration>();
    echo(
        fmt::format("Configuration File (php.ini) Path: \"{}\"\nLoaded Configuration File:         {}\n"
                    "Scan for additional .ini files in: {}\nAdditional .ini files parsed:      {}\n",
                    find_constant("PHP_CONFIG_FILE_PATH")->value.as_string(),
                    quoted_or_none(unless_empty(configuration.loaded_file)),
                    quoted_or_none(unless_empty(configuration.scanned_folders)),
                    unless_empty(configuration.scanned_files).value_or("(none)")));
}

void list_ini_changes() {
    echo("Non-default INI settings:\n");
    for (const IniSetting& setting : Ini::settings()) {
        std::optional<std::string_view> original;
        if (setting.default_value) original = setting.default_value;
        for (const CommandSetting& own : kCommandSettings) {
            if (own.name == setting.name) original = own.php_default;
        }
        if (const auto value = ini().get(setting.name); value != original)
            echo(fmt::format("{}: {} -> {}\n", setting.name, quoted_or_none(original), quoted_or_none(value)));
    }
}

int show(std::string_view text) {
    echo(fmt::format("{}\n", text));
    return kSuccess;
}

int refuse(std::string_view missing) {
    echo(fmt::format("Exception: {} does not exist\n", missing));
    return kFailure;
}

int refuse_class(std::string_view name) { return refuse(fmt::format("Class \"{}\"", name)); }

int reflect_function(std::string_view name) {
    const size_t colons = name.find("::");
    if (colons == std::string_view::npos) {
        const Function* function = find_function(name);
        return function ? show(reflection::export_function(*function)) : refuse(fmt::format("Function {}()", name));
    }
    Class* cls = find_class(name.substr(0, colons));
    if (!cls) return refuse_class(name.substr(0, colons));
    const Function* method = cls->find_method(ascii::lowercase(name.substr(colons + 2)));
    return method ? show(reflection::export_function(*method, cls))
                  : refuse(fmt::format("Method {}{}()", *cls->name, name.substr(colons)));
}

int reflect_class(std::string_view name) {
    Class* cls = find_class(name);
    return cls ? show(reflection::export_class(*cls)) : refuse_class(name);
}

int reflect_extension(std::string_view name) {
    const std::string text = reflection::export_extension(name);
    return text.empty() ? refuse(fmt::format("Extension \"{}\"", name)) : show(text);
}

int show_extension_info(std::string_view name) {
    const std::string text = name == "main" ? ext::describe_settings("core") : reflection::export_extension_info(name);
    echo(text.empty() ? fmt::format("Extension '{}' not present.\n", name) : text);
    return text.empty() ? kFailure : kSuccess;
}

int clear_cache() {
    const std::string folder = vm::cache::Store::default_folder();
    const std::error_code error = vm::cache::Store::clear(folder);
    if (error) fmt::print(stderr, "Could not clear {}: {}\n", folder, error.message());
    return error ? kFailure : kSuccess;
}

}  // namespace

int describe(const Options& options) {
    switch (options.action) {
        case Action::Version:
            return show(
                fmt::format("PHP {} (cli) (Tusk {}) (NTS)", find_constant("PHP_VERSION")->value.as_string(), kVersion));
        case Action::Modules: list_modules(); break;
        case Action::Info:
            define_superglobals(std::nullopt, options.arguments);
            ext::print_info(~int64_t{ext::kInfoCredits});
            break;
        case Action::IniFiles: list_ini_files(); break;
        case Action::IniChanges: list_ini_changes(); break;
        case Action::ReflectFunction: return reflect_function(options.subject);
        case Action::ReflectClass: return reflect_class(options.subject);
        case Action::ReflectExtension: return reflect_extension(options.subject);
        case Action::ReflectZendExtension: return refuse(fmt::format("Zend Extension \"{}\"", options.subject));
        case Action::ExtensionInfo: return show_extension_info(options.subject);
        case Action::ClearCache: return clear_cache();
        default: echo(usage());
    }
    return kSuccess;
}

}  // namespace tusk::cli
