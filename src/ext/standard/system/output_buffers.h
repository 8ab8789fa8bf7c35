#pragma once

#include <functional>

#include "runtime/value.h"

namespace tusk::ext {

/// As `ob_start` with its default flags.
void start_output_buffer(const Value& handler, int64_t chunk_size);
/// For the start of a request: obeys `output_handler` and `output_buffering`.
void start_configured_buffer();
/// Flushes and removes all buffers.
void end_output_buffers();

using NativeOutputHandler = std::function<Str(std::string_view contents, bool is_last)>;
void start_native_output_buffer(std::string_view name, NativeOutputHandler handler);

}  // namespace tusk::ext
