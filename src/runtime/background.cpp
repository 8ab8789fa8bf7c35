#include "runtime/background.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <condition_variable>
#include <csignal>
#include <deque>
#include <mutex>
#include <thread>

namespace tusk {
namespace {

bool has_second_processor() {
    cpu_set_t processors;
    return sched_getaffinity(0, sizeof processors, &processors) == 0 && CPU_COUNT(&processors) > 1;
}

/// A thread's stack and heap take over 100 MB of it.
bool has_address_space() {
    rlimit limit{};
    return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

/// Scripts count on getting the lowest free descriptor, as when they close and open standard output.
bool leave_descriptors() { return close_range(0, ~0U, CLOSE_RANGE_UNSHARE) == 0; }

/// Asks about a range with no descriptors in it.
bool can_leave_descriptors() { return close_range(~0U, ~0U, CLOSE_RANGE_UNSHARE) == 0; }

class BlockedSignals {
public:
    BlockedSignals() {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_SETMASK, &all, &before_);
    }
    BlockedSignals(const BlockedSignals&) = delete;
    BlockedSignals& operator=(const BlockedSignals&) = delete;
    ~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

}  // namespace

class Background::Worker {
public:
    /// Null if the system refuses.
    static std::unique_ptr<Worker> start() {
        if (!has_second_processor() || !has_address_space() || !can_leave_descriptors()) return nullptr;
        const BlockedSignals inherited;
        try {
            return std::make_unique<Worker>();
        } catch (const std::system_error&) {
            return nullptr;
        }
    }

    Worker() = default;
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker() {
        post(nullptr);
        thread_.join();
    }

    /// An empty job is the last.
    void post(std::function<void()> job) {
        (std::scoped_lock(mutex_), jobs_.push_back(std::move(job)));
        has_jobs_.notify_one();
    }

private:
    std::function<void()> take() {
        std::unique_lock lock(mutex_);
        has_jobs_.wait(lock, [this] { return !jobs_.empty(); });
        std::function<void()> job = std::move(jobs_.front());
        jobs_.pop_front();
        return job;
    }

    void run() {
        leave_descriptors();
        while (const std::function<void()> job = take()) {
            try {
                job();
            } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): a job left undone costs only speed
            }
        }
    }

    std::mutex mutex_;
    std::condition_variable has_jobs_;
    std::deque<std::function<void()>> jobs_;
    std::thread thread_{[this] { run(); }};
};

Background::Background() = default;
Background::~Background() = default;

bool Background::has_thread() {
    if (!worker_ && may_start_) may_start_ = (worker_ = Worker::start()) != nullptr;
    return worker_ != nullptr;
}

void Background::post(std::function<void()> job) { has_thread() ? worker_->post(std::move(job)) : job(); }

void Background::finish() { worker_ = nullptr; }

}  // namespace tusk
