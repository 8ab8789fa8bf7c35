// Chooses the first handler of a cell. Each may rewrite the cell's operands into the form that its handler reads.
#pragma once

#include "runtime/cell.h"
#include "runtime/unit.h"

namespace tusk::vm::fast {

struct Site {
    const Function& function;
    const Instruction& ins;
    Cell& cell;

    const Value& constant(Operand operand) const { return function.body->constants[operand.index]; }
    bool is_int(Operand operand) const { return operand.is_constant() && constant(operand).is_int(); }
    bool is_string(Operand operand) const { return operand.is_constant() && constant(operand).is_string(); }
};

// In `d` of the Enter of a method that needs no frame, since its next instructions just return something.
constexpr int32_t kReturnsConstant = -2;
constexpr int32_t kReturnsProperty = -3;
/// Enter, GetProperty, Return, and the end of the function.
constexpr size_t kLongestAccessor = 4;

/// Whether a fetch from `$this` needs no check of the class.
bool fetches_own_property(const Site& site);

/// Null if the instruction has only its generic form.
Handler select(const Site& site);

/// Null unless the instruction starts a run of plain arguments.
Handler select_arguments(const Site& site);
Handler select_variable(const Site& site);
Handler select_arithmetic(const Site& site);
Handler select_string(const Site& site);
Handler select_test(const Site& site);
Handler select_intrinsic(const Site& site);
Handler select_array(const Site& site);
/// For the fetch of an own property that the next instruction indexes.
Handler select_element_of_own_property(const Site& site);
Handler select_loop(const Site& site);
Handler select_property(const Site& site);
Handler select_class(const Site& site);
Handler select_class_member(const Site& site);
Handler select_callee(const Site& site);
Handler select_call(const Site& site);

}  // namespace tusk::vm::fast
