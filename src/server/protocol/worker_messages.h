// What passes between the supervisor and its workers.
#pragma once

#include <atomic>

#include "server/protocol/fastcgi_reader.h"

namespace tusk::server {

/// Counts from 1.
using JobId = uint64_t;

/// One message on the queue: the JobId, this, the variables, the headers, and the body unless its file comes with it.
struct JobHeader {
    Framing framing;
    uint32_t variables_size;
    uint32_t headers_size;
    uint64_t body_size;
    double arrival_time;
    bool names_script;
};

inline constexpr size_t kLargestJob = sizeof(JobHeader) + FastCgiReader::kMostParams + Body::kMostInMemory + (16 << 10);

/// On a worker's own channel, in front of bytes for the client.
struct Report {
    enum class Kind : uint8_t {
        More,
        End,
        /// The connection cannot be used again.
        EndAndClose,
        /// The router has left the request to the server.
        Declined,
    };

    JobId job;
    uint32_t size;
    /// 0 until the response's head has been written.
    uint16_t status;
    Kind kind;
};

/// In memory that a worker shares with the supervisor.
struct Slot {
    /// The job in hand, or 0. The kernel stores it in taking the job off the queue, so none can vanish unnoticed.
    std::atomic<JobId> job;
    // The supervisor sets these.
    /// A job whose client has gone.
    std::atomic<JobId> abandoned;
    /// A job whose client is so far behind that the worker must wait.
    std::atomic<JobId> held;
};

}  // namespace tusk::server
