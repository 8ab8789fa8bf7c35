#pragma once

#include "runtime/value.h"

namespace tusk {

/// Address space for frames, which never moves. It counts against `memory_limit` as it is used.
class VmStack {
public:
    explicit VmStack(size_t reserved_bytes);
    VmStack(const VmStack&) = delete;
    VmStack& operator=(const VmStack&) = delete;
    ~VmStack();

    Value* bottom() const { return bottom_; }
    /// A few slots past this may be written without a check.
    Value* limit() const { return limit_; }
    /// Moves the limit past `top`, or raises PHP's fatal error.
    void extend(const Value* top);
    /// Takes the limit back to where it started. The stack must hold no frames.
    void shrink();

private:
    Value* bottom_;
    Value* limit_;
    size_t reserved_bytes_;
};

}  // namespace tusk
