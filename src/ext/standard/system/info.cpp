#include "ext/standard/system/info.h"

#include <sys/utsname.h>
#include <unistd.h>

#include "base/version.h"
#include "ext/core/extensions.h"
#include "ext/standard/ini/configuration.h"
#include "ext/standard/markup.h"
#include "ext/standard/system/info.stub.h"
#include "ext/standard/system/output_buffers.h"
#include "ext/standard/web/client.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/scope.h"
#include "vm/scripts.h"

namespace tusk::ext {
namespace {

/// Shown as On or Off.
constexpr std::string_view kSwitches[] = {"allow_url_fopen",
                                          "allow_url_include",
                                          "auto_globals_jit",
                                          "display_startup_errors",
                                          "enable_dl",
                                          "enable_post_data_reading",
                                          "expose_php",
                                          "fatal_error_backtraces",
                                          "file_uploads",
                                          "html_errors",
                                          "ignore_repeated_errors",
                                          "ignore_repeated_source",
                                          "ignore_user_abort",
                                          "implicit_flush",
                                          "log_errors",
                                          "mail.add_x_header",
                                          "mail.mixed_lf_and_crlf",
                                          "register_argc_argv",
                                          "report_memleaks",
                                          "report_zend_debug",
                                          "short_open_tag",
                                          "xmlrpc_errors",
                                          "zend.detect_unicode",
                                          "zend.enable_gc",
                                          "zend.exception_ignore_args",
                                          "zend.multibyte",
                                          "zend.signal_check",
                                          "mbstring.encoding_translation",
                                          "mbstring.strict_detection",
                                          "pcre.jit",
                                          "assert.active",
                                          "assert.bail",
                                          "assert.exception",
                                          "assert.warning",
                                          "auto_detect_line_endings"};

constexpr std::string_view kRule = "\n\n _______________________________________________________________________\n\n";

std::string_view php_version() { return find_constant("PHP_VERSION")->value.as_string(); }
std::string_view or_none(std::string_view text) { return text.empty() ? "(none)" : text; }
void print_row(std::string_view name, std::string_view value) { echo(fmt::format("{} => {}\n", name, value)); }

/// Null if the function is disabled.
Value call_builtin(std::string_view name, std::span<const Value> arguments = {}) {
    const Callable function = Callable::resolve(Value::string(name));
    return function ? function.call(arguments) : Value();
}

void print_list(std::string_view title, std::string_view function) {
    const Value names = call_builtin(function);
    if (!names.is_array()) return;
    std::string list;
    for (const auto& [key, name] : names.as_array())
        list.append(list.empty() ? "" : ", ").append(to_string(name)->view());
    print_row(title, list);
}

std::string_view shown_value(std::string_view name, std::string_view value) {
    const auto is = [&](std::string_view word) { return ascii::equal_ignoring_case(value, word); };
    const bool is_on = is("on") || is("yes") || is("true") || parse_number(value).int_value != 0;
    if (name == "display_errors") return is("stderr") || is("2") ? "STDERR" : is_on || is("stdout") ? "STDOUT" : "Off";
    if (std::ranges::count(kSwitches, name)) return is_on ? "On" : "Off";
    return value.empty() ? "no value" : value;
}

std::string_view server_api() {
    if (!web::client()) return "Command Line Interface";
    return web::client()->extends_environment ? "FPM/FastCGI" : "Built-in HTTP server";
}

/// A browser gets the same text, but as a page in which the request's variables stay text.
void print_as_page(void (*print)(int64_t), int64_t parts) {
    if (!web::client()) return print(parts);
    start_native_output_buffer("phpinfo", [](std::string_view text, bool) {
        constexpr int64_t kQuotesAndSubstitute = 11;
        return String::make(
            fmt::format("<!DOCTYPE html>\n<html><head><title>PHP {} - phpinfo()</title></head>"
                        "<body><pre>{}</pre></body></html>\n",
                        php_version(), *encode_html_entities(*String::make(text), kQuotesAndSubstitute)));
    });
    print(parts);
    call_builtin("ob_end_flush", {});
}

void print_general() {
    const Configuration& configuration = state<Configuration>();
    utsname system{};
    uname(&system);
    echo(fmt::format("PHP Version => {}\n\nSystem => {} {} {} {} {}\n", php_version(), system.sysname, system.nodename,
                     system.release, system.version, system.machine));
    print_row("Server API", server_api());
    print_row("Virtual Directory Support", "disabled");
    print_row("Configuration File (php.ini) Path", find_constant("PHP_CONFIG_FILE_PATH")->value.as_string());
    print_row("Loaded Configuration File", or_none(configuration.loaded_file));
    print_row("Scan this dir for additional .ini files", or_none(configuration.scanned_folders));
    print_row("Additional .ini files parsed", or_none(configuration.scanned_files));
    print_row("PHP Integer Size", "64 bits");
    print_row("Debug Build", "no");
    print_row("Thread Safety", "disabled");
    print_row("Zend Multibyte Support", "provided by mbstring");
    echo("\n");
    print_list("Registered PHP Streams", "stream_get_wrappers");
    print_list("Registered Stream Socket Transports", "stream_get_transports");
    print_list("Registered Stream Filters", "stream_get_filters");
    echo(fmt::format("\nThis program is Tusk {}, an independent engine for PHP.\n", kVersion));
}

void print_modules() {
    std::vector<std::string_view> names = loaded_extensions();
    std::ranges::sort(names, {}, ascii::lowercase);
    for (const std::string_view name : names) echo(describe_extension(name));
    echo("\nAdditional Modules\n\nModule Name\n");
}

void print_environment() {
    echo("\nEnvironment\n\nVariable => Value\n");
    std::string rows;
    for (char** next = environ; *next; ++next) {
        const std::string_view entry = *next;
        if (const size_t equals = entry.find('='); equals != std::string_view::npos)
            rows += fmt::format("{} => {}\n", entry.substr(0, equals), entry.substr(equals + 1));
    }
    echo(rows);
}

void print_variables() {
    echo("\nPHP Variables\n\nVariable => Value\n");
    for (const std::string_view name : {"_REQUEST", "_GET", "_POST", "_FILES", "_COOKIE", "_SERVER", "_ENV"}) {
        if (const auto define = state<vm::ScriptHooks>().on_superglobal) define(name);
        const Value* variable = Scope::global().find(intern(name));
        if (!variable || !variable->deref().is_array()) continue;
        const Arr entries = variable->deref().as_array();
        for (const auto& [key, element] : *entries) {
            const Value arguments[] = {element.deref(), true};
            const Str text = to_string(arguments[0].is_array() ? call_builtin("print_r", arguments) : arguments[0]);
            print_row(fmt::format("${}['{}']", name, *to_string(key.to_value())), *text);
        }
    }
}

void print_credits(int64_t parts) {
    constexpr int64_t kGroup = 1;
    constexpr int64_t kGeneral = 2;
    echo("PHP Credits\n");
    if (parts & kGroup) echo("\nPHP Group\nPHP's own authors are listed at https://www.php.net/credits.php\n");
    if (parts & kGeneral) echo("\nTusk\nThe Tusk authors\n");
}

}  // namespace

std::string describe_settings(std::string_view extension) {
    std::string rows;
    for (const IniSetting& setting : Ini::settings()) {
        if (!ascii::equal_ignoring_case(setting.extension, extension)) continue;
        rows += fmt::format("{} => {} => {}\n", setting.name, shown_value(setting.name, ini().get_string(setting.name)),
                            shown_value(setting.name, ini().get_configured(setting.name).value_or("")));
    }
    return rows.empty() ? rows : "\nDirective => Local Value => Master Value\n" + rows;
}

std::string describe_extension(std::string_view name) {
    const std::string status = name == "Core"         ? fmt::format("PHP Version => {}", php_version())
                               : name == "Reflection" ? "Reflection => enabled"
                                                      : fmt::format("{} support => enabled", name);
    return fmt::format("\n{}\n\n{}\n{}", name, status, describe_settings(name));
}

void print_info(int64_t parts) {
    echo("phpinfo()\n");
    if (parts & kInfoGeneral) print_general();
    if (parts & kInfoConfiguration) echo(fmt::format("{}\nConfiguration\n", kRule));
    if (parts & kInfoModules) {
        print_modules();
    } else if (parts & kInfoConfiguration) {
        echo("\nPHP Core\n" + describe_settings("core"));
    }
    if (parts & kInfoEnvironment) print_environment();
    if (parts & kInfoVariables) print_variables();
    if (parts & kInfoCredits) {
        echo(kRule);
        print_credits(-1);
    }
    if (parts & kInfoLicense) echo("\nLicense\nTusk is free software under the MIT License; see the file LICENSE.\n");
}

static Value php_phpinfo(int64_t parts) {
    print_as_page(print_info, parts);
    return true;
}

static Value php_phpcredits(int64_t parts) {
    print_as_page(print_credits, parts);
    return true;
}

}  // namespace tusk::ext
