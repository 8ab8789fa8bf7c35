// Tells without a system call that a descriptor has nothing to read.
//
// It is a poll in an io_uring. The kernel raises a flag in shared memory before the call that caused the input returns,
// and does not interrupt this process for it. Where io_uring is forbidden, or before Linux 6.1, it is never silent.
#pragma once

#include <memory>

struct io_uring;

namespace tusk::ext {

class InputAlarm {
public:
    explicit InputAlarm(int descriptor);

    bool is_silent() const;
    /// Call after reading all input. It rings at once if more has come since.
    void set();

private:
    struct Close {
        void operator()(io_uring* ring) const;
    };

    int descriptor_;
    bool is_set_ = false;
    std::unique_ptr<io_uring, Close> ring_;
};

}  // namespace tusk::ext
