#pragma once

#include <vector>

#include "server/protocol/worker_messages.h"
#include "server/system/events.h"

namespace tusk::server {

/// A socket that all the workers of one generation wait on. The kernel gives each message to one that is idle.
/// Once the queue is gone, they end.
class JobQueue {
public:
    enum class Result : uint8_t { Queued, Full, Failed };

    /// Throws std::runtime_error.
    explicit JobQueue(EventLoop& loop);

    /// After Full, the loop wakes when there is room.
    Result push(JobId id, const Request& request, double arrival_time);
    /// Takes back the jobs that no worker has taken.
    std::vector<JobId> withdraw();

    int workers_end() const { return workers_end_.get(); }

private:
    Descriptor own_end_;
    Descriptor workers_end_;
    std::optional<Watch> has_room_;
    std::string headers_;
};

}  // namespace tusk::server
