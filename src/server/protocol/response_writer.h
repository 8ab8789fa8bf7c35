#pragma once

#include <span>

#include "server/protocol/request.h"

namespace tusk::server {

/// Appends a response to `wire` in the form that its request asks for: `head`, any number of `body`, and `end`.
class ResponseWriter {
public:
    ResponseWriter(const Framing& framing, std::string& wire) : framing_(framing), wire_(wire) {}

    /// `reason` is empty for the usual one. A Content-Length among the headers wins over `body_size`.
    void head(int status, std::string_view reason, std::span<const std::string> headers,
              std::optional<uint64_t> body_size);
    /// Drops what the response has no room for.
    void body(std::string_view bytes);
    void end();
    /// A whole response.
    void page(int status, std::span<const std::string> headers, std::string_view text);
    /// One that only names the status.
    void error_page(int status, std::string_view extra_header = "");

    /// Whether the client now has all the body that it was promised.
    bool is_full() const { return has_length_ && room_ == 0; }
    /// Whether the connection can carry another request after `end`.
    bool keeps_alive() const { return framing_.keeps_alive; }

private:
    void http_head(int status, std::string_view reason, std::span<const std::string> headers,
                   std::optional<uint64_t> body_size);
    void fastcgi_head(int status, std::string_view reason, std::span<const std::string> headers);

    Framing framing_;
    std::string& wire_;
    uint64_t room_ = UINT64_MAX;
    bool has_length_ = false;
    bool is_chunked_ = false;
};

}  // namespace tusk::server
