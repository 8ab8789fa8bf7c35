#pragma once

#include <sys/socket.h>

#include <string>
#include <vector>

namespace tusk::ext {

/// Why a socket could not be made, as PHP's `$error_code` and `$error_message` tell it.
struct SocketError {
    static SocketError from_errno(int cause);

    int code = 0;
    std::string message;
};

struct SocketAddress {
    /// Every address of `host:port` or `[host]:port`. Throws SocketError.
    static std::vector<SocketAddress> resolve(std::string_view host_and_port, int type);
    /// Of a local socket.
    static SocketAddress of_path(std::string_view path);

    sockaddr* data() { return reinterpret_cast<sockaddr*>(&storage); }
    const sockaddr* data() const { return reinterpret_cast<const sockaddr*>(&storage); }
    int family() const { return storage.ss_family; }
    /// The digits of an IP address.
    std::string host() const;
    /// With the port; for a local socket, its path. Empty if it has no name.
    std::string text() const;

    sockaddr_storage storage{};
    socklen_t size = sizeof storage;
};

}  // namespace tusk::ext
