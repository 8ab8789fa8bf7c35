#include "ext/standard/network/waiting.h"

#include <poll.h>
#include <sched.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <cmath>

#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::microseconds kLongestLook{150};
constexpr unsigned kMostFailures = 8;

/// The server may be far away, or the processor busy with work that keeps it for long.
struct Backoff : LastingState {
    /// Each success makes up for one.
    unsigned failures = 0;
    unsigned waits_to_skip = 0;
};

}  // namespace

bool wait_on_socket(int socket, short events, double seconds) {
    const Clock::time_point start = Clock::now();
    pollfd polled{socket, events, 0};
    while (true) {
        const double left = seconds - std::chrono::duration<double>(Clock::now() - start).count();
        const int ready = poll(
            &polled, 1, seconds < 0 ? -1 : static_cast<int>(std::clamp<double>(std::ceil(left * 1000), 0, INT32_MAX)));
        if (ready == 0) errno = ETIMEDOUT;
        if (ready >= 0 || errno != EINTR) return ready > 0;
    }
}

bool arrives_soon(int socket) {
    Backoff& backoff = state<Backoff>();
    if (backoff.waits_to_skip > 0) {
        --backoff.waits_to_skip;
        return false;
    }
    pollfd wanted{socket, POLLIN, 0};
    const Clock::time_point end = Clock::now() + kLongestLook;
    // Whatever else can run goes first. It may be the server.
    while (sched_yield(), Clock::now() < end) {
        if (poll(&wanted, 1, 0) <= 0) continue;
        backoff.failures -= backoff.failures > 0;
        return true;
    }
    backoff.waits_to_skip = (1U << backoff.failures) - 1;
    backoff.failures = std::min(backoff.failures + 1, kMostFailures);
    return false;
}

}  // namespace tusk::ext
