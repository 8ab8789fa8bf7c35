#include "embed/watchdog.h"

#include <csignal>
#include <ctime>

#include "vm/time_limit.h"

namespace tusk::embed::detail {

Watchdog::~Watchdog() {
    if (!thread_.joinable()) return;
    {
        const std::lock_guard lock(mutex_);
        is_stopping_ = true;
    }
    changed_.notify_one();
    thread_.join();
}

void Watchdog::watch(tusk::Engine* engine) {
    const std::lock_guard lock(mutex_);
    engine_ = engine;
    script_limit_ = {};
    adapt_to_limits();
}

void Watchdog::set_script_limit(int64_t seconds) {
    const std::lock_guard lock(mutex_);
    script_limit_ = std::chrono::seconds(std::clamp<int64_t>(seconds, 0, INT32_MAX));
    deadline_ = std::min(host_deadline_, after(script_limit_));
    adapt_to_limits();
    if (seconds > 0) changed_.notify_one();
}

void Watchdog::adapt_to_limits() {
    const auto [shorter, longer] = std::minmax(host_limit_, script_limit_);
    shortest_limit_ = shorter > Limit() ? shorter : longer;
    if (shortest_limit_ == Limit() || thread_.joinable()) return;
    // The host's signals are for its own threads.
    sigset_t all;
    sigset_t before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    const auto restore = [](sigset_t* mask) { pthread_sigmask(SIG_SETMASK, mask, nullptr); };
    const std::unique_ptr<sigset_t, decltype(restore)> restorer(&before);
    thread_ = std::thread([this] { run(); });
}

void Watchdog::start_clocks() {
    // The precise clock would take half as long as a whole call. This one lags it by at most a tick of the kernel.
    constexpr Limit kLag(10);
    timespec coarse{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &coarse);
    const Clock::time_point now(std::chrono::seconds(coarse.tv_sec) + std::chrono::nanoseconds(coarse.tv_nsec) + kLag);
    host_deadline_ = host_limit_ > Limit() ? now + host_limit_ : kNever;
    deadline_.store(shortest_limit_ > Limit() ? now + shortest_limit_ : kNever, std::memory_order_relaxed);
}

void Watchdog::check() {
    const Clock::time_point deadline = deadline_.load(std::memory_order_relaxed);
    if (deadline == kNever || Clock::now() < deadline) return;
    const double seconds =
        std::chrono::duration<double>(deadline == host_deadline_ ? host_limit_ : script_limit_).count();
    start_clocks();  // shutdown functions get as long again
    fatal_error("Maximum execution time of {} second{} exceeded", seconds, seconds == 1 ? "" : "s");
}

void Watchdog::run() {
    // An interrupt is lost if the engine was setting its stack limit just then.
    constexpr Limit kRepeat(5);
    std::unique_lock lock(mutex_);
    while (!is_stopping_) {
        const Clock::time_point deadline = deadline_.load(std::memory_order_relaxed);
        const bool is_late = Clock::now() >= deadline;
        if (is_late && engine_) vm::interrupt_from_another_thread(*engine_);
        const Limit longest_sleep = shortest_limit_ > Limit() ? shortest_limit_ : kLongest;
        changed_.wait_until(lock, is_late ? after(kRepeat) : std::min(deadline, after(longest_sleep)));
    }
}

}  // namespace tusk::embed::detail
