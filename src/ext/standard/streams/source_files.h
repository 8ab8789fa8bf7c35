#pragma once

#include "runtime/source_files.h"

namespace tusk::ext {

/// How `include` finds and reads files.
SourceFiles source_files();

}  // namespace tusk::ext
