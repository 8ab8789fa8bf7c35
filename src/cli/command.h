#pragma once

#include "cli/options.h"
#include "vm/request.h"

namespace tusk::cli {

/// Does what the options ask, and returns the exit status.
int run_command(vm::Request& request, const Options& options);

}  // namespace tusk::cli
