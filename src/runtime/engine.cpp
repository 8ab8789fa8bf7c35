#include "runtime/engine.h"

#include <sys/random.h>
#include <sys/resource.h>

#include <atomic>

#include "runtime/embedding.h"
#include "runtime/scope.h"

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
    globals = make_internal<Scope>(false);
    included_files = Array::make();
    heap.set_limit(static_cast<size_t>(ini.get_int("memory_limit")));
}

// Everything that holds a value goes while the engine is still whole.
Engine::~Engine() {
    errors = {};
    errors.had_fatal = true;  // no PHP code runs from here on
    output.filter = nullptr;
    exception = nullptr;
    shutdown_functions.clear();
    symbols.autoloaders.clear();
    globals = nullptr;
    included_files = nullptr;
    for (Function& function : declarations.functions) {
        function.statics.clear();
        function.parameters.clear();
    }
    for (Constant& constant : declarations.constants) constant.value = {};
    for (Class& cls : declarations.classes) {
        cls.defaults.clear();
        cls.cases_by_value = {};
        for (const auto& property : cls.own_properties) property->static_value = {};
        for (const auto& constant : cls.own_constants) constant->value = {};
    }
    collector.collect();
    while (!extension_states.empty()) {
        const std::unique_ptr<ExtensionState> last = std::move(extension_states.back());
        extension_states.pop_back();
    }
    collector.collect();
}

void Engine::extend_stack(const Value* top) {
    stack->extend(top);
    if (!timed_out) stack_limit = stack->limit();
}

size_t detail::next_state_index() {
    static std::atomic<size_t> count;
    return count++;
}

ExtensionState& detail::state_at(size_t index, ExtensionState* (*make)()) {
    auto& states = engine().extension_states;
    if (index >= states.size() || !states[index]) [[unlikely]] {
        std::unique_ptr<ExtensionState> made(make());
        if (index >= states.size()) states.resize(index + 1);
        states[index] = std::move(made);
    }
    return *states[index];
}

}  // namespace tusk
