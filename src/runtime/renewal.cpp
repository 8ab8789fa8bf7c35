// From the end of one request to the start of the next. Code and classes stay; every value goes.
#include <algorithm>

#include "runtime/engine.h"
#include "runtime/members.h"
#include "runtime/scope.h"

namespace tusk {
namespace {

/// Edited files, `eval` and made-up names add code and symbols that nothing frees.
constexpr size_t kMostLastingBytes = size_t{256} << 20;
/// A function with its body and parameters, or a class with its tables, by estimate.
constexpr size_t kBytesPerDeclaration = 1024;
constexpr size_t kMostLeakedBytes = size_t{16} << 20;

bool has_objects(const ObjectStore& objects) {
    for (uint32_t id = 1; id < objects.end_id(); ++id) {
        if (objects.find(id)) return true;
    }
    return false;
}

/// All objects are garbage by now. Emptying them breaks most cycles, with less work than the collector's to find those.
void empty_objects(const ObjectStore& objects) {
    for (uint32_t id = 1; id < objects.end_id(); ++id) {
        const Ref<Object> object(objects.find(id));
        if (!object) continue;
        if (object->native() || object->flags.has_any({ObjectFlag::Lazy, ObjectFlag::WeaklyReferenced})) continue;
        object->gc_bits |= Collectable::kAcyclic;
        object->release_contents();
        for (Value& slot : std::span(object->slots(), object->cls().slots.size())) slot.forget();
    }
}

}  // namespace

void Engine::destroy_states(std::vector<OwnedState>& owned) {
    while (!owned.empty()) {
        const OwnedState last = std::move(owned.back());
        owned.pop_back();
        states[last.index] = nullptr;
    }
}

void Engine::drop_request() {
    errors = {};
    errors.had_fatal = true;  // no PHP code runs from here on
    output.filter = nullptr;
    exception = nullptr;
    shutdown_functions.clear();
    symbols.autoloaders.clear();
    globals = nullptr;
    included_files = nullptr;
    for (Value* value : traces.values) *value = Value::undefined();
    for (Class* cls : traces.classes) forget_request(*cls);
    for (Symbol<Value*>* global : traces.globals) global->declared = nullptr;
    traces.values.clear();
    traces.classes.clear();
    traces.globals.clear();
    symbols.forget_declarations();
    empty_objects(objects);
    // Objects use the states as they go, and the states hold objects.
    do {
        collector.collect();
        destroy_states(request_states);
    } while (collector.root_count() > 0);
}

void Engine::start_request() {
    globals = make_internal<Scope>(false);
    included_files = Array::empty();
}

void Engine::renew() {
    const uint32_t file_count = included_files->size();
    drop_request();
    for (size_t i = 0; i < lasting_states.size(); ++i)  // NOLINT(*-loop-convert): one may make another
        static_cast<LastingState&>(*lasting_states[i].state).end_request();

    main_stack->shrink();
    stack = main_stack.get();
    stack_limit = stack->limit();
    frame = reinterpret_cast<Frame*>(stack->bottom());
    // What a fatal error strands on the native stack of a fiber is never released. It may hold a lock or a transaction.
    const bool is_empty = heap.try_reset();
    has_leftovers_ |=
        !resources.all().empty() || (!is_empty && (has_objects(objects) || heap.used() > kMostLeakedBytes));
    if (!has_leftovers_) {
        objects.reset();
        resources = {};
    }
    heap.reset_peak();
    collector.reset();
    errors = {};
    output = {};
    pending = Pending::Nothing;
    timed_out = false;
    fiber_resumers.clear();
    property_guards.clear();
    on_tick = nullptr;
    exit_status = 0;
    is_renewed = true;
    ini.restore_all();
    start_request();
    included_files = Array::make_map(file_count);
}

bool Engine::is_worn() const {
    const size_t count = declarations.functions.size() + declarations.classes.size();
    return has_leftovers_ || declarations.arena.size() + count * kBytesPerDeclaration > kMostLastingBytes;
}

}  // namespace tusk
