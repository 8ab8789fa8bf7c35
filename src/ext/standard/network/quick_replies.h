// A database on the same machine answers most queries in less time than it takes to fall asleep and be woken.
#pragma once

namespace tusk::ext {

/// Looks for input for a moment, without sleeping. Where that keeps failing, it seldom tries.
bool arrives_soon(int socket);

}  // namespace tusk::ext
