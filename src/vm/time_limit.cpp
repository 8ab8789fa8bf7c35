#include "vm/time_limit.h"

#include <sys/time.h>

#include <algorithm>
#include <csignal>

#include "vm/interpreter.h"
#include "vm/linker.h"

namespace tusk::vm {
namespace {

void aim_all_loops(bool through_checkpoints) {
    if (engine().optimizer.on_hot) return;
    for (const LinkedCode* code = engine().linked_code; code; code = code->older)
        aim_loops(*code->function, through_checkpoints);
}

/// Tells the timer's interrupt from the others.
constinit thread_local volatile bool time_is_up = false;
constinit thread_local bool has_handler = false;

void on_timer(int) {
    time_is_up = true;
    request_interrupt();
}

void start_timer(int64_t seconds) {
    // It repeats, in case an instruction was rewriting itself when the first signal came.
    const itimerval timer{.it_interval = {0, seconds ? 100000 : 0},
                          .it_value = {std::clamp<int64_t>(seconds, 0, INT32_MAX), 0}};
    setitimer(ITIMER_PROF, &timer, nullptr);
}

}  // namespace

void request_interrupt() {
    if (!running_engine) return;
    engine().timed_out = true;
    engine().stack_limit = nullptr;
    aim_all_loops(true);
}

void keep_checkpoints() {
    Optimizer& optimizer = engine().optimizer;
    if (!optimizer.on_hot) optimizer.on_hot = [](Function&) {};
}

// The engine reads these two words as it does for a signal handler, with plain loads that publish nothing else. That
// is a race on purpose, so ThreadSanitizer is kept out.
[[clang::disable_sanitizer_instrumentation]] void interrupt_from_another_thread(Engine& vm) {
    __atomic_store_n(&vm.timed_out, true, __ATOMIC_RELAXED);
    __atomic_store_n(&vm.stack_limit, nullptr, __ATOMIC_RELEASE);
}

void set_time_limit(int64_t seconds) {
    struct sigaction action{};
    action.sa_handler = on_timer;
    action.sa_flags = SA_RESTART;
    if (seconds > 0 && !std::exchange(has_handler, true)) sigaction(SIGPROF, &action, nullptr);
    // An earlier request may have ended just as its time was up.
    if (seconds == 0) time_is_up = false;
    start_timer(seconds);
}

void check_time_limit() {
    Engine& vm = engine();
    if (!vm.timed_out) return;
    const int64_t seconds = vm.ini.get_int("max_execution_time");
    if (time_is_up) start_timer(seconds);  // shutdown functions get as long again
    vm.timed_out = false;
    vm.stack_limit = vm.stack->limit();
    aim_all_loops(false);
    state<InterruptHook>().run();
    if (!time_is_up) return state<SignalHook>().dispatch();
    time_is_up = false;
    fatal_error("Maximum execution time of {} second{} exceeded", seconds, seconds == 1 ? "" : "s");
}

}  // namespace tusk::vm
