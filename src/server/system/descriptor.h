#pragma once

#include <string>
#include <string_view>

#include "base/descriptor.h"

namespace tusk::server {

/// A file without a name in `folder`; none on failure.
Descriptor make_spool_file(const std::string& folder);
/// For a file or a blocking socket.
bool write_all(int descriptor, std::string_view bytes);
/// Throws std::system_error for `errno`.
[[noreturn]] void throw_system_error(const std::string& action);

}  // namespace tusk::server
