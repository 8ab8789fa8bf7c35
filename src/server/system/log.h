#pragma once

#include <ctime>
#include <string>
#include <string_view>

namespace tusk::server {

/// "[Sat Jan  2 09:12:05 2027] "
std::string log_stamp(time_t moment);
/// Writes a stamped line to standard error.
void log_notice(std::string_view message);
/// Appends a client's text so that it cannot pass for more than one field of one line.
void append_escaped(std::string& line, std::string_view text);

}  // namespace tusk::server
