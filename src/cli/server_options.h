#pragma once

#include "server/settings.h"

namespace tusk::cli {

/// Applies one of the options that only a server takes, by its long name. Returns a complaint, or nothing.
std::string apply_server_option(std::string_view name, std::string_view value, server::Settings& settings);

}  // namespace tusk::cli
