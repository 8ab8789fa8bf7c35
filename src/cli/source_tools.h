// The actions that read a script without running it. Each returns an exit status.
#pragma once

#include "cli/options.h"
#include "vm/request.h"

namespace tusk::cli {

int lint(vm::Request& request, const Options& options);
/// `-s`, `-w` and `--dump`.
int print_source(const Options& options);

}  // namespace tusk::cli
