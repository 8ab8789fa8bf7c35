// Calling callbacks: now, at shutdown, or on each tick.
#include <algorithm>
#include <list>

#include "base/scoped_value.h"
#include "ext/core/forwarding.h"
#include "ext/standard/callbacks.stub.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

struct TickFunctions : ExtensionState {
    struct Entry {
        Callable callback;
        std::vector<Value> arguments;
        bool is_running = false;
    };

    std::list<Entry> entries;
};

void run_tick_functions() {
    for (TickFunctions::Entry& entry : state<TickFunctions>().entries) {
        if (entry.is_running) continue;
        const ScopedValue running(entry.is_running, true);
        entry.callback.call(entry.arguments);
    }
}

Callable with_called_class(Callable callback) {
    const Frame* frame = user_frame();
    Class* called = frame ? frame->called_class() : nullptr;
    if (called && callback.called_class && called->is_subtype_of(*callback.called_class))
        callback.called_class = called;
    return callback;
}

}  // namespace

static Value php_call_user_func(const Callable& callback, std::span<Value> arguments) {
    return callback.call(arguments, named_arguments());
}

static Value php_call_user_func_array(const Callable& callback, const Array& arguments) {
    return arguments.is_dense_list() ? callback.call(arguments.slots()) : callback.call({}, &arguments);
}

static Value php_forward_static_call(const Callable& callback, std::span<Value> arguments) {
    if (!calling_scope()) throw_error("Cannot call forward_static_call() when no class scope is active");
    return with_called_class(callback).call(arguments);
}

static Value php_forward_static_call_array(const Callable& callback, const Array& arguments) {
    return php_call_user_func_array(with_called_class(callback), arguments);
}

static void php_register_shutdown_function(const Callable& callback, std::span<Value> arguments) {
    engine().shutdown_functions.emplace_back(
        [callback, held = std::vector(arguments.begin(), arguments.end())] { callback.call(held); });
}

static bool php_register_tick_function(const Callable& callback, std::span<Value> arguments) {
    state<TickFunctions>().entries.push_back({callback, {arguments.begin(), arguments.end()}});
    engine().on_tick = run_tick_functions;
    return true;
}

static void php_unregister_tick_function(const Callable& callback) {
    auto& entries = state<TickFunctions>().entries;
    const auto found = std::ranges::find(entries, callback, &TickFunctions::Entry::callback);
    if (found == entries.end()) return;
    if (found->is_running) throw_error("Registered tick function cannot be unregistered while it is being executed");
    entries.erase(found);
}

}  // namespace tusk::ext
