#include "server/worker/script_runner.h"

#include <climits>

#include "ext/session/session.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/system/output_buffers.h"
#include "ext/standard/web/response.h"
#include "ext/standard/web/superglobals.h"
#include "ext/zlib/hooks.h"
#include "runtime/embedding.h"
#include "runtime/phase.h"
#include "server/worker/fastcgi_script.h"
#include "vm/scripts.h"

namespace tusk::server {
namespace {

void include_setting(std::string_view setting) {
    if (const std::string_view path = ini().get_string(setting); !path.empty())
        vm::include_file(IncludeMode::Require, *String::make(path));
}

/// Runs a script in `folder`, and gives what it returns.
Value run_main_script(std::string_view path, std::string_view folder) {
    if (!ext::enter_folder(*String::make(folder))) fatal_error("Cannot enter {}: {}", folder, std::strerror(errno));
    ext::forget_file_status();
    if (!ini().get_string("auto_prepend_file").empty()) {
        // It counts as the first file all the same.
        if (const Str real = ext::real_path(path)) separate(engine().included_files).set(Key::name(*real), true);
        include_setting("auto_prepend_file");
    }
    Value result = vm::include_file(IncludeMode::Require, *String::make(path)).value_or(Value());
    include_setting("auto_append_file");
    return result;
}

void connect_engine(Exchange& exchange) {
    ext::web::attach(exchange);
    ext::web::offer_late_superglobals();
    state<Embedding>().log = [&exchange](std::string_view message) { exchange.log(message); };
    ext::web::response().set_status(200);
}

void send_refusal(Exchange& exchange, const Refusal& refusal) {
    exchange.log(refusal.cause);
    ext::web::response().set_status(refusal.status);
    exchange.write(refusal.page);
}

}  // namespace

ScriptRunner::ScriptRunner(const Settings& settings) : settings_(settings) {
    char folder[PATH_MAX];
    home_ = getcwd(folder, sizeof folder) ? folder : "/";
}

int ScriptRunner::run(vm::Request& request, Exchange& exchange) {
    bool is_answered = true;
    request.run([&] { is_answered = run_scripts(exchange); });
    state<Phase>().name = "PHP Request Shutdown";
    const int status = request.finish();
    is_answered ? exchange.end() : exchange.decline();
    return status;
}

void ScriptRunner::obey_settings() {
    engine().services.set_time_limit(ini().get_int("max_execution_time"));
    ext::web::set_implicit_flush(ini().get_bool("implicit_flush"));
    ext::start_configured_buffer();
    if (!ini().get_bool("expose_php")) return;
    if (powered_by_.empty())
        powered_by_ = fmt::format("X-Powered-By: PHP/{}", find_constant("PHP_VERSION")->value.as_string());
    ext::web::response().add(powered_by_, false);
}

bool ScriptRunner::run_scripts(Exchange& exchange) {
    state<Phase>().name = "PHP Request Startup";
    connect_engine(exchange);
    if (settings_.protocol == Protocol::FastCgi) {
        if (const std::optional<Refusal> refusal = locate_fastcgi_script(exchange))
            return send_refusal(exchange, *refusal), true;
        local_settings_.apply(exchange);
    }
    obey_settings();
    ext::web::define_input_superglobals();
    ext::zlib::start_configured_compression();
    ext::session::start_automatically();
    state<Phase>().name = "Unknown";

    if (const std::optional<std::string>& router = settings_.router) {
        const std::string path = router->starts_with('/') ? *router : ext::join_path(home_, *router);
        if (!run_main_script(path, home_).is_false()) return true;
        if (!exchange.job().names_script) return false;
    }
    const std::string_view script = exchange.variable("SCRIPT_FILENAME");
    run_main_script(script, ext::directory_name(script));
    return true;
}

}  // namespace tusk::server
