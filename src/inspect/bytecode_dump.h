#pragma once

#include "compiler/compile.h"
#include "inspect/contents.h"
#include "inspect/text.h"

namespace tusk::inspect {

/// Dot draws each function's basic blocks. With `origins`, JSON gives each instruction's bytes of source.
///
/// `$name` is a variable, `t0` a temporary (`t0?` if it is only looked at), `#0` a number and `_` an unused operand.
/// Operands are in the order `a = b, c, d` of bytecode/instructions.def.
std::string dump_bytecode(const Contents& contents, Format format, std::span<const CodeOrigin> origins = {});

/// A short form of a constant.
std::string literal_text(const Value& value, int depth = 0);

}  // namespace tusk::inspect
