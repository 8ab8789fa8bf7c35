#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace tusk::ext {

/// The entries that a message makes under a value of `syslog.filter`: one for each line, with bytes escaped.
std::vector<std::string> syslog_entries(std::string_view message, std::string_view filter);
void write_to_syslog(int priority, std::string_view message);

}  // namespace tusk::ext
