// Bytecode to cells.
#pragma once

#include "runtime/cell.h"
#include "runtime/engine.h"

namespace tusk {
namespace jit {
class Profile;
}

/// One block: this header, a cell per instruction, the constants, and the operand lists.
struct LinkedCode {
    const LinkedCode* older;
    Function* function;
    /// Its body's, two steps nearer.
    const Instruction* instructions;
    /// Calls and rounds of loops until the function is hot.
    int64_t coldness;
    /// Null until it has been.
    jit::Profile* profile = nullptr;

    static LinkedCode& at(Cell* entry) { return reinterpret_cast<LinkedCode*>(entry)[-1]; }
};

}  // namespace tusk

namespace tusk::vm {

/// Sets `function.entry`.
void link(Function& function);
/// Makes the backward jumps of a function go to their Checkpoints, or past them.
void aim_loops(const Function& function, bool through_checkpoints);

/// Takes the instructions that this request has specialised for a name back to their first handlers.
void unbind_cells();
/// The same for all instructions, and it throws machine code away.
void forget_meanings();

/// Marks in the low bits of an offset, for handlers that take an operand of any kind.
constexpr int32_t kConstantMark = 1;
constexpr int32_t kTemporaryMark = 2;

inline int32_t mark_of(Operand operand) {
    return (operand.is_constant() ? kConstantMark : 0) | (operand.is_temporary() ? kTemporaryMark : 0);
}

}  // namespace tusk::vm
