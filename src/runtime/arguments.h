// From the arguments that a caller put in a frame to the parameters of its function. In all of these the callee's
// frame must be the running one, as errors show it in their trace.
#pragma once

#include "runtime/frame.h"

namespace tusk {

/// Adds spread and named arguments after those in place. Unknown names go to `extras` if the function is variadic.
/// Here the caller's frame is still the running one.
void bind_packed_arguments(Frame& callee, const Array& packed);

/// Checks, coerces and completes the arguments of a builtin.
void prepare_builtin_arguments(Frame& frame);
/// The same for PHP code; it also collects variadic and extra arguments, and clears the other variables.
void prepare_user_arguments(Frame& frame);

/// Runs a builtin on its frame, which must be linked to its caller's, and pops the frame. If it throws, the frame
/// stays.
Value call_builtin(Frame& frame);
/// Rewrites a call to a trampoline as one to `__call` or `__callStatic`.
void redirect_trampoline(Frame& frame);

/// Starts a call from native code: a boundary above the running frame, with room above it. Throws what is pending.
Frame& push_boundary(size_t slots_above);
/// Runs the frame above a boundary. Its result arrives in the boundary's `closure` slot.
Value run_on_boundary(Frame& frame);

/// Whether PHP lets this instruction's result through as an argument by reference, with a notice.
bool gives_call_result(const Instruction& instruction);
/// The position of the parameter that a named argument goes to, which is the variadic one's if no other has the name.
uint32_t parameter_position(const Function& function, const String& name);
/// "f(): Argument #2 ($name)"; positions count from 1.
std::string describe_argument(const Function& function, uint32_t position);

/// Releases the slots up to `end`, then the extra arguments, `$this` and the closure.
void release_frame(Frame& frame, const Value* end) noexcept;
/// Releases the frame and makes its caller the running one.
void pop_frame(Frame& frame, Value* end) noexcept;

}  // namespace tusk
