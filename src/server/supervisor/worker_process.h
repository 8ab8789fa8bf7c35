#pragma once

#include <functional>

#include "server/protocol/worker_messages.h"
#include "server/system/events.h"
#include "server/worker/worker.h"

namespace tusk::server {

/// A worker, from the supervisor's side.
class WorkerProcess {
public:
    using OnReport = std::function<void(WorkerProcess&, const Report&, std::string_view bytes)>;

    /// Forks a process that runs `work`. Throws std::runtime_error.
    WorkerProcess(EventLoop& loop, int queue, const std::function<void(const WorkerLink&)>& work, OnReport on_report);
    WorkerProcess(const WorkerProcess&) = delete;
    WorkerProcess& operator=(const WorkerProcess&) = delete;
    /// Kills it if it lives.
    ~WorkerProcess();

    pid_t id() const { return id_; }
    Slot& slot() const { return *slot_; }
    void kill();
    /// Once it has ended: delivers its last reports, and gives its status as `waitpid` does.
    std::optional<int> reap();
    /// How long it has had the same job, as far as calls of this have seen.
    Clock::duration time_on_job(Clock::time_point now);

    /// It belongs to an earlier generation.
    bool is_retiring = false;
    bool has_timed_out = false;

private:
    /// False if there is nothing more for now.
    bool receive();

    std::unique_ptr<Slot, void (*)(Slot*)> slot_;
    OnReport on_report_;
    Descriptor channel_;
    std::optional<Watch> readable_;
    pid_t id_ = 0;
    bool is_reaped_ = false;
    /// Holds `received_` bytes: the start of a report.
    std::string buffer_;
    size_t received_ = 0;
    JobId seen_job_ = 0;
    Clock::time_point seen_since_;
};

}  // namespace tusk::server
