#pragma once

#include <optional>
#include <string>

namespace tusk::cli {

/// Reads lines from standard input. At a terminal they can be edited, recalled from `~/.php_history` and completed.
class LineEditor {
public:
    LineEditor();

    /// Without its line ending; nothing at the end of the input.
    std::optional<std::string> read(const std::string& prompt) const;

private:
    bool is_terminal_;
    /// Empty if history is not kept.
    std::string history_path_;
};

}  // namespace tusk::cli
