#include "cli/superglobals.h"

#include <unistd.h>

#include <chrono>

#include "runtime/ini.h"
#include "runtime/scope.h"

namespace tusk::cli {
namespace {

Arr environment() {
    Arr variables = Array::make_map(64);
    for (char** entry = environ; *entry; ++entry) {
        const std::string_view text = *entry;
        const size_t equals = text.find('=');
        if (equals == 0 || equals == std::string_view::npos) continue;
        variables->set(Key::of(*String::make(text.substr(0, equals))), Value::string(text.substr(equals + 1)));
    }
    return variables;
}

}  // namespace

void define_superglobals(std::string_view script_name, std::string_view script_path,
                         std::span<const std::string> arguments) {
    Scope& globals = Scope::global();
    for (const std::string_view name : {"_GET", "_POST", "_COOKIE", "_FILES"})
        globals.place(intern(name)) = Array::empty();

    Arr argv = Array::list({Value::string(script_name)});
    for (const std::string& argument : arguments) argv->append(Value::string(argument));
    globals.place(intern("argv")) = argv;
    globals.place(intern("argc")) = argv->size();

    const std::string_view order = ini().get_string("variables_order");
    const Arr variables = environment();
    Arr server = variables->copy();
    const double now = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    server->set_name("PHP_SELF", Value::string(script_name));
    server->set_name("SCRIPT_NAME", Value::string(script_name));
    server->set_name("SCRIPT_FILENAME", Value::string(script_path));
    server->set_name("PATH_TRANSLATED", Value::string(script_path));
    server->set_name("DOCUMENT_ROOT", String::empty());
    server->set_name("REQUEST_TIME", static_cast<int64_t>(now));
    server->set_name("REQUEST_TIME_FLOAT", now);
    server->set_name("argv", argv);
    server->set_name("argc", argv->size());
    globals.place(intern("_SERVER")) = order.find_first_of("Ss") != std::string_view::npos ? *server : Array::empty();
    globals.place(intern("_ENV")) = order.find_first_of("Ee") != std::string_view::npos ? *variables : Array::empty();
    globals.place(intern("_REQUEST")) = Array::empty();
}

}  // namespace tusk::cli
