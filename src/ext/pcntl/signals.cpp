// Signals are queued as they arrive. Their PHP handlers run at `pcntl_signal_dispatch`, at a tick, or, with
// asynchronous signals, when the interpreter next calls a function or repeats a loop.
#include "ext/pcntl/signals.h"

#include <unistd.h>

#include <atomic>

#include "ext/pcntl/signals.stub.h"
#include "ext/standard/system/process_changes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "vm/time_limit.h"

namespace tusk::ext {
namespace {

using namespace pcntl;

/// Signals belong to the process, and so does this. The signal handler, which blocks all signals, alone adds to it.
struct Queue {
    std::array<siginfo_t, 256> entries;
    std::atomic<uint32_t> added;
    std::atomic<uint32_t> taken;
    std::atomic<bool> interrupts;
};

constinit Queue received{};

void on_signal(int, siginfo_t* info, void*) {
    if (received.added - received.taken == received.entries.size()) return;
    received.entries[received.added % received.entries.size()] = *info;
    ++received.added;
    if (received.interrupts) vm::request_interrupt();
}

struct Handlers : ExtensionState {
    struct Handler {
        /// As it was given.
        Value given = 0;
        Callable callable;
    };

    ~Handlers() override { received.interrupts = false; }

    std::array<Handler, NSIG> by_signal;
    bool is_dispatching = false;
};

void dispatch() {
    Handlers& handlers = state<Handlers>();
    if (received.added == received.taken || std::exchange(handlers.is_dispatching, true)) return;
    const auto finish = [](Handlers* owner) { owner->is_dispatching = false; };
    const std::unique_ptr<Handlers, decltype(finish)> scope(&handlers, finish);
    while (received.added != received.taken) {
        const siginfo_t info = received.entries[received.taken % received.entries.size()];
        ++received.taken;
        const Callable handler = handlers.by_signal[static_cast<size_t>(info.si_signo)].callable;
        if (handler) handler(info.si_signo, describe(info));
    }
}

/// The signals that were held back are meant for the script, so they are dropped first.
void restore_mask(const sigset_t& mask) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, nullptr, &blocked);
    const timespec at_once{};
    while (sigtimedwait(&blocked, nullptr, &at_once) > 0) {
    }
    sigprocmask(SIG_SETMASK, &mask, nullptr);
}

sigset_t read_signals(const Array& signals, uint32_t position, bool may_be_empty = false) {
    if (signals.is_empty() && !may_be_empty) throw_argument_value_error(position, "must not be empty");
    sigset_t set;
    sigemptyset(&set);
    for (const Value& element : signals.values()) {
        const Value& value = element.deref();
        const bool is_number =
            value.is_string() ? parse_number(value.as_string()).kind != ParsedNumber::Kind::None : value.is_scalar();
        if (!is_number) throw_argument_type_error(position, "signals must be of type int, {} given", value_name(value));
        const int64_t signal = to_int(value);
        if (signal < 1 || signal >= NSIG)
            throw_argument_value_error(position, "signals must be between 1 and {}", NSIG - 1);
        sigaddset(&set, static_cast<int>(signal));
    }
    return set;
}

/// Always false.
bool warn_of_errno() {
    function_warning("{}", std::strerror(state<LastError>().number));
    return false;
}

Value wait_for(const sigset_t& set, Reference* details, const timespec* timeout) {
    siginfo_t info{};
    const int signal = after_system_call(sigtimedwait(&set, &info, timeout));
    const int error = state<LastError>().number;
    if (signal < 0) return error != EINTR && error != EAGAIN && warn_of_errno();
    if (details) assign(*details, describe(info));
    return signal;
}

}  // namespace

int pcntl::after_system_call(int result) {
    const int error = errno;
    if (result < 0) state<LastError>().number = error;
    vm::check_time_limit();
    return result;
}

Arr pcntl::describe(const siginfo_t& info) {
    Arr fields = Array::make(8);
    const int signal = info.si_signo;
    fields->set_name("signo", signal);
    fields->set_name("errno", info.si_errno);
    fields->set_name("code", info.si_code);
    if (signal == SIGCHLD) {
        fields->set_name("status", info.si_status);
        fields->set_name("utime", info.si_utime);
        fields->set_name("stime", info.si_stime);
    }
    if (signal == SIGCHLD || signal == SIGUSR1 || signal == SIGUSR2 || signal >= SIGRTMIN) {
        fields->set_name("pid", info.si_pid);
        fields->set_name("uid", info.si_uid);
    } else if (signal == SIGILL || signal == SIGFPE || signal == SIGSEGV || signal == SIGBUS) {
        fields->set_name("addr", static_cast<double>(reinterpret_cast<uintptr_t>(info.si_addr)));
    } else if (signal == SIGPOLL) {
        fields->set_name("band", info.si_band);
        fields->set_name("fd", info.si_fd);
    }
    return fields;
}

void pcntl::forget_received_signals() { received.taken = received.added.load(); }

static bool php_pcntl_signal(int64_t signal, const Value& handler, bool restarts) {
    if (signal < 1) throw_argument_value_error(1, "must be greater than or equal to 1");
    if (signal >= NSIG) throw_argument_value_error(1, "must be less than {}", NSIG);
    // An alarm is meant to cut a system call short.
    if (current_frame().argument_count < 3 && signal == SIGALRM) restarts = false;
    struct sigaction action{};
    sigfillset(&action.sa_mask);
    action.sa_flags = restarts ? SA_RESTART : 0;
    const Callable callable = Callable::resolve(handler);
    if (callable) {
        action.sa_flags |= SA_SIGINFO;
        action.sa_sigaction = on_signal;
    } else if (!handler.is_int()) {
        state<LastError>().number = EINVAL;
        throw_argument_type_error(2, "must be of type callable|int, {} given", value_name(handler));
    } else if (handler.as_int() == 0 || handler.as_int() == 1) {
        action.sa_handler = handler.as_int() == 0 ? SIG_DFL : SIG_IGN;
    } else {
        throw_argument_value_error(2, "must be either SIG_DFL or SIG_IGN when an integer value is given");
    }
    struct sigaction old{};
    if (sigaction(static_cast<int>(signal), &action, &old) != 0)
        fatal_error("Error installing signal handler for {}", signal);
    undo_after_request(fmt::format("signal {}", signal), [signal, old] {
        sigaction(static_cast<int>(signal), &old, nullptr);
        forget_received_signals();
    });
    state<vm::SignalHook>().dispatch = dispatch;
    const Handlers::Handler earlier =
        std::exchange(state<Handlers>().by_signal[static_cast<size_t>(signal)], {handler, callable});
    return true;
}

static Value php_pcntl_signal_get_handler(int64_t signal) {
    if (signal < 1 || signal >= NSIG) throw_argument_value_error(1, "must be between 1 and {}", NSIG - 1);
    return state<Handlers>().by_signal[static_cast<size_t>(signal)].given;
}

static bool php_pcntl_signal_dispatch() {
    dispatch();
    return true;
}

static bool php_pcntl_sigprocmask(int64_t mode, const Array& signals, Reference* previous) {
    if (mode != SIG_BLOCK && mode != SIG_UNBLOCK && mode != SIG_SETMASK)
        throw_argument_value_error(1, "must be one of SIG_BLOCK, SIG_UNBLOCK, or SIG_SETMASK");
    const sigset_t set = read_signals(signals, 2, mode == SIG_SETMASK);
    sigset_t old;
    if (after_system_call(sigprocmask(static_cast<int>(mode), &set, &old)) < 0) return warn_of_errno();
    undo_after_request("signal mask", [old] { restore_mask(old); });
    Arr blocked = Array::make();
    for (int signal = 1; signal < NSIG; ++signal) {
        if (sigismember(&old, signal) == 1) blocked->append(signal);
    }
    if (previous) assign(*previous, std::move(blocked));
    return true;
}

static Value php_pcntl_sigwaitinfo(const Array& signals, Reference* details) {
    return wait_for(read_signals(signals, 1), details, nullptr);
}

static Value php_pcntl_sigtimedwait(const Array& signals, Reference* details, int64_t seconds, int64_t nanoseconds) {
    const sigset_t set = read_signals(signals, 1);
    if (seconds < 0) throw_argument_value_error(3, "must be greater than or equal to 0");
    if (nanoseconds < 0 || nanoseconds >= 1'000'000'000) throw_argument_value_error(4, "must be between 0 and 1e9");
    if (seconds == 0 && nanoseconds == 0) {
        throw_value_error(
            "pcntl_sigtimedwait(): At least one of argument #3 ($seconds) or argument #4 ($nanoseconds) must be "
            "greater than 0");
    }
    const timespec timeout{seconds, nanoseconds};
    return wait_for(set, details, &timeout);
}

static int64_t php_pcntl_alarm(int64_t seconds) {
    undo_after_request("alarm", [] { alarm(0); });
    return alarm(static_cast<unsigned>(seconds));
}

static bool php_pcntl_async_signals(std::optional<bool> enable) {
    state<Handlers>();  // which turns them off in the end
    return enable ? received.interrupts.exchange(*enable) : received.interrupts.load();
}

}  // namespace tusk::ext
