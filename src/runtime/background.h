// A second thread, for work that the script need not wait for: assembling machine code, and the code cache's files.
//
// It stays out of the script's way: it takes no signals, has file descriptors of its own, and is stopped before the
// process forks or is replaced.
#pragma once

#include <functional>
#include <memory>

#include "runtime/extension_state.h"

namespace tusk {

class Background : public LastingState {
public:
    Background();
    ~Background() override;

    /// Until this is called, and where a thread would not help, each job runs at once.
    void allow_thread() { may_start_ = true; }
    /// Starts it if need be.
    bool has_thread();
    /// Jobs run in order. They must not touch the engine.
    void post(std::function<void()> job);
    /// Waits for all jobs, and ends the thread until the next.
    void finish();

private:
    class Worker;

    bool may_start_ = false;
    std::unique_ptr<Worker> worker_;
};

}  // namespace tusk
