#pragma once

#include "cli/options.h"
#include "vm/request.h"

namespace tusk::cli {

/// `-a`: reads and runs statements until the input ends. Returns an exit status.
int run_shell(vm::Request& request, const Options& options);

}  // namespace tusk::cli
