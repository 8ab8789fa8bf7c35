#pragma once

#include "server/files/static_file.h"

namespace tusk::server {

/// What a client has yet to take: bytes in memory, and after them a part of a file.
class Outbox {
public:
    static constexpr size_t kMostInMemory = 256 << 10;

    enum class Result : uint8_t { Sent, Blocked, Failed };

    /// Sends what the socket takes at once, and keeps the rest.
    Result send(int socket, std::string_view bytes, const std::string& spool_folder);
    /// The same for the last part of a response.
    Result send(int socket, std::string_view head, FilePart body);
    /// Goes on with what was kept.
    Result resume(int socket);

    bool is_empty() const { return bytes_.empty() && !file_.file; }
    /// How large the spool file has grown. It goes once the client has caught up.
    uint64_t spooled_size() const { return file_.end; }

private:
    std::string bytes_;
    FilePart file_;
};

}  // namespace tusk::server
