// Time limits without signals or process timers: a thread sleeps until the deadline, and then interrupts the engine.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include "runtime/engine.h"

namespace tusk::embed::detail {

class Watchdog {
public:
    using Clock = std::chrono::steady_clock;
    using Limit = std::chrono::milliseconds;

    /// 0 is no limit. The thread starts only once there is one.
    explicit Watchdog(Limit host_limit) : host_limit_(std::min(host_limit, kLongest)) {}
    Watchdog(const Watchdog&) = delete;
    Watchdog& operator=(const Watchdog&) = delete;
    ~Watchdog();

    /// Null while there is none.
    void watch(tusk::Engine* engine);
    /// `set_time_limit()`: restarts the script's own clock.
    void set_script_limit(int64_t seconds);

    // Around each call from the host. They wake no thread: it never sleeps for longer than a new deadline is away.
    void arm() {
        if (shortest_limit_ != Limit()) [[unlikely]] {
            start_clocks();
        }
    }
    void disarm() { deadline_.store(kNever, std::memory_order_relaxed); }

    /// For the engine's thread: raises the fatal error if time is up.
    void check();

private:
    static constexpr Clock::time_point kNever = Clock::time_point::max();
    static constexpr Limit kLongest = std::chrono::seconds(INT32_MAX);

    static Clock::time_point after(Limit limit) { return limit > Limit() ? Clock::now() + limit : kNever; }

    void start_clocks();
    void adapt_to_limits();
    void run();

    const Limit host_limit_;
    Limit script_limit_{};
    Clock::time_point host_deadline_ = kNever;
    std::atomic<Clock::time_point> deadline_ = kNever;

    // The engine's thread changes these under the mutex.
    std::mutex mutex_;
    tusk::Engine* engine_ = nullptr;
    Limit shortest_limit_{};
    bool is_stopping_ = false;
    std::condition_variable changed_;
    std::thread thread_;
};

}  // namespace tusk::embed::detail
