// Waiting on a socket.
#pragma once

namespace tusk::ext {

/// Whether the `poll` events came within that time; a negative time has no end. If not, `errno` says why.
bool wait_on_socket(int socket, short events, double seconds);
/// Looks for input for a moment without sleeping, since being woken adds much to the time of a quick reply. It gives
/// way to other processes. Where it keeps failing, it seldom tries.
bool arrives_soon(int socket);

}  // namespace tusk::ext
