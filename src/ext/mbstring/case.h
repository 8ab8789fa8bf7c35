#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// Folds marked text one character for one, so that positions hold.
Str fold_case_simply(const String& marked);

}  // namespace tusk::ext
