// Machine code keeps much of its frames in registers, so the runtime cannot warn, throw or run PHP code under it.
// It calls the runtime in one of two modes, and goes back to the interpreter if either meets such a need.
#pragma once

#include <vector>

#include "runtime/value.h"

namespace tusk {

/// Thrown in place of an error, so that the interpreter does the operation again.
struct Declined {};

struct Speculation {
    struct Deferred {
        Counted* counted;
        /// Undefined for an object of which only the block and the id are left.
        Type type;
    };

    void decline_if_trying() const {
        if (is_trying) [[unlikely]] {
            throw Declined();
        }
    }
    /// Goes on with the deferred releases, in order.
    void finish_releases() noexcept;

    /// In an operation that changes nothing until it cannot fail any more.
    bool is_trying = false;
    /// In a release, which stops at the first destructor and defers all from there on.
    bool is_releasing = false;
    bool has_deferred = false;
    std::vector<Deferred> deferred;
};

}  // namespace tusk
