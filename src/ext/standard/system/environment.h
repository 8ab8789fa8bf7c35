#pragma once

#include "runtime/array.h"

namespace tusk::ext {

/// As `getenv()` gives them.
Arr environment_variables();

}  // namespace tusk::ext
