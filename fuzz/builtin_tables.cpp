// The compiler reads the declarations of builtins and never calls one, so their code may be left out.
#include <array>

#include "runtime/builtin.h"

#pragma clang attribute push(__attribute__((weak)), apply_to = function)
#pragma clang diagnostic ignored "-Wkeyword-macro"
#define extern extern __attribute__((weak))
#include "registry.cpp"  // NOLINT(bugprone-suspicious-include)
#pragma clang attribute pop
