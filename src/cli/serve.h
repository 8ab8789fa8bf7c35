#pragma once

#include "cli/options.h"

namespace tusk::cli {

/// `-S` and `--fastcgi`. Returns the exit status.
int run_server(const Options& options);

}  // namespace tusk::cli
