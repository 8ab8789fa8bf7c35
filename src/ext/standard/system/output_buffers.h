#pragma once

#include <functional>

#include "runtime/value.h"

namespace tusk::ext {

/// As `ob_start` with its default flags.
void start_output_buffer(const Value& handler, int64_t chunk_size);

using NativeOutputHandler = std::function<Str(std::string_view contents, bool is_last)>;
void start_native_output_buffer(std::string_view name, NativeOutputHandler handler);

}  // namespace tusk::ext
