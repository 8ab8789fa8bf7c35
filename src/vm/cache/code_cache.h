// Compiled files, kept on disk between runs. An entry is found by what it was compiled from, so is never stale.
#pragma once

#include "compiler/compile.h"

namespace tusk::vm::cache {

/// What `compile` gives, from the cache if it is there.
Unit load_or_compile(std::string_view source, const CompileOptions& options);

}  // namespace tusk::vm::cache
