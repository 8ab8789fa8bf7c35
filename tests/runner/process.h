#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tusk::runner {

struct ProcessResult {
    std::string output;  ///< Standard output and standard error, interleaved.
    int signal = 0;      ///< The signal that ended the process, if one did. SIGALRM means it ran out of time.
};

/// Runs a program to its end with `input` as its standard input.
ProcessResult run_process(const std::vector<std::string>& command, std::string_view input);

}  // namespace tusk::runner
