#pragma once

#include "server/worker/local_settings.h"

namespace tusk::server {

/// The life of a request in the engine, in either protocol.
class ScriptRunner {
public:
    explicit ScriptRunner(const Settings& settings);

    /// Answers the job, and leaves the engine finished. Returns the script's exit status.
    int run(vm::Request& request, Exchange& exchange);

private:
    void obey_settings();
    /// False if the router has left the request to the server.
    bool run_scripts(Exchange& exchange);

    const Settings& settings_;
    /// Where the server was started, and so where its router runs.
    std::string home_;
    LocalSettings local_settings_;
    /// Empty until it is first needed.
    std::string powered_by_;
};

}  // namespace tusk::server
