#include "runtime/engine.h"

#include <sys/random.h>
#include <sys/resource.h>

#include <atomic>

#include "runtime/embedding.h"

namespace tusk {
namespace {

constexpr size_t kMainStackBytes = size_t{1} << 30;

}  // namespace

void renew_main_stack() {
    Engine& vm = engine();
    // Under `ulimit -v`, most of the address space is left to the heap.
    rlimit space{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(RLIMIT_AS, &space);
    vm.main_stack = std::make_unique<VmStack>(std::min<size_t>(kMainStackBytes, space.rlim_cur / 4));
    vm.stack = vm.main_stack.get();
    vm.stack_limit = vm.stack->limit();
    vm.frame = reinterpret_cast<Frame*>(vm.stack->bottom());  // zeroed, which makes it a boundary without a caller
}

Engine::Engine(const EngineServices& provided) : services(provided) {
    running_engine = this;
    [[maybe_unused]] const auto seeded = getrandom(&hash_seed, sizeof hash_seed, 0);
    empty_string = &interned.intern("");
    for (size_t byte = 0; byte < characters.size(); ++byte) {
        const auto character = static_cast<char>(byte);
        characters[byte] = &interned.intern({&character, 1});
    }
    empty_array = const_cast<Array*>(&Array::make(0)->make_immortal());

    renew_main_stack();
    start_request();
    heap.set_limit(static_cast<size_t>(ini.get_int("memory_limit")));
}

// Everything that holds a value goes while the engine is still whole.
Engine::~Engine() {
    drop_request();
    destroy_states(lasting_states);
    destroy_states(request_states);
    collector.collect();
}

void Engine::extend_stack(const Value* top) {
    stack->extend(top);
    if (!timed_out) stack_limit = stack->limit();
}

ExtensionState& detail::make_state(std::atomic<uint32_t>& index, ExtensionState* (*make)(), bool lasts) {
    static constinit std::atomic<uint32_t> count = 0;
    // Another thread may be quicker.
    if (uint32_t none = 0; index == none) index.compare_exchange_strong(none, ++count);
    Engine& vm = engine();
    ExtensionState*& known = vm.states.at(index);
    if (known) return *known;
    std::unique_ptr<ExtensionState> made(make());
    return *(known = (lasts ? vm.lasting_states : vm.request_states)
                         .emplace_back(Engine::OwnedState{std::move(made), index})
                         .state.get());
}

}  // namespace tusk
