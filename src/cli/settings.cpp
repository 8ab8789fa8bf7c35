#include "cli/settings.h"

#include "ext/core/extensions.h"
#include "ext/mbstring/script_encoding.h"
#include "ext/standard/ini/configuration.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/system/output_buffers.h"
#include "ext/standard/system/setting_checks.h"
#include "runtime/builtin.h"
#include "runtime/engine.h"
#include "runtime/phase.h"
#include "vm/scripts.h"

namespace tusk::cli {
namespace {

using ext::Configuration;

/// They decide how the others are taken, and where warnings about them go.
constexpr std::string_view kAppliedFirst[] = {
    "error_reporting", "display_errors", "display_startup_errors", "html_errors",
    "log_errors",      "error_log",      "max_memory_limit",       "session.use_only_cookies"};

/// Scripts that count on one of these being on are not safe to run.
constexpr std::string_view kRemovedSettings[] = {"allow_call_time_pass_reference",
                                                 "asp_tags",
                                                 "define_syslog_variables",
                                                 "highlight.bg",
                                                 "magic_quotes_gpc",
                                                 "magic_quotes_runtime",
                                                 "magic_quotes_sybase",
                                                 "register_globals",
                                                 "register_long_arrays",
                                                 "safe_mode",
                                                 "safe_mode_allowed_env_vars",
                                                 "safe_mode_exec_dir",
                                                 "safe_mode_gid",
                                                 "safe_mode_include_dir",
                                                 "safe_mode_protected_env_vars",
                                                 "track_errors",
                                                 "zend.ze1_compatibility_mode"};

/// The builtins without those of `disable_functions`.
struct EnabledBuiltins : LastingState {
    std::vector<BuiltinDeclaration> functions;
    BuiltinTables tables;
};

std::optional<std::string_view> configured(std::string_view name) {
    const Value* value = state<Configuration>().values->find(Key::name(intern(name)));
    return value && value->is_string() ? std::optional(value->as_string().view()) : std::nullopt;
}

void apply(std::string_view name) {
    const std::optional<std::string_view> value = configured(name);
    if (value && value != ini().get_configured(name)) ext::change_setting(name, *value, Ini::Stage::Startup);
}

/// A line may give a name, a file name or a path.
void check_extension(std::string_view library) {
    const std::string_view name = ext::base_name(library, ".so");
    if (name.empty() || name == "opcache" || ext::is_extension_loaded(name)) return;
    report(Severity::CoreWarning,
           fmt::format("PHP Startup: Unable to load dynamic library '{}' (Tusk has no such extension built in, and "
                       "cannot load those made for PHP)",
                       library),
           {});
}

void disable_functions(std::string_view list) {
    EnabledBuiltins& enabled = state<EnabledBuiltins>();
    enabled.tables = *engine().services.builtins;
    enabled.functions.assign(enabled.tables.functions.begin(), enabled.tables.functions.end());
    for (size_t start = 0, end = 0; start < list.size(); start = end + 1) {
        end = std::min(list.find_first_of(", ", start), list.size());
        const std::string name = ascii::lowercase(list.substr(start, end - start));
        if (name == "exit" || name == "die") {
            warning("Cannot disable function {}()", name);
        } else {
            std::erase_if(enabled.functions, [&](const BuiltinDeclaration& function) { return function.key == name; });
        }
    }
    enabled.tables.functions = enabled.functions;
    engine().services.builtins = &enabled.tables;
}

bool has_no_removed_settings() {
    for (const auto& [key, value] : *state<Configuration>().values) {
        if (key.is_int() || !value.is_string() || !std::ranges::count(kRemovedSettings, key.as_string().view()) ||
            parse_number(value.as_string()).int_value == 0)
            continue;
        report_without_ending(Severity::CoreError,
                              fmt::format("Directive '{}' is no longer available in PHP", key.as_string()), {});
        return false;
    }
    return true;
}

}  // namespace

bool apply_settings() {
    state<Phase>().name = "PHP Startup";
    for (const std::string_view name : kAppliedFirst) apply(name);
    if (!ini().get_bool("display_startup_errors")) {
        ini().set("display_errors", "0");
        ini().set("log_errors", "1");
    }

    const Configuration& configuration = state<Configuration>();
    for (const auto& [key, value] : *configuration.values) {
        if (!key.is_int() && !std::ranges::count(kAppliedFirst, key.as_string().view())) apply(key.as_string());
    }
    for (const std::string& library : configuration.extensions) check_extension(library);
    if (const std::string_view list = ini().get_string("disable_functions"); !list.empty()) disable_functions(list);
    if (ini().get_bool("zend.multibyte")) state<vm::ScriptHooks>().decode = ext::decode_script;
    const bool may_run = has_no_removed_settings();

    // Messages from before the request do not send its headers.
    engine().output.started = false;
    state<Phase>().name = "PHP Request Startup";
    ext::start_configured_buffer();
    ini().restore("display_errors");
    ini().restore("log_errors");
    state<Phase>().name = "Unknown";
    return may_run;
}

}  // namespace tusk::cli
