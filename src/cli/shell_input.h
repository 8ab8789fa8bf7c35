#pragma once

#include <string>

namespace tusk::cli {

/// How far the lines typed into the shell have got.
struct InputState {
    bool is_complete = false;
    /// What the prompt's `\b` and `\>` show.
    std::string_view block = "php";
    char opener = '>';
};

InputState state_of_input(const std::string& code);

}  // namespace tusk::cli
