#include "ext/session/functions.stub.h"

#include "ext/session/session.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/setting_checks.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using session::current;

bool require_active(std::string_view complaint) {
    if (!current().is_active()) function_warning("{} when there is no active session", complaint);
    return current().is_active();
}

/// Returns `read_and_close`.
bool apply_options(const Array& options) {
    bool closes = false;
    for (const auto [key, element] : options) {
        if (key.is_int()) throw_argument_value_error(1, "must be of type array with keys as string");
        const String& name = key.as_string();
        const Value value = element.deref();
        if (!value.is_string() && !value.is_int() && !value.is_bool()) {
            throw_type_error(R"(session_start(): Option "{}" must be of type string|int|bool, {} given)", name,
                             value_name(value));
        }
        if (name == "read_and_close") {
            if (value.is_string() && parse_number(value.as_string()).kind != ParsedNumber::Kind::Int) {
                throw_type_error(
                    R"(session_start(): Option "{}" value must be of type compatible with int, "{}" given)", name,
                    value.as_string());
            }
            closes = to_int(value) != 0;
        } else if (!change_setting(fmt::format("session.{}", name), *to_string(value), Ini::Stage::Runtime)) {
            function_warning(R"(Setting option "{}" failed)", name);
        }
    }
    return closes;
}

}  // namespace

static bool php_session_start(const Array& options) {
    session::Session& session = current();
    if (session.is_active()) {
        function_notice("{}", session.with_origin("Ignoring session_start() because a session is already active"));
        return true;
    }
    if (ini().get_bool("session.use_cookies") && !session::headers_are_open("Session cannot be started")) return false;
    const bool closes = apply_options(options);
    if (!session.start()) {
        session.clear_variables();
        return false;
    }
    if (closes) session.abort();
    return true;
}

static Value php_session_id(String* id) {
    session::Session& session = current();
    if (id && !session.may_change("Session ID", ini().get_bool("session.use_cookies"))) return false;
    Value old = Value::string(session.id ? session.id->c_str() : "");
    if (id) session.id = *id;
    return old;
}

static Value php_session_create_id(String& prefix) {
    if (require_path(prefix).size() > session::kLongestId)
        throw_argument_value_error(1, "cannot be longer than {} characters", session::kLongestId);
    if (!prefix.is_empty() && !session::is_valid_id(prefix)) {
        function_warning("Prefix cannot contain special characters. {}", session::kIdRule);
        return false;
    }
    session::Session& session = current();
    const Str id =
        session.is_active() && !session.is_in_handler ? session.create_unused_id() : session::make_random_id();
    if (id) return String::concat(prefix, *id);
    function_warning("Failed to create new ID");
    return false;
}

static bool php_session_regenerate_id(bool destroy_old) {
    return require_active("Session ID cannot be regenerated") &&
           session::headers_are_open("Session ID cannot be regenerated") && current().regenerate_id(destroy_old);
}

static bool php_session_decode(String& data) {
    return require_active("Session data cannot be decoded") && current().decode(data);
}

static Value php_session_encode() { return or_false(current().encode()); }
static bool php_session_destroy() { return current().destroy(); }

static bool php_session_unset() {
    if (!current().is_active()) return false;
    current().clear_variables();
    return true;
}

static Value php_session_gc() {
    if (!require_active("Session cannot be garbage collected")) return false;
    const std::optional<int64_t> removed = current().collect_garbage();
    return removed ? Value(*removed) : Value(false);
}

static bool php_session_write_close() {
    if (!current().is_active()) return false;
    current().commit();
    return true;
}

static bool php_session_abort() {
    if (!current().is_active()) return false;
    current().abort();
    return true;
}

static bool php_session_reset() {
    if (!current().is_active()) return false;
    current().load();
    return true;
}

static int64_t php_session_status() { return current().is_active() ? 2 : session::Session::is_enabled(); }
static void php_session_register_shutdown() { session::commit_at_shutdown(); }

}  // namespace tusk::ext
