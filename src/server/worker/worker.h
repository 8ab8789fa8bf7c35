#pragma once

#include "server/protocol/worker_messages.h"
#include "server/worker/warm_engine.h"

namespace tusk::server {

/// How a worker reaches the supervisor.
struct WorkerLink {
    int queue;
    int channel;
    Slot& slot;
};

/// Runs jobs until the queue closes or the process should be replaced. It begins with all signals blocked.
void run_worker(const WorkerLink& link, const Settings& settings, WarmEngine& engine);

}  // namespace tusk::server
