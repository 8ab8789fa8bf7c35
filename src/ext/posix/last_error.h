#pragma once

#include <cerrno>

#include "runtime/extension_state.h"

namespace tusk::ext::posix {

struct LastError : ExtensionState {
    int number = 0;
};

/// Records an error for `posix_get_last_error`. Always false.
inline bool fail(int number = errno) {
    state<LastError>().number = number;
    return false;
}

/// For a system call that gives a negative number on failure.
inline bool succeeded(int result) { return result >= 0 || fail(); }

}  // namespace tusk::ext::posix
