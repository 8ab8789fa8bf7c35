#include "cli/server_options.h"

#include <fmt/core.h>

#include <charconv>

#include "runtime/ini.h"

namespace tusk::cli {
namespace {

std::optional<uint32_t> number_between(uint32_t least, uint32_t most, std::string_view text, int base = 10) {
    uint32_t number = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), number, base);
    if (error != std::errc() || end != text.end() || number < least || number > most) return std::nullopt;
    return number;
}

}  // namespace

std::string apply_server_option(std::string_view name, std::string_view value, server::Settings& settings) {
    constexpr uint32_t kMostWorkers = 4096;
    constexpr uint32_t kMostSeconds = 10'000'000;
    if (name == "docroot") {
        settings.document_root = value;
    } else if (name == "user") {
        settings.user = value;
    } else if (name == "access-log") {
        settings.access_log = value;
    } else if (name == "follow-symlinks") {
        settings.follows_symlinks = true;
    } else if (name == "status") {
        if (!value.starts_with('/')) return "--status takes a path such as /status";
        settings.status_path = value;
    } else if (name == "workers") {
        settings.workers = number_between(1, kMostWorkers, value);
        if (!settings.workers) return fmt::format("The number of workers must be from 1 to {}", kMostWorkers);
    } else if (name == "socket-mode") {
        const std::optional<uint32_t> mode = number_between(0, 0777, value, 8);
        if (!mode) return "--socket-mode takes octal permissions such as 0660";
        settings.socket_mode = *mode;
    } else if (name == "max-body") {
        std::string error;
        const int64_t size = parse_quantity(value, &error);
        if (size <= 0 || !error.empty()) return "--max-body takes a size such as 100M";
        settings.max_body = size;
    } else {
        const bool is_clients = name == "client-timeout";
        const std::optional<uint32_t> seconds = number_between(is_clients ? 1 : 0, kMostSeconds, value);
        if (!seconds) return fmt::format("--{} takes a number of seconds", name);
        (is_clients ? settings.client_timeout : settings.request_timeout) = std::chrono::seconds(*seconds);
    }
    return "";
}

}  // namespace tusk::cli
