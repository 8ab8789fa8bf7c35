// The operations that both the `f*` functions and SplFileObject offer.
#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// `flock`. `position` is that of the operation among the arguments.
bool lock_stream(Stream& stream, int64_t operation, Reference* would_block, uint32_t position);
/// `fwrite`
Value write_at_most(Stream& stream, std::string_view data, std::optional<int64_t> length);
/// `fgetc`
Value read_byte(Stream& stream);
/// `fpassthru`
int64_t pass_through(Stream& stream);

}  // namespace tusk::ext
