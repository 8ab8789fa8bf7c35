#pragma once

#include <span>

#include "vm/request.h"

namespace tusk::cli {

/// Does what the words of the command line ask, and returns the exit status. They may be overwritten.
int run_command(vm::Request& request, std::span<char*> words);

}  // namespace tusk::cli
