#pragma once

#include "runtime/ini.h"

namespace tusk::ext {

/// `Ini::set` with the checks and deprecations that belong to extensions.
bool change_setting(std::string_view name, std::string_view value, Ini::Stage stage);

}  // namespace tusk::ext
