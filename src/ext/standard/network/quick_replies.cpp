#include "ext/standard/network/quick_replies.h"

#include <poll.h>

#include <algorithm>
#include <chrono>

#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::microseconds kLongestLook{150};
constexpr unsigned kMostFailures = 8;

/// The server may be far away, or be waiting for this very processor.
struct Backoff : LastingState {
    /// In a row.
    unsigned failures = 0;
    unsigned waits_to_skip = 0;
};

}  // namespace

bool arrives_soon(int socket) {
    Backoff& backoff = state<Backoff>();
    if (backoff.waits_to_skip > 0) {
        --backoff.waits_to_skip;
        return false;
    }
    pollfd wanted{socket, POLLIN, 0};
    for (const Clock::time_point end = Clock::now() + kLongestLook; Clock::now() < end;) {
        if (poll(&wanted, 1, 0) <= 0) continue;
        backoff.failures = 0;
        return true;
    }
    backoff.waits_to_skip = (1U << backoff.failures) - 1;
    backoff.failures = std::min(backoff.failures + 1, kMostFailures);
    return false;
}

}  // namespace tusk::ext
