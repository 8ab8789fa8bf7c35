// The command line of `tusk`, which is that of `php`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace tusk::cli {

enum class Action : uint8_t { Run, RunCode, Lint, Highlight, Strip, DumpAst, DumpBytecode, Modules, Version, Help };

struct Options {
    Action action = Action::Run;
    /// Nothing for standard input.
    std::optional<std::string> file;
    std::string code;
    /// What follows the script, or for `-l` the other files.
    std::vector<std::string> arguments;
    /// Each `-d`, as written.
    std::vector<std::string> settings;
    /// Why the command line is wrong, or empty.
    std::string error;
};

/// `words` does not include the program's name.
Options parse_options(std::span<const char* const> words);

std::string_view usage();

}  // namespace tusk::cli
