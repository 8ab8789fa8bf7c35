#pragma once

#include "cli/options.h"

namespace tusk::cli {

/// Performs an action that describes the engine, such as `-m` or `--rf`, and returns an exit status.
int describe(const Options& options);

}  // namespace tusk::cli
