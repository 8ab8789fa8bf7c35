#include "server/supervisor/pool.h"

#include <fmt/core.h>
#include <sched.h>
#include <sys/wait.h>

#include <algorithm>

#include "server/system/log.h"

namespace tusk::server {

// Scripts wait for databases, and some call their own server.
uint32_t Pool::default_size() {
    cpu_set_t processors;
    CPU_ZERO(&processors);
    sched_getaffinity(0, sizeof processors, &processors);
    return static_cast<uint32_t>(std::clamp(2 * CPU_COUNT(&processors), 4, 32));
}

void Pool::start_generation(std::unique_ptr<WarmEngine> engine) {
    auto queue = std::make_unique<JobQueue>(loop_);
    retire_all();
    queue_ = std::move(queue);
    engine_ = std::move(engine);
    missing_workers_ = size_;
    start_workers();
}

void Pool::retire_all() {
    if (!queue_) return;
    const std::vector<JobId> unstarted = queue_->withdraw();
    backlog_.insert(backlog_.begin(), unstarted.begin(), unstarted.end());
    queue_.reset();
    missing_workers_ = 0;
    for (const auto& worker : workers_) worker->is_retiring = true;
}

JobId Pool::submit(Requester& requester) {
    const std::chrono::duration<double> now = std::chrono::system_clock::now().time_since_epoch();
    jobs_.emplace(++last_job_, Job{&requester, now.count()});
    backlog_.push_back(last_job_);
    return last_job_;
}

void Pool::cancel(JobId id) {
    jobs_.erase(id);
    resume(id);
}

void Pool::resume(JobId id) {
    for (const auto& worker : workers_) {
        if (worker->slot().held == id) worker->slot().held = 0;
    }
}

void Pool::settle() {
    queue_backlog();
    start_workers();
}

void Pool::queue_backlog() {
    for (; queue_ && !backlog_.empty(); backlog_.pop_front()) {
        const auto found = jobs_.find(backlog_.front());
        if (found == jobs_.end()) continue;
        const auto& [id, job] = *found;
        const JobQueue::Result result = queue_->push(id, job.requester->request(), job.arrival_time);
        if (result == JobQueue::Result::Full) return;
        if (result == JobQueue::Result::Failed) fail(id, 503, "The request cannot be passed to a worker");
    }
}

void Pool::start_workers() try {
    for (; missing_workers_ > 0 && may_start_workers_ && queue_; --missing_workers_) {
        workers_.push_back(std::make_unique<WorkerProcess>(
            loop_, queue_->workers_end(), [this](const WorkerLink& link) { run_worker(link, settings_, *engine_); },
            [this](WorkerProcess& worker, const Report& report, std::string_view bytes) {
                deliver(worker, report, bytes);
            }));
    }
} catch (const std::runtime_error& error) {
    log_notice(error.what());
    may_start_workers_ = false;
}

void Pool::deliver(WorkerProcess& worker, const Report& report, std::string_view bytes) {
    const bool is_last = report.kind != Report::Kind::More;
    if (const auto job = jobs_.find(report.job); job != jobs_.end()) {
        Requester& requester = *job->second.requester;
        if (is_last) jobs_.erase(job);
        requester.on_report(report, bytes);
    }
    if (is_last) return;
    if (const auto job = jobs_.find(report.job); job == jobs_.end()) {
        worker.slot().abandoned = report.job;
    } else if (job->second.requester->is_far_behind()) {
        worker.slot().held = report.job;
    }
}

void Pool::fail(JobId id, int status, std::string_view cause) {
    if (const auto job = jobs_.extract(id)) job.mapped().requester->on_failure(status, cause);
}

void Pool::reap() {
    std::erase_if(workers_, [this](const std::unique_ptr<WorkerProcess>& worker) {
        const std::optional<int> status = worker->reap();
        if (status) bury(*worker, *status);
        return status.has_value();
    });
}

void Pool::bury(const WorkerProcess& worker, int status) {
    missing_workers_ += !worker.is_retiring;
    if (worker.has_timed_out) {
        log_notice(fmt::format("Worker {} was killed after --request-timeout={}", worker.id(),
                               settings_.request_timeout.count()));
        return fail(worker.slot().job, 504, "The request took too long");
    }
    if (status != 0) {
        log_notice(WIFSIGNALED(status) ? fmt::format("Worker {} ended by signal {}", worker.id(), WTERMSIG(status))
                                       : fmt::format("Worker {} ended with {}", worker.id(), WEXITSTATUS(status)));
        // With no request to blame, its successor may fare no better.
        if (worker.slot().job == 0 && WTERMSIG(status) != SIGKILL) may_start_workers_ = false;
    }
    fail(worker.slot().job, 502, "The worker ended");
}

void Pool::tick(Clock::time_point now) {
    may_start_workers_ = true;
    if (settings_.request_timeout.count() == 0) return;
    for (const auto& worker : workers_) {
        if (worker->time_on_job(now) < settings_.request_timeout) continue;
        worker->has_timed_out = true;
        worker->kill();
    }
}

Pool::Figures Pool::figures() const {
    Figures figures{last_job_, jobs_.size(), 0, workers_.size()};
    for (const auto& worker : workers_) {
        const JobId job = worker->slot().job;
        figures.busy_workers += job != 0;
        figures.waiting -= jobs_.count(job);
    }
    return figures;
}

}  // namespace tusk::server
