#pragma once

#include "runtime/object.h"

namespace tusk::ext {

/// Fills a GMP object from the payload of `C:3:"GMP"`, as PHP wrote it before 8.1.
void unserialize_legacy_gmp(Object& object, std::string_view payload);

}  // namespace tusk::ext
