#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// `escapeshellcmd`
Str escape_shell_command(String& command);
/// Runs a shell command with this standard input, and gives its exit status. Negative if it cannot be started.
int feed_command(const String& command, std::string_view input);

}  // namespace tusk::ext
