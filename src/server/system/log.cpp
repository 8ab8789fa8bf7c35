#include "server/system/log.h"

#include <fmt/core.h>

#include "server/system/descriptor.h"

namespace tusk::server {

std::string log_stamp(time_t moment) {
    constexpr size_t kLength = 24;
    char text[32];
    return fmt::format("[{}] ", std::string_view(ctime_r(&moment, text), kLength));
}

void log_notice(std::string_view message) {
    write_all(STDERR_FILENO, fmt::format("{}{}\n", log_stamp(time(nullptr)), message));
}

void append_escaped(std::string& line, std::string_view text) {
    for (const char c : text) {
        if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
            line += c;
        } else {
            line += fmt::format("\\x{:02X}", static_cast<uint8_t>(c));
        }
    }
}

}  // namespace tusk::server
