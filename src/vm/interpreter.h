// The interpreter has two layers.
//
// vm/generic has one ordinary function per instruction, which reads the bytecode and does all that PHP asks. vm/fast
// has handlers for the common cases, which read only their Cell, chain by tail calls, and leave anything unusual to
// the generic function before they have changed anything. So each rule of PHP is written once.
//
// A call from PHP to PHP takes no native stack. A C++ exception from a builtin or the runtime lands in `run`, which
// goes on unwinding PHP frames by table.
#pragma once

#include "runtime/cell.h"
#include "runtime/engine.h"

namespace tusk::vm {

/// Runs the call in `frame`, which sits on a boundary.
void interpret(Frame& frame);
/// Runs the engine's running frame from `pc` until control reaches a boundary. A null `pc` starts by unwinding.
void run(Cell* pc);

/// Makes `frame` the running one and gives its first instruction; a builtin runs at once, which gives the caller's
/// next.
Cell* start_call(Frame& frame);
/// Hands a result to the call instruction of the running frame, and gives the instruction after it.
Cell* deliver(Value result);

/// Unwinds what is pending to a `catch`, a `finally` or a boundary, and gives the instruction to go on with.
Cell* unwind();

/// The handler that runs an instruction's generic function.
TUSK_HANDLER_ABI void run_generic(Frame* frame, Cell* pc, Engine& vm);
/// The handler to go to when something has become pending.
TUSK_HANDLER_ABI void handle_pending(Frame* frame, Cell* pc, Engine& vm);

/// The handler to go to from Enter or a Checkpoint once the function's coldness has run out.
TUSK_HANDLER_ABI void become_hot(Frame* frame, Cell* pc, Engine& vm);
/// Runs an instruction's generic function, which may throw or leave something pending. The caller sets `frame.pc`.
Cell* step(Frame& frame, Cell* pc, Engine& vm);
using Generic = Cell* (*)(class Step&);
Generic generic_form(Op op);
/// The same for machine code, which need not look them up.
Cell* step(Frame& frame, Cell* pc, Engine& vm, const Instruction& instruction, Generic form);
/// What to do on catching Unwind and `std::bad_alloc`. Both leave something pending.
void keep_pending();
void run_out_of_memory();

/// Two cells: a call whose result goes to the boundary, and the end of `run`.
Cell* make_boundary_cells(Engine& vm);

}  // namespace tusk::vm
