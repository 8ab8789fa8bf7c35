#pragma once

#include <cstdint>

namespace tusk::inspect {

/// What a dump shows.
enum class Stage : uint8_t { Tokens, Ast, Bytecode, Classes };
enum class Format : uint8_t { Text, Json, Dot };

}  // namespace tusk::inspect
