#include "ext/standard/system/syslog.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/standard/system/syslog.stub.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

// Last, since its macros have the names of PHP's constants.
#include <syslog.h>

namespace tusk::ext {
namespace {

/// The C library keeps a pointer to the prefix.
struct OpenLog : ExtensionState {
    ~OpenLog() override { close(); }

    void open(std::string_view name, int flags, int facility) {
        close();
        openlog(prefix.emplace(name).c_str(), flags, facility);
    }
    void close() {
        if (prefix) closelog();
        prefix.reset();
    }

    std::optional<std::string> prefix;
};

/// `syslog.facility` is the name of a constant, or the system's own name for it.
int configured_facility() {
    constexpr std::string_view kNames[] = {"kern", "user", "mail", "daemon", "auth",     "syslog",
                                           "lpr",  "news", "uucp", "cron",   "authpriv", "ftp"};
    constexpr int kStep = LOG_USER - LOG_KERN;
    std::string name = ascii::lowercase(ini().get_string("syslog.facility"));
    if (name.starts_with("log_")) name.erase(0, 4);
    if (name.size() == 6 && name.starts_with("local") && name[5] >= '0' && name[5] <= '7')
        return LOG_LOCAL0 + kStep * (name[5] - '0');
    const auto* found = std::find(std::begin(kNames), std::end(kNames), name);
    return found == std::end(kNames) ? LOG_USER : kStep * static_cast<int>(found - kNames);
}

}  // namespace

std::vector<std::string> syslog_entries(std::string_view message, std::string_view filter) {
    if (filter == "raw") return {std::string(message)};
    std::vector<std::string> entries(1);
    for (const uint8_t byte : message) {
        const bool is_allowed =
            byte >= 0x80 ? filter != "ascii" : byte != 0x7f && (byte >= ' ' || (byte != 0 && filter == "all"));
        if (byte == '\n') {
            entries.emplace_back();
        } else if (is_allowed) {
            entries.back() += static_cast<char>(byte);
        } else {
            entries.back() += fmt::format("\\x{:02x}", byte);
        }
    }
    return entries;
}

void write_to_syslog(int priority, std::string_view message) {
    auto& log = state<OpenLog>();
    if (!log.prefix) log.open(ini().get_string("syslog.ident"), 0, configured_facility());
    for (const std::string& entry : syslog_entries(message, ini().get_string("syslog.filter")))
        syslog(priority, "%s", entry.c_str());
}

static Value php_openlog(String& prefix, int64_t flags, int64_t facility) {
    state<OpenLog>().open(prefix, static_cast<int>(flags), static_cast<int>(facility));
    return true;
}

static Value php_closelog() {
    state<OpenLog>().close();
    return true;
}

static Value php_syslog(int64_t priority, String& message) {
    write_to_syslog(static_cast<int>(priority), message);
    return true;
}

}  // namespace tusk::ext
