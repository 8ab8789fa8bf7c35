// What zlib adds to streams and output.
#pragma once

#include "ext/standard/streams/wrapper.h"
#include "runtime/ini.h"

namespace tusk::ext::zlib {

/// `compress.zlib://`
std::unique_ptr<Wrapper> make_wrapper();
/// `zlib.deflate` and `zlib.inflate`
std::shared_ptr<Filter> make_filter(std::string_view name, const Value* parameters);

/// Checks a change to a `zlib.*` setting, and starts compressing the output if it asks for that.
bool accept_setting(std::string_view name, std::string_view value, Ini::Stage stage);
/// For the start of a request: obeys `zlib.output_compression`.
void start_configured_compression();

}  // namespace tusk::ext::zlib
