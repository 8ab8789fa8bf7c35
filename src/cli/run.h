// The actions that run PHP code. Each returns an exit status.
#pragma once

#include "cli/options.h"
#include "vm/request.h"

namespace tusk::cli {

int run_file(const Options& options);
int run_code(const Options& options);
/// `-B`, `-R`, `-F` and `-E`.
int process_lines(vm::Request& request, const Options& options);

/// Runs code that has no opening tag; `name` is what messages call it.
void evaluate_code(std::string_view code, std::string_view name);
/// Runs the file that a setting such as `auto_prepend_file` names, if any.
void include_setting(std::string_view setting);

}  // namespace tusk::cli
