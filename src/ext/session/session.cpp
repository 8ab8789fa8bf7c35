#include "ext/session/session.h"

#include "base/ascii.h"
#include "ext/random/system_random.h"
#include "ext/session/formats.h"
#include "ext/standard/web/superglobals.h"
#include "runtime/engine.h"
#include "runtime/scope.h"
#include "vm/request_end.h"

namespace tusk::ext::session {
namespace {

const DataFormat* chosen_format() { return DataFormat::find(ini().get_string("session.serialize_handler")); }
Str setting(std::string_view name) { return String::make(ini().get_string(name)); }

/// Runs `clean_up` after `action`, even if that throws or exits. PHP code then does not run, since that is pending.
template <class Action, class CleanUp>
void run_then(Action action, CleanUp clean_up) {
    try {
        action();
    } catch (const Unwind&) {
        clean_up();
        throw;
    }
    clean_up();
}

}  // namespace

Session::Session() {
    state<vm::RequestEnd>().actions.push_back([] { current().commit(); });
}

bool Session::is_enabled() {
    const std::string_view store = ini().get_string("session.save_handler");
    return chosen_format() && (store == "user" || ascii::equal_ignoring_case(store, "files"));
}

std::string Session::with_origin(std::string_view message) const { return fmt::format("{} ({})", message, origin_); }

std::string Session::store_description() const {
    return fmt::format("{} (path: {})", uses_user_store() ? "user" : "files", ini().get_string("session.save_path"));
}

bool Session::may_change(std::string_view subject, bool needs_headers) const {
    if (is_active_) {
        function_warning("{} cannot be changed {}", subject, with_origin("when a session is active"));
        return false;
    }
    return !needs_headers || headers_are_open(fmt::format("{} cannot be changed", subject));
}

void Session::take_id_from_request() {
    const Str name = setting("session.name");
    if (ini().get_bool("session.use_cookies")) id = web::find_in_superglobal("_COOKIE", *name);
    if (id) lacks_cookie_ = false;
    if (lacks_cookie_) {
        id = web::find_in_superglobal("_GET", *name);
        if (!id) id = web::find_in_superglobal("_POST", *name);
        const Str referrer = web::find_in_superglobal("_SERVER", "HTTP_REFERER");
        if (referrer && !referrer->is_empty() &&
            referrer->view().find(ini().get_string("session.referer_check")) == std::string_view::npos)
            id = nullptr;
    }
    if (id) sends_cookie_ = false;
}

bool Session::start() {
    if (!is_enabled()) {
        function_warning(R"(Cannot find session {} handler "{}" - session startup failed)",
                         chosen_format() ? "save" : "serialization",
                         ini().get_string(chosen_format() ? "session.save_handler" : "session.serialize_handler"));
        return false;
    }
    lacks_cookie_ = !ini().get_bool("session.use_only_cookies");
    sends_cookie_ = true;
    if (!id) take_id_from_request();
    // It may be written into a page.
    if (id && id->view().find_first_of("\r\n\t <>'\"\\") != std::string_view::npos) id = nullptr;
    bool has_started = false;
    run_then([&] { has_started = load() && send_cache_headers(); },
             [&] {
                 if (has_started) return;
                 id = nullptr;
                 abort();
             });
    return has_started && is_active_;
}

bool Session::open_store() { return store().open(*setting("session.save_path"), *setting("session.name")); }

bool Session::load() {
    is_active_ = true;
    bool is_loaded = false;
    run_then([&] { is_loaded = open_and_read(); },
             [&] {
                 if (has_pending()) abort();
             });
    return is_loaded;
}

bool Session::open_and_read() {
    if (!open_store()) {
        abort();
        function_warning("Failed to initialize storage module: {}", store_description());
        return false;
    }
    if (!id || id->is_empty() || (ini().get_bool("session.use_strict_mode") && store().contains(*Str(id)) == false)) {
        id = store().create_id();
        sends_cookie_ = true;
    }
    announce_id();
    reset_variables();
    const Str data = id ? store().read(*Str(id)) : nullptr;
    if (!data) {
        abort();
        function_warning("Failed to read session data: {}", store_description());
        return false;
    }
    const auto divisor = static_cast<uint64_t>(ini().get_int("session.gc_divisor"));
    const auto probability = static_cast<uint64_t>(ini().get_int("session.gc_probability"));
    if (probability > 0 && system_random<uint64_t>() % divisor < probability) collect_garbage();
    const Location where = current_location();
    origin_ = where.file ? fmt::format("started from {} on line {}", *where.file, where.line) : "started automatically";
    stored_data_ = ini().get_bool("session.lazy_write") ? data : nullptr;
    decode(*data);
    return true;
}

void Session::announce_id() {
    const Str announced = id;
    if (std::exchange(sends_cookie_, false) && ini().get_bool("session.use_cookies")) send_cookie(*announced);
    const Value pair =
        Value::string(lacks_cookie_ ? fmt::format("{}={}", ini().get_string("session.name"), *announced) : "");
    if (Constant* constant = find_constant("SID")) {
        constant->value = pair;
    } else {
        define_constant("SID", pair)->is_deprecated = true;
    }
    if (!lacks_cookie_ || !ini().get_bool("session.use_trans_sid")) return;
    rewriter_.reset();
    rewriter_.add(*setting("session.name"), *announced);
}

void Session::reset_variables() {
    variables_ = Reference::make(Array::empty());
    Scope::global().place(intern("_SESSION")) = variables_;
}

void Session::clear_variables() {
    if (variables_ && variables_->value.is_array()) variables_->value = Array::empty();
}

Str Session::encode() {
    if (!variables_ || !variables_->value.is_array()) {
        function_warning("Cannot encode non-existent session");
        return nullptr;
    }
    return chosen_format()->encode(*Arr(variables_->value.as_array()));
}

bool Session::decode(const String& data) {
    if (!variables_) reset_variables();
    bool is_sound = false;
    run_then([&] { is_sound = chosen_format()->decode(data, *Ref<Reference>(variables_)); },
             [&] {
                 if (is_sound) return;
                 destroy();
                 reset_variables();
                 function_warning("Failed to decode session object. Session has been destroyed");
             });
    return is_sound;
}

void Session::save() {
    if (!id || !variables_ || !variables_->value.is_array()) return;
    const Str key = id;
    const Str data = encode();
    const bool is_unchanged = data && stored_data_ && *data == *stored_data_;
    if (is_unchanged ? store().touch(*key, *data) : store().write(*key, data ? *data : String::empty())) return;
    function_warning("{}", store().describe_write_failure(ini().get_string("session.save_path"), is_unchanged));
}

void Session::commit() {
    if (is_active_) run_then([&] { save(); }, [&] { abort(); });
}

void Session::abort() {
    if (is_active_) run_then([&] { store().close(); }, [&] { is_active_ = false; });
}

bool Session::destroy() {
    if (!is_active_) {
        function_warning("Trying to destroy uninitialized session");
        return false;
    }
    bool is_destroyed = true;
    run_then(
        [&] {
            is_destroyed = !id || store().destroy(*Str(id));
            if (!is_destroyed) function_warning("Session object destruction failed");
        },
        [&] {
            variables_ = nullptr;
            run_then([&] { abort(); }, [&] { id = nullptr; });
        });
    return is_destroyed;
}

Str Session::create_unused_id() {
    for (int tries = 0; tries < 3; ++tries) {
        Str candidate = store().create_id();
        if (store().contains(*candidate) != true) return candidate;
    }
    return nullptr;
}

bool Session::regenerate_id(bool destroy_old) {
    const auto replace = [&] {
        const Str old = id;
        const Str data = destroy_old ? nullptr : encode();
        if (destroy_old ? !store().destroy(*old) : !store().write(*old, data ? *data : String::empty())) {
            abort();
            function_warning("Session {} failed. ID: {}", destroy_old ? "object destruction" : "write",
                             store_description());
            return false;
        }
        store().close();
        stored_data_ = nullptr;
        if (!open_store()) throw_error("Failed to open session: {}", store_description());
        const Str fresh = ini().get_bool("session.use_strict_mode") ? create_unused_id() : store().create_id();
        if (!fresh) throw_error("Failed to create session ID by collision: {}", store_description());
        id = fresh;
        if (!store().read(*fresh)) throw_error("Failed to create(read) session ID: {}", store_description());
        sends_cookie_ = true;
        announce_id();
        return true;
    };
    bool is_replaced = false;
    run_then([&] { is_replaced = id && replace(); },
             [&] {
                 if (!is_replaced) abort();
             });
    return is_replaced;
}

std::optional<int64_t> Session::collect_garbage() {
    return store().collect_garbage(ini().get_int("session.gc_maxlifetime"));
}

void start_automatically() {
    if (ini().get_bool("session.auto_start")) current().start();
}

void commit_at_shutdown() {
    engine().shutdown_functions.emplace_back([] { current().commit(); });
}

}  // namespace tusk::ext::session
