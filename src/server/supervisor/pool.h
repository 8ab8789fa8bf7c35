#pragma once

#include <deque>
#include <unordered_map>

#include "server/supervisor/job_queue.h"
#include "server/supervisor/worker_process.h"

namespace tusk::server {

/// Who waits for a job. It hears nothing after the last report, a failure, or `Pool::cancel`.
class Requester {
public:
    /// Stays the same until the job ends.
    virtual const Request& request() const = 0;
    virtual void on_report(const Report& report, std::string_view bytes) = 0;
    virtual void on_failure(int status, std::string_view cause) = 0;
    /// Whether the worker should wait until `Pool::resume`.
    virtual bool is_far_behind() const = 0;

protected:
    ~Requester() = default;
};

/// The workers, and the jobs that they have or will get.
class Pool {
public:
    struct Figures {
        uint64_t jobs;
        size_t waiting;
        size_t busy_workers;
        size_t workers;
    };

    Pool(EventLoop& loop, const Settings& settings) : loop_(loop), settings_(settings) {}

    /// Starts workers that are copies of `engine`. Those there were end after the job in hand.
    void start_generation(std::unique_ptr<WarmEngine> engine);
    /// Has each worker end after the job in hand, for good.
    void retire_all();
    bool is_empty() const { return workers_.empty(); }

    /// The job is only queued by `settle`, so the requester is not called meanwhile.
    JobId submit(Requester& requester);
    void cancel(JobId id);
    void resume(JobId id);

    /// For after each round of events: queues jobs, and starts the workers that are missing.
    void settle();
    /// Buries the workers that have ended.
    void reap();
    /// For several times a second: enforces the time limit.
    void tick(Clock::time_point now);

    Figures figures() const;

private:
    struct Job {
        Requester* requester;
        double arrival_time;
    };

    static uint32_t default_size();

    void queue_backlog();
    void start_workers();
    void deliver(WorkerProcess& worker, const Report& report, std::string_view bytes);
    void fail(JobId id, int status, std::string_view cause);
    void bury(const WorkerProcess& worker, int status);

    EventLoop& loop_;
    const Settings& settings_;
    const uint32_t size_ = settings_.workers.value_or(default_size());
    std::unique_ptr<WarmEngine> engine_;
    std::unique_ptr<JobQueue> queue_;
    std::vector<std::unique_ptr<WorkerProcess>> workers_;
    /// Of the current generation.
    uint32_t missing_workers_ = 0;
    /// False until the next tick, after trouble that might repeat.
    bool may_start_workers_ = true;
    std::unordered_map<JobId, Job> jobs_;
    /// Those that are not on the queue yet, oldest first.
    std::deque<JobId> backlog_;
    JobId last_job_ = 0;
};

}  // namespace tusk::server
