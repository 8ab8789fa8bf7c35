#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

namespace tusk::server {

enum class Protocol : uint8_t { Http, FastCgi };

/// What the command line says of a server. docs/server.md explains each.
struct Settings {
    Protocol protocol = Protocol::Http;
    std::string address;
    std::optional<std::string> document_root;
    std::optional<std::string> router;
    std::optional<uint32_t> workers;
    /// "user" or "user:group".
    std::optional<std::string> user;
    uint32_t socket_mode = 0660;
    std::optional<std::string> access_log;
    bool is_quiet = false;
    bool follows_symlinks = false;
    std::optional<std::string> status_path;
    std::optional<uint64_t> max_body;
    std::chrono::seconds client_timeout{10};
    /// Zero for none.
    std::chrono::seconds request_timeout{600};
};

}  // namespace tusk::server
