#pragma once

#include <optional>

#include "server/settings.h"
#include "server/system/account.h"
#include "server/system/descriptor.h"

namespace tusk::server {

/// Both are empty for a Unix socket.
struct Endpoint {
    /// "host:port", with brackets around an IPv6 address.
    std::string text() const;

    std::string host;
    std::string port;
};

class Listener {
public:
    struct Accepted {
        /// Does not block.
        Descriptor socket;
        Endpoint peer;
    };

    /// A Unix socket is given to `owner`. Throws std::runtime_error.
    Listener(const Settings& settings, const std::optional<Account>& owner);
    Listener(const Listener&) = delete;
    Listener& operator=(const Listener&) = delete;
    ~Listener();

    /// Nothing, with `errno` set, if no one waits or there is no room.
    std::optional<Accepted> accept();

    int descriptor() const { return socket_.get(); }
    /// The host as it was given, and the port as it was bound.
    const Endpoint& endpoint() const { return endpoint_; }

private:
    void bind_to_path(const std::string& path, uint32_t mode, const std::optional<Account>& owner);
    void bind_to_port(const std::string& address);

    Descriptor socket_;
    Endpoint endpoint_;
    std::string path_;
};

}  // namespace tusk::server
