#pragma once

#include <string>

#include "runtime/unit.h"

namespace tusk {

/// The script and every function in it, one instruction on each line, as `--dump=bytecode` prints them.
///
/// `$name` is a variable, `t0` a temporary (`t0?` if it is only looked at), `#0` a number and `_` an unused operand.
/// Operands are in the order `a = b, c, d` of bytecode/instructions.def.
std::string dump_bytecode(const Unit& unit);

}  // namespace tusk
