#pragma once

#include <string>
#include <vector>

#include "ext/standard/streams/context.h"
#include "ext/standard/url.h"

namespace tusk::ext {

/// What the `http` options of a context ask for, at one step of a chain of redirections.
class HttpRequest {
public:
    HttpRequest(std::string_view url, Context& context);

    /// False for a URL without a host, or with bytes that would break the request.
    bool is_valid() const;
    const std::string& method() const { return method_; }
    /// Of the server or the proxy, for `open_client_socket`.
    std::string address() const;
    /// The "host:port" to ask the proxy for a tunnel to; empty if none is needed.
    std::string tunnel_target() const;
    std::string tunnel_text() const;
    std::string text() const;
    /// Turns to where a `Location` header points.
    void redirect(std::string_view location, int status);

    /// Null if it is not set.
    const Value* option(std::string_view name) const { return context_.option("http", name); }
    bool is_on(std::string_view name, bool otherwise = false) const;

private:
    Url url() const { return Url::parse(url_).value_or(Url()); }
    std::string text_option(std::string_view name) const;
    void add_headers(std::string_view lines);
    bool has_header(std::string_view name) const;
    void remove_header(std::string_view name);

    Context& context_;
    std::string url_;
    std::string method_;
    std::string content_;
    std::vector<std::string> headers_;
};

}  // namespace tusk::ext
