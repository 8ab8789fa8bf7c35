#pragma once

#include "server/protocol/request.h"
#include "server/system/listener.h"

namespace tusk::server {

/// A line for each response: in a file, in the combined format; or else on standard error, as `php -S` writes it.
class AccessLog {
public:
    /// Throws std::runtime_error.
    explicit AccessLog(const Settings& settings);

    /// `note` says why the request failed, or is empty.
    void record(const Request& request, const Endpoint& peer, int status, uint64_t bytes_sent, std::string_view note);
    void flush();
    /// After the file has been rotated.
    void reopen();

private:
    void renew_stamp();
    void append_combined(const Request& request, const Endpoint& peer, int status, uint64_t bytes_sent);

    const Settings& settings_;
    Descriptor file_;
    std::string lines_;
    std::string stamp_;
    time_t stamp_time_ = 0;
};

}  // namespace tusk::server
