#include "cli/superglobals.h"

#include <chrono>

#include "ext/filter/input.h"
#include "ext/session/session.h"
#include "ext/standard/system/environment.h"
#include "runtime/ini.h"
#include "runtime/scope.h"
#include "vm/scripts.h"

namespace tusk::cli {
namespace {

struct LateSuperglobals : ExtensionState {
    bool has_environment = false;
    bool has_request = false;
};

/// `letters` are both cases of its letter in `variables_order`.
bool is_filled(std::string_view letters) {
    return ini().get_string("variables_order").find_first_of(letters) != std::string_view::npos;
}

void define_on_first_mention(std::string_view name) {
    LateSuperglobals& late = state<LateSuperglobals>();
    if (name == "_ENV" && !std::exchange(late.has_environment, true))
        Scope::global().place(intern(name)) =
            is_filled("Ee") ? Value(ext::environment_variables()) : Value(Array::empty());
    if (name == "_REQUEST" && !std::exchange(late.has_request, true))
        Scope::global().place(intern(name)) = Array::empty();
}

Arr server_variables(const Value& script_name, std::string_view script_path, const Arr& argv) {
    Arr server = ext::environment_variables();
    const double now = std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
    server->set_name("PHP_SELF", script_name);
    server->set_name("SCRIPT_NAME", script_name);
    server->set_name("SCRIPT_FILENAME", Value::string(script_path));
    server->set_name("PATH_TRANSLATED", Value::string(script_path));
    server->set_name("DOCUMENT_ROOT", String::empty());
    server->set_name("REQUEST_TIME", static_cast<int64_t>(now));
    server->set_name("REQUEST_TIME_FLOAT", now);
    server->set_name("argv", argv);
    server->set_name("argc", argv->size());
    return server;
}

}  // namespace

void define_superglobals(const std::optional<std::string>& file, std::span<const std::string> arguments) {
    const Value script_name = Value::string(file.value_or("Standard input code"));
    Arr argv = Array::list({script_name});
    for (const std::string& argument : arguments) argv->append(Value::string(argument));

    Scope& globals = Scope::global();
    globals.place(intern("argv")) = argv;
    globals.place(intern("argc")) = argv->size();
    for (const std::string_view name : {"_GET", "_POST", "_COOKIE", "_FILES"})
        globals.place(intern(name)) = Array::empty();
    globals.place(intern("_SERVER")) =
        is_filled("Ss") ? Value(server_variables(script_name, file.value_or(""), argv)) : Value(Array::empty());

    ext::RequestInput& input = state<ext::RequestInput>();
    input.variables[ext::RequestInput::Server] = globals.place(intern("_SERVER")).as_array();
    input.load_environment = ext::environment_variables;
    state<vm::ScriptHooks>().on_superglobal = define_on_first_mention;
    ext::session::start_automatically();
    if (ini().get_bool("auto_globals_jit")) return;
    define_on_first_mention("_ENV");
    define_on_first_mention("_REQUEST");
}

}  // namespace tusk::cli
