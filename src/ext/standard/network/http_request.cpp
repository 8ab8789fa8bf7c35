#include "ext/standard/network/http_request.h"

#include <algorithm>

#include "ext/standard/bytes.h"
#include "ext/standard/encodings.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

bool is_secure(const Url& url) { return ascii::equal_ignoring_case(url.scheme.value_or(""), "https"); }
uint16_t usual_port(const Url& url) { return is_secure(url) ? 443 : 80; }

std::string authority_of(const Url& url) {
    const std::string host(url.host.value_or(""));
    return url.port.value_or(usual_port(url)) == usual_port(url) ? host : fmt::format("{}:{}", host, *url.port);
}

std::string origin_of(const Url& url) {
    return fmt::format("{}://{}", is_secure(url) ? "https" : "http", authority_of(url));
}

bool is_header(std::string_view line, std::string_view name) {
    return line.find(':') == name.size() && ascii::equal_ignoring_case(line.substr(0, name.size()), name);
}

/// A name in ASCII, or an address. Nothing else is worth asking a resolver about.
bool is_host(std::string_view text) {
    return !text.empty() && std::ranges::all_of(text, [](char c) {
        return ascii::is_alnum(c) || std::string_view("-._[]:").find(c) != kNotFound;
    });
}

bool is_control(char c) { return static_cast<uint8_t>(c) < ' ' || c == 0x7f; }

}  // namespace

HttpRequest::HttpRequest(std::string_view url, Context& context)
    : context_(context), url_(url), method_(text_option("method")), content_(text_option("content")) {
    if (const Value* parser = option("uri_parser_class"); parser && !parser->is_null()) {
        const std::string name = ascii::lowercase(text_option("uri_parser_class"));
        if (name != "uri\\rfc3986\\uri" && name != "uri\\whatwg\\url") {
            throw_value_error("{}(): Provided stream context has invalid value for the \"uri_parser_class\" option",
                              running_function_name());
        }
    }
    if (method_.empty()) method_ = "GET";
    add_headers(text_option("header"));
    if (const Value* lines = option("header"); lines && lines->is_array()) {
        for (const Value& line : lines->as_array().values()) {
            if (line.deref().is_string()) add_headers(line.deref().as_string());
        }
    }
}

bool HttpRequest::is_on(std::string_view name, bool otherwise) const {
    return option(name) ? to_bool(*option(name)) : otherwise;
}

std::string HttpRequest::text_option(std::string_view name) const {
    return option(name) && option(name)->is_string() ? std::string(option(name)->as_string().view()) : "";
}

void HttpRequest::add_headers(std::string_view lines) {
    for (size_t at = 0; (at = lines.find_first_not_of("\r\n", at)) != kNotFound;) {
        const std::string_view line = lines.substr(at, lines.find_first_of("\r\n", at) - at);
        if (line.find_first_not_of(" \t") != kNotFound) headers_.emplace_back(line);
        at += line.size();
    }
}

bool HttpRequest::has_header(std::string_view name) const {
    return std::ranges::any_of(headers_, [&](const std::string& line) { return is_header(line, name); });
}

void HttpRequest::remove_header(std::string_view name) {
    std::erase_if(headers_, [&](const std::string& line) { return is_header(line, name); });
}

bool HttpRequest::is_valid() const {
    const Url parts = url();
    const bool is_http = is_secure(parts) || ascii::equal_ignoring_case(parts.scheme.value_or(""), "http");
    return is_http && is_host(parts.host.value_or("")) && std::ranges::none_of(url_, is_control) &&
           std::ranges::none_of(method_, is_control);
}

std::string HttpRequest::address() const {
    if (std::string proxy = text_option("proxy"); !proxy.empty()) return proxy;
    const Url parts = url();
    return fmt::format("{}://{}:{}", is_secure(parts) ? "ssl" : "tcp", *parts.host,
                       parts.port.value_or(usual_port(parts)));
}

std::string HttpRequest::tunnel_target() const {
    const Url parts = url();
    if (!is_secure(parts) || text_option("proxy").empty()) return {};
    return fmt::format("{}:{}", *parts.host, parts.port.value_or(usual_port(parts)));
}

std::string HttpRequest::tunnel_text() const {
    std::string text = fmt::format("CONNECT {} HTTP/1.0\r\n", tunnel_target());
    for (const std::string& line : headers_) {
        if (is_header(line, "Proxy-Authorization")) text.append(line).append("\r\n");
    }
    return text.append("\r\n");
}

std::string HttpRequest::text() const {
    const Url parts = url();
    const Value* version = option("protocol_version");
    std::string text =
        fmt::format("{} {}{}{}{} HTTP/{:.1f}\r\n", method_, is_on("request_fulluri") ? origin_of(parts) : "",
                    parts.path.value_or("").empty() ? "/" : *parts.path, parts.query ? "?" : "",
                    parts.query.value_or(""), version ? to_float(*version) : 1.1);
    const auto add_default = [&](std::string_view name, std::string_view value) {
        if (value.empty() || has_header(name)) return;
        if (std::ranges::any_of(value, is_control)) return function_warning("Cannot construct {} header", name);
        text += fmt::format("{}: {}\r\n", name, value);
    };
    if (parts.user) {
        const Str login =
            url_decode(*String::make(fmt::format("{}:{}", *parts.user, parts.password.value_or(""))), UrlStyle::Form);
        add_default("Authorization", fmt::format("Basic {}", *base64_encode(*login)));
    }
    add_default("From", ini().get_string("from"));
    add_default("Host", authority_of(parts));
    add_default("Connection", "close");
    add_default("User-Agent",
                option("user_agent") ? text_option("user_agent") : std::string(ini().get_string("user_agent")));
    if (!content_.empty() || method_ == "POST" || method_ == "PUT" || method_ == "PATCH")
        add_default("Content-Length", std::to_string(content_.size()));
    for (const std::string& line : headers_) {
        if (!is_header(line, "Proxy-Authorization") || tunnel_target().empty()) text.append(line).append("\r\n");
    }
    if (!content_.empty() && !has_header("Content-Type")) {
        function_notice("Content-type not specified assuming application/x-www-form-urlencoded");
        add_default("Content-Type", "application/x-www-form-urlencoded");
    }
    return text.append("\r\n").append(content_);
}

void HttpRequest::redirect(std::string_view location, int status) {
    const Url from = url();
    const std::string origin = origin_of(from);
    const std::string_view path = from.path.value_or("").empty() ? "/" : *from.path;
    std::string base;
    if (location.starts_with("//")) {
        base = origin.substr(0, origin.find('/'));
    } else if (scheme_of(location).empty()) {
        base = origin;
        if (!location.starts_with('/')) base += location.starts_with('?') ? path : path.substr(0, path.rfind('/') + 1);
    }
    url_ = base.append(location);
    if (origin_of(url()) != origin) {
        // What was meant for one server must not reach another.
        for (const std::string_view name : {"Authorization", "Cookie", "Host"}) remove_header(name);
    }
    if (status == 307 || status == 308) return;
    if (method_ != "HEAD") method_ = "GET";
    content_.clear();
    remove_header("Content-Length");
    remove_header("Content-Type");
}

}  // namespace tusk::ext
