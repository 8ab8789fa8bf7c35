// `--dump` and `--explore`. They compile the script, and report its errors, but do not run it.
#pragma once

#include "compiler/compile.h"
#include "inspect/stage.h"

namespace tusk::inspect {

std::string dump(Stage stage, Format format, std::string_view source, CompileOptions options);

/// One HTML page with all the stages.
std::string explore(std::string_view source, const CompileOptions& options);

}  // namespace tusk::inspect
