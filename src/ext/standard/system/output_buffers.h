#pragma once

#include "runtime/value.h"

namespace tusk::ext {

/// As `ob_start` with its default flags.
void start_output_buffer(const Value& handler, int64_t chunk_size);

}  // namespace tusk::ext
