#pragma once

#include <functional>

#include "server/worker/builtins.h"
#include "vm/request.h"

namespace tusk::server {

/// Puts the ini settings into effect in the running engine. False if they forbid running.
using Configure = std::function<bool()>;

/// A configured engine between two requests. The supervisor makes one, and each worker goes on with a copy.
class WarmEngine {
public:
    /// Throws std::runtime_error.
    WarmEngine(Protocol protocol, const Configure& configure);
    WarmEngine(const WarmEngine&) = delete;
    WarmEngine& operator=(const WarmEngine&) = delete;
    ~WarmEngine() { enter(); }

    /// Makes it the running engine.
    void enter() const { running_engine = engine_; }
    vm::Request& request() { return request_; }

    // The settings that the supervisor needs.
    int64_t post_max_size = 0;
    std::string upload_folder;

private:
    const ServerBuiltins builtins_;
    vm::Request request_;
    Memory* const engine_ = running_engine;
};

}  // namespace tusk::server
