#include "ext/standard/web/superglobals.h"

#include "base/ascii.h"
#include "ext/filter/input.h"
#include "ext/standard/encodings.h"
#include "ext/standard/query.h"
#include "ext/standard/system/environment.h"
#include "ext/standard/web/body.h"
#include "ext/standard/web/client.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/scope.h"
#include "vm/scripts.h"

namespace tusk::ext::web {
namespace {

struct LateSuperglobals : ExtensionState {
    bool has_server = false;
    bool has_environment = false;
    bool has_request = false;
};

/// `letter` is in upper case.
bool has_letter(std::string_view order, char letter) {
    return order.find(letter) != std::string_view::npos ||
           order.find(ascii::to_lower(letter)) != std::string_view::npos;
}

bool is_filled(char letter) { return has_letter(ini().get_string("variables_order"), letter); }

void define(std::string_view name, Arr value) { Scope::global().place(intern(name)) = std::move(value); }

void add_credentials(Array& server, std::string_view authorization) {
    const std::string_view scheme = authorization.substr(0, authorization.find(' ') + 1);
    const std::string_view credentials = authorization.substr(scheme.size());
    if (ascii::equal_ignoring_case(scheme, "Digest ")) server.set_name("PHP_AUTH_DIGEST", Value::string(credentials));
    if (!ascii::equal_ignoring_case(scheme, "Basic ")) return;
    const Str decoded = base64_decode(credentials, false);
    const std::string_view pair = decoded ? decoded->c_str() : "";
    const size_t colon = pair.find(':');
    if (colon == std::string_view::npos) return;
    server.set_name("PHP_AUTH_USER", Value::string(pair.substr(0, colon)));
    if (colon + 1 < pair.size()) server.set_name("PHP_AUTH_PW", Value::string(pair.substr(colon + 1)));
}

void add_arguments(Array& server, std::string_view query) {
    deprecated(
        "Deriving $_SERVER['argv'] from the query string is deprecated. Configure register_argc_argv=0 to turn this "
        "message off");
    Arr words = Array::make();
    for (size_t start = 0, end = 0; !query.empty() && start <= query.size(); start = end + 1) {
        end = std::min(query.find('+', start), query.size());
        words->append(Value::string(query.substr(start, end - start)));
    }
    server.set_name("argv", words);
    server.set_name("argc", words->size());
}

Arr server_variables() {
    constexpr size_t kRoomForOurs = 4;
    if (!is_filled('S')) return Array::empty();
    const Client& from = *client();
    Arr server = Array::make_map(from.variables.size() + kRoomForOurs);
    // The names are the client's, so they must not be interned.
    for (const auto& [name, value] : from.variables) server->set(Key::of(*String::make(name)), Value::string(value));
    add_credentials(*server, from.variable("HTTP_AUTHORIZATION"));
    server->set_name("REQUEST_TIME_FLOAT", from.arrival_time);
    server->set_name("REQUEST_TIME", static_cast<int64_t>(from.arrival_time));
    if (ini().get_bool("register_argc_argv")) add_arguments(*server, from.variable("QUERY_STRING"));
    return server;
}

void merge_into(Array& target, const Array& source) {
    check_native_stack();
    for (const auto [key, value] : source) {
        Value& place = target.find_or_add(key);
        if (place.is_array() && value.is_array()) {
            merge_into(place.mutable_array(), value.as_array());
        } else {
            place = value;
        }
    }
}

Arr request_variables() {
    constexpr std::string_view kLetters = "PGC";
    static_assert(RequestInput::Post == 0 && RequestInput::Get == 1 && RequestInput::Cookie == 2);
    const std::string_view order = ini().get("request_order").value_or(ini().get_string("variables_order"));
    Arr merged = Array::make();
    for (size_t i = 0; i < order.size(); ++i) {
        const char letter = ascii::to_upper(order[i]);
        const size_t source = kLetters.find(letter);
        if (source == std::string_view::npos || has_letter(order.substr(0, i), letter)) continue;
        if (const Arr& variables = state<RequestInput>().variables[source]) merge_into(*merged, *variables);
    }
    return merged;
}

void define_on_first_mention(std::string_view name) {
    LateSuperglobals& late = state<LateSuperglobals>();
    if (name == "_SERVER" && !std::exchange(late.has_server, true)) {
        define(name, state<RequestInput>().variables[RequestInput::Server] = server_variables());
    } else if (name == "_ENV" && !std::exchange(late.has_environment, true)) {
        define(name, is_filled('E') ? environment_variables() : Arr(Array::empty()));
    } else if (name == "_REQUEST" && !std::exchange(late.has_request, true)) {
        define(name, request_variables());
    }
}

void define_input(std::string_view name, RequestInput::Source source, Arr variables) {
    if (!variables->is_empty()) state<RequestInput>().variables[source] = variables;
    define(name, std::move(variables));
}

}  // namespace

Str find_in_superglobal(std::string_view superglobal, std::string_view key) {
    if (const auto define = state<vm::ScriptHooks>().on_superglobal) define(superglobal);
    const Value* variables = Scope::global().find(intern(superglobal));
    if (!variables || !variables->deref().is_array()) return nullptr;
    const Value* value = variables->deref().as_array().find_name(key);
    return value && value->deref().is_string() ? Str(value->deref().as_string()) : nullptr;
}

void offer_late_superglobals() {
    state<vm::ScriptHooks>().on_superglobal = define_on_first_mention;
    state<RequestInput>().load_environment = environment_variables;
}

void define_input_superglobals() {
    const std::string_view query = client()->variable("QUERY_STRING");
    const std::string_view cookies = client()->variable("HTTP_COOKIE");
    const Arr none = Array::empty();
    define_input("_GET", RequestInput::Get, !query.empty() && is_filled('G') ? parse_query(query) : none);
    const Form form = is_filled('P') ? read_posted_form() : Form();
    define_input("_POST", RequestInput::Post, form.fields);
    define_input("_COOKIE", RequestInput::Cookie, !cookies.empty() && is_filled('C') ? parse_cookies(cookies) : none);
    define("_FILES", form.files);
    if (ini().get_bool("auto_globals_jit")) return;
    for (const std::string_view name : {"_SERVER", "_ENV", "_REQUEST"}) define_on_first_mention(name);
}

}  // namespace tusk::ext::web
