#include "server/supervisor/access_log.h"

#include <fcntl.h>
#include <fmt/core.h>

#include <cstring>

#include "server/protocol/pairs.h"
#include "server/system/log.h"

namespace tusk::server {
namespace {

Descriptor open_for_appending(const std::string& path) {
    return Descriptor(path == "-" ? fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0640));
}

std::string_view or_dash(std::string_view text) { return text.empty() ? "-" : text; }

}  // namespace

AccessLog::AccessLog(const Settings& settings) : settings_(settings) {
    if (settings.access_log && !(file_ = open_for_appending(*settings.access_log)))
        throw_system_error("Cannot open " + *settings.access_log);
}

void AccessLog::reopen() {
    if (!settings_.access_log) return;
    flush();
    if (Descriptor file = open_for_appending(*settings_.access_log)) {
        file_ = std::move(file);
    } else {
        log_notice(fmt::format("Cannot reopen {}: {}", *settings_.access_log, std::strerror(errno)));
    }
}

void AccessLog::flush() {
    write_all(file_ ? file_.get() : STDERR_FILENO, lines_);
    lines_.clear();
}

void AccessLog::renew_stamp() {
    const time_t now = time(nullptr);
    if (std::exchange(stamp_time_, now) == now) return;
    tm parts{};
    char text[40];
    strftime(text, sizeof text, "[%d/%b/%Y:%H:%M:%S %z] ", localtime_r(&now, &parts));
    stamp_ = file_ ? text : log_stamp(now);
}

void AccessLog::record(const Request& request, const Endpoint& peer, int status, uint64_t bytes_sent,
                       std::string_view note) {
    // The web server in front of a pool has a log of its own.
    if (!file_ && (settings_.is_quiet || settings_.protocol == Protocol::FastCgi)) return;
    renew_stamp();
    if (file_) return append_combined(request, peer, status, bytes_sent);
    lines_.append(stamp_).append(peer.text()).append(" [").append(std::to_string(status)).append("]: ");
    lines_.append(or_dash(request.method)).append(" ");
    append_escaped(lines_, or_dash(request.target));
    lines_.append(note.empty() ? "" : " - ").append(note).append("\n");
}

void AccessLog::append_combined(const Request& request, const Endpoint& peer, int status, uint64_t bytes_sent) {
    const bool is_http = settings_.protocol == Protocol::Http;
    const auto append = [&](std::string_view of_http, std::string_view variable, std::string_view after) {
        append_escaped(lines_, or_dash(is_http ? of_http : find_value(request.variables, variable)));
        lines_ += after;
    };
    append(peer.host, "REMOTE_ADDR", " - - ");
    lines_.append(stamp_).append("\"");
    append(request.method, "REQUEST_METHOD", " ");
    append(request.target, "REQUEST_URI", " ");
    append(request.framing.is_http_1_0 ? "HTTP/1.0" : "HTTP/1.1", "SERVER_PROTOCOL", "\" ");
    lines_ += fmt::format("{} {} \"", status, bytes_sent);
    append(request.header("Referer"), "HTTP_REFERER", "\" \"");
    append(request.header("User-Agent"), "HTTP_USER_AGENT", "\"\n");
}

}  // namespace tusk::server
