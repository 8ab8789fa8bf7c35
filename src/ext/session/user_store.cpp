// Stores that are written in PHP, and SessionHandler, through which they reach the files.
#include "ext/session/user_store.stub.h"

#include "base/ascii.h"
#include "ext/session/session.h"
#include "ext/standard/streams/stream.h"
#include "runtime/convert.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

using session::current;

/// In the order of the arguments of `session_set_save_handler`.
enum Operation : uint8_t {
    kOpen,
    kClose,
    kRead,
    kWrite,
    kDestroy,
    kCollect,
    kCreateId,
    kValidateId,
    kTouch,
    kOperations
};

constexpr std::string_view kMethodNames[] = {"open", "close",      "read",       "write",          "destroy",
                                             "gc",   "create_sid", "validateId", "updateTimestamp"};

class UserStore final : public session::Store {
public:
    bool open(const String& path, const String& name) override {
        is_open_ = true;
        return succeeded(call(kOpen, {path, name}));
    }
    bool close() override { return !std::exchange(is_open_, false) || succeeded(call(kClose, {})); }
    Str read(const String& id) override {
        const Value data = call(kRead, {id});
        return data.is_string() ? Str(data.as_string()) : nullptr;
    }
    bool write(const String& id, const String& data) override { return succeeded(call(kWrite, {id, data})); }
    bool touch(const String& id, const String& data) override {
        return succeeded(call(callbacks[kTouch] ? kTouch : kWrite, {id, data}));
    }
    bool destroy(const String& id) override { return succeeded(call(kDestroy, {id})); }
    std::optional<int64_t> collect_garbage(int64_t lifetime) override {
        const Value result = call(kCollect, {lifetime});
        return result.is_true() || (result.is_int() && result.as_int() >= 0) ? std::optional(to_int(result))
                                                                             : std::nullopt;
    }
    Str create_id() override {
        if (!callbacks[kCreateId]) return Store::create_id();
        const Value id = call(kCreateId, {});
        if (!id.is_string()) throw_error("Session id must be a string");
        return id.as_string();
    }
    std::optional<bool> contains(const String& id) override {
        return callbacks[kValidateId] ? std::optional(succeeded(call(kValidateId, {id}))) : std::nullopt;
    }

    std::string describe_write_failure(std::string_view path, bool was_touch) const override {
        const Operation operation = was_touch && callbacks[kTouch] ? kTouch : kWrite;
        const std::string handler = cls ? fmt::format("{}::{}", cls->display_name(), kMethodNames[operation])
                                        : (operation == kTouch ? "update_timestamp" : "write");
        return fmt::format(
            "Failed to write session data using user defined save handler. (session.save_path: {}, handler: {})", path,
            handler);
    }

    std::array<Callable, kOperations> callbacks;
    /// Null if the callbacks were given one by one.
    const Class* cls = nullptr;

private:
    Value call(Operation operation, std::initializer_list<Value> arguments) const {
        struct Entry {
            ~Entry() { is_inside = false; }
            bool& is_inside;
        } entry{current().is_in_handler};
        if (!std::exchange(entry.is_inside, true)) return Callable(callbacks[operation]).call(arguments);
        function_warning("Cannot call session save handler in a recursive manner");
        return false;
    }

    static bool succeeded(const Value& result) {
        if (result.is_bool()) return result.is_true();
        const std::string complaint =
            fmt::format("Session callback must have a return value of type bool, {} returned", value_name(result));
        if (!result.is_int() || (result.as_int() != 0 && result.as_int() != -1)) throw_type_error("{}", complaint);
        function_deprecated("{}", complaint);
        return result.as_int() == 0;
    }

    bool is_open_ = false;
};

bool install(const std::array<Callable, kOperations>& callbacks, const Class* cls) {
    session::Session& session = current();
    if (!session.may_change("Session save handler")) return false;
    // The store is kept, since one of its own callbacks may be running.
    if (!session.user_store) session.user_store = std::make_unique<UserStore>();
    auto& store = static_cast<UserStore&>(*session.user_store);
    store.cls = cls;
    store.callbacks = callbacks;
    session.commits_at_shutdown = false;
    if (!session.uses_user_store())
        session.has_parent = ascii::equal_ignoring_case(ini().get_string("session.save_handler"), "files");
    return ini().set("session.save_handler", "user");
}

bool install_object(Object& handler, bool commits_at_shutdown) {
    std::array<Callable, kOperations> callbacks;
    for (size_t i = 0; i < kOperations; ++i) {
        if (Function* method = handler.cls().find_method(kMethodNames[i]))
            callbacks[i] = Callable::method(handler, *method);
    }
    if (!install(callbacks, &handler.cls())) return false;
    current().commits_at_shutdown = commits_at_shutdown;
    engine().shutdown_functions.emplace_back([] {
        if (std::exchange(current().commits_at_shutdown, false)) session::commit_at_shutdown();
    });
    return true;
}

session::Store& parent_store() {
    if (!current().is_active()) throw_error("Session is not active");
    if (!current().uses_user_store() || !current().has_parent) throw_error("Cannot call default session handler");
    return *current().file_store;
}

/// Null after a warning.
session::Store* open_parent_store() {
    session::Store& store = parent_store();
    if (current().is_parent_open) return &store;
    function_warning("Parent session handler is not open");
    return nullptr;
}

}  // namespace

static bool php_session_set_save_handler(const Value& first, const Value* second, const Value*, const Value*,
                                         const Value*, const Value*, const Callable&, const Callable&,
                                         const Callable&) {
    Frame& frame = current_frame();
    const uint32_t count = frame.argument_count;
    if (first.is_object() && count <= 2) {
        if (!first.as_object().instance_of("SessionHandlerInterface"))
            throw_argument_type_error(1, "must be of type SessionHandlerInterface, {} given", value_name(first));
        if (second && !second->is_scalar() && !second->is_null())
            throw_argument_type_error(2, "must be of type bool, {} given", value_name(*second));
        return install_object(first.as_object(), !second || to_bool(*second));
    }
    function_deprecated(
        "Providing individual callbacks instead of an object implementing SessionHandlerInterface is deprecated");
    if (count < kCreateId)
        throw_exception("ArgumentCountError", "session_set_save_handler() expects at least 6 arguments, {} given",
                        count);
    std::array<Callable, kOperations> callbacks;
    // Optional ones that are left out stay as they were.
    if (const session::Store* earlier = current().user_store.get())
        callbacks = static_cast<const UserStore*>(earlier)->callbacks;
    for (uint32_t i = 0; i < kOperations; ++i) {
        const Value& given = frame.variables()[i];
        std::string error;
        if (i < kCreateId || !given.is_null()) callbacks[i] = Callable::resolve(given, &error);
        if (!error.empty()) throw_argument_type_error(i + 1, "must be a valid callback, {}", error);
    }
    return install(callbacks, nullptr);
}

static bool SessionHandler_open(Object&, String& path, String& name) {
    return current().is_parent_open = parent_store().open(path, name);
}

static bool SessionHandler_close(Object&) {
    session::Store* store = open_parent_store();
    current().is_parent_open = false;
    return store && store->close();
}

static Value SessionHandler_read(Object&, String& id) {
    session::Store* store = open_parent_store();
    return or_false(store ? store->read(id) : nullptr);
}

static bool SessionHandler_write(Object&, String& id, String& data) {
    session::Store* store = open_parent_store();
    return store && store->write(id, data);
}

static bool SessionHandler_destroy(Object&, String& id) {
    session::Store* store = open_parent_store();
    return store && store->destroy(id);
}

static Value SessionHandler_gc(Object&, int64_t lifetime) {
    session::Store* store = open_parent_store();
    const std::optional<int64_t> removed = store ? store->collect_garbage(lifetime) : std::nullopt;
    return removed ? Value(*removed) : Value(false);
}

static Str SessionHandler_create_sid(Object&) { return parent_store().create_id(); }

}  // namespace tusk::ext
