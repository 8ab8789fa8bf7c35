#pragma once

namespace tusk::cli {

// The command's own exit statuses. With kSuccess, that of the script counts.
constexpr int kSuccess = 0;
constexpr int kFailure = 1;
constexpr int kScriptError = 255;

}  // namespace tusk::cli
