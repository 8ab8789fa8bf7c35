#pragma once

#include "cli/options.h"

namespace tusk::cli {

/// A setting that the command fixes whatever the ini files say. Only `-d` changes it.
struct CommandSetting {
    std::string_view name;
    std::string_view value;
    /// Outside the command.
    std::string_view php_default;
};

inline constexpr CommandSetting kCommandSettings[] = {
    {"html_errors", "0", "1"},      {"implicit_flush", "1", "0"},   {"max_execution_time", "0", "30"},
    {"max_input_time", "-1", "-1"}, {"output_buffering", "0", "0"},
};

/// Fills `ext::Configuration` from php.ini, the scanned folders and each `-d`; the later wins.
void read_configuration(const Options& options);

}  // namespace tusk::cli
