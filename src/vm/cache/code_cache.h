// Compiled files, kept on disk between runs. An entry is found by what it was compiled from, so is never stale; an
// alias leads to it from the version of a file.
#pragma once

#include "compiler/compile.h"
#include "runtime/source_files.h"

namespace tusk::vm::cache {

/// What `compile` gives, from the cache if it is there. With the version of the file, `load` finds it from then on.
Unit load_or_compile(std::string_view source, const CompileOptions& options, const SourceVersion* version);
/// Spares reading the file.
std::optional<Unit> load(const SourceVersion& version, const CompileOptions& options);
/// For the end of the program.
void finish();

}  // namespace tusk::vm::cache
