#pragma once

#include "server/supervisor/connection.h"

namespace tusk::server {

/// Accepts connections, obeys signals, and owns all else.
class Supervisor {
public:
    /// Listens, drops privileges and starts the workers. Throws std::runtime_error.
    Supervisor(const Settings& settings, const Configure& configure);

    void run();

private:
    Site find_site() const;
    void start_generation();
    void announce() const;
    void accept_waiting();
    bool make_room();
    void tick();
    void reload();
    void stop(int signal);
    bool has_finished();

    const Settings& settings_;
    const Configure& configure_;
    const std::optional<Account> account_;
    const size_t most_connections_;
    EventLoop loop_;
    AccessLog log_;
    std::optional<Listener> listener_;
    Watch arrivals_;
    std::deque<Watch> watches_;
    Pool pool_;
    Shared shared_;
    std::unordered_map<const Connection*, std::unique_ptr<Connection>> connections_;
    /// When a server that is stopping gives up on its requests.
    Clock::time_point stop_deadline_ = Clock::time_point::max();
};

}  // namespace tusk::server
