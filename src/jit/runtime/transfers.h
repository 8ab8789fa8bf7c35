// How control passes from machine code, whose frames are up to date, to the interpreter and to builtins.
// No C++ exception leaves these functions: what is thrown becomes pending.
#pragma once

#include "vm/interpreter.h"

namespace tusk::jit {

/// Where the interpreter goes on, in the engine's running frame.
struct Continuation {
    Handler handler;
    Cell* pc;
};

inline Continuation continue_at(Cell* pc) { return {pc->handler, pc}; }
/// The same, unless something is pending.
Continuation continue_or_unwind(Cell* pc);

/// Two cells that stand for an instruction which machine code has left and will come back to. The first is the
/// frame's pc, and the handler of the second leads back.
struct StandIn {
    static StandIn& make(uint32_t position, int32_t result_offset, Handler resume);

    Cell instruction;
    Cell next;
};

namespace transfers {

// The results of `run_generic` and of calling a builtin. Any other is the cell at which the interpreter goes on.
constexpr uintptr_t kNext = 0;
constexpr uintptr_t kJumped = 1;
constexpr uintptr_t kPending = 2;

uintptr_t run_generic(Frame* frame, Cell* pc, const Instruction* instruction, vm::Generic form);
/// Gives what calls a builtin on a frame, whose first slot the result replaces.
uintptr_t (*builtin_caller(const Function& function, uint32_t argument_count))(Frame*);
/// Assigns the result of the call at `pc` to its destination.
uintptr_t assign_result(Frame* frame, Cell* pc, Value* result);
/// Two numbers in one register.
struct YieldSlots {
    uint32_t generator;
    uint32_t live_count;
};
/// Takes over the value and the key, which may be undefined, and moves the frame off the stack.
using Yielder = uintptr_t (*)(Frame* frame, YieldSlots slots, uint64_t value, uint32_t value_tag, uint64_t key,
                              uint32_t key_tag);
Yielder yielder(uint32_t live_count);

// A starter begins what a Call node cannot do itself. It gives a null handler and pc if all is done, and a null handler
// with a stand-in's second cell if machine code can go on there.
using Starter = Continuation (*)(Frame* callee);

Continuation start_function(Frame* callee);
Continuation start_generic(Frame* callee);
/// In place of a function, `place` has the generator if the loop has reached it, or else null.
Continuation advance_generator(Frame* place);

/// Ends a call from the interpreter, whose frame is the running one.
Continuation deliver(uint64_t payload, uint32_t tag);

}  // namespace transfers

/// Runs `operation`, and gives false if that has left something pending.
template <class Operation>
[[gnu::always_inline]] inline bool succeeds(Operation operation) {
    try {
        operation();
    } catch (const Unwind&) {
        vm::keep_pending();
    } catch (const std::bad_alloc&) {
        vm::run_out_of_memory();
    }
    return engine().pending == Pending::Nothing;
}

}  // namespace tusk::jit
