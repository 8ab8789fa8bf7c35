#pragma once

#include <memory>

#include "runtime/vm_stack.h"

namespace tusk::vm {

/// The two stacks of a fiber: one for PHP frames, and a native one above a guard page.
class FiberStacks {
public:
    /// Sized by `fiber.stack_size`. They are those of a finished fiber where possible, as mapping them is slow.
    static std::unique_ptr<FiberStacks> acquire();
    static void recycle(std::unique_ptr<FiberStacks> stacks);

    explicit FiberStacks(size_t native_size);
    FiberStacks(const FiberStacks&) = delete;
    FiberStacks& operator=(const FiberStacks&) = delete;
    ~FiberStacks();

    VmStack& frames() { return frames_; }
    std::byte* native_bottom() const { return native_bottom_; }
    size_t native_size() const { return native_size_; }

private:
    VmStack frames_;
    const Value* first_limit_ = frames_.limit();
    std::byte* native_bottom_;
    size_t native_size_;
};

}  // namespace tusk::vm
