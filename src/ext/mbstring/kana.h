#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// Makes the half-width kana of marked text full-width, with their marks joined to them.
Str widen_kana(const String& marked);

}  // namespace tusk::ext
