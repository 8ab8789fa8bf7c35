#pragma once

#include "runtime/ini.h"

namespace tusk::ext {

/// Lets the extensions judge a new value of one of their ini settings. False, after a warning, if it is refused.
bool accept_setting(std::string_view name, std::string_view value, Ini::Stage stage);

}  // namespace tusk::ext
