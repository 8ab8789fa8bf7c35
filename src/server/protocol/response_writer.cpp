#include "server/protocol/response_writer.h"

#include <fmt/core.h>
#include <http_parser.h>

#include <charconv>

#include "base/ascii.h"
#include "ext/standard/web/http_date.h"
#include "server/protocol/fastcgi_record.h"

namespace tusk::server {
namespace {

constexpr std::string_view kLineEnd = "\r\n";

/// Empty if it is unknown.
std::string_view usual_reason(int status) {
    // Where PHP's words are not the library's.
    switch (status) {
        case 103: return "Early Hints";
        case 306: return "Switch Proxy";
        case 413: return "Request Entity Too Large";
        case 414: return "Request-URI Too Long";
        case 416: return "Requested Range Not Satisfiable";
        case 422: return "";
        case 425: return "Too Early";
        default: break;
    }
    const std::string_view reason = http_status_str(static_cast<http_status>(status));
    return reason.starts_with('<') ? "" : reason;
}

/// `name` has its colon.
std::optional<std::string_view> value_in(std::string_view line, std::string_view name) {
    if (!ascii::equal_ignoring_case(line.substr(0, name.size()), name)) return std::nullopt;
    return line.substr(std::min(line.find_first_not_of(" \t", name.size()), line.size()));
}

void append_number(std::string& text, uint64_t number, int base = 10) {
    char digits[20];
    text.append(digits, std::to_chars(digits, std::end(digits), number, base).ptr);
}

void append_status(std::string& text, int status, std::string_view reason) {
    append_number(text, static_cast<uint64_t>(status));
    text.append(reason.empty() ? "" : " ").append(reason).append(kLineEnd);
}

std::string_view current_date() {
    constinit thread_local time_t second = 0;
    constinit thread_local char text[32] = {};
    if (const time_t now = time(nullptr); std::exchange(second, now) != now)
        ext::web::http_date(now).copy(text, sizeof text - 1);
    return text;
}

}  // namespace

void ResponseWriter::head(int status, std::string_view reason, std::span<const std::string> headers,
                          std::optional<uint64_t> body_size) {
    if (framing_.is_head) room_ = 0;
    if (reason.empty()) reason = usual_reason(status);
    framing_.protocol == Protocol::Http ? http_head(status, reason, headers, body_size)
                                        : fastcgi_head(status, reason, headers);
}

void ResponseWriter::http_head(int status, std::string_view reason, std::span<const std::string> headers,
                               std::optional<uint64_t> body_size) {
    wire_ += framing_.is_http_1_0 ? "HTTP/1.0 " : "HTTP/1.1 ";
    append_status(wire_, status, reason.empty() ? "Unknown Status Code" : reason);
    std::optional<uint64_t> promised;
    bool has_date = false;
    bool frames_itself = false;
    for (const std::string& line : headers) {
        if (const auto length = value_in(line, "Content-Length:")) {
            uint64_t number = 0;
            if (std::from_chars(length->begin(), length->end(), number).ec == std::errc()) promised = number;
        } else if (const auto connection = value_in(line, "Connection:")) {
            if (ascii::equal_ignoring_case(*connection, "close")) framing_.keeps_alive = false;
        } else {
            has_date |= value_in(line, "Date:").has_value();
            frames_itself |= value_in(line, "Transfer-Encoding:").has_value();
            wire_.append(line).append(kLineEnd);
        }
    }
    if (!has_date) wire_.append("Date: ").append(current_date()).append(kLineEnd);

    if (status < 200 || status == 204 || status == 304) {
        room_ = 0;
        // After a 1xx the client would wait for more.
        framing_.keeps_alive &= status >= 200;
    } else if (const std::optional<uint64_t> length = promised ? promised : body_size; length && !frames_itself) {
        wire_ += "Content-Length: ";
        append_number(wire_, *length);
        wire_ += kLineEnd;
        has_length_ = true;
        room_ = std::min(room_, *length);
    } else if (frames_itself || framing_.is_http_1_0) {
        framing_.keeps_alive = false;
    } else if (!framing_.is_head) {
        wire_ += "Transfer-Encoding: chunked\r\n";
        is_chunked_ = true;
    }
    if (!framing_.keeps_alive) wire_ += "Connection: close\r\n";
    if (framing_.keeps_alive && framing_.is_http_1_0) wire_ += "Connection: keep-alive\r\n";
    wire_ += kLineEnd;
}

void ResponseWriter::fastcgi_head(int status, std::string_view reason, std::span<const std::string> headers) {
    std::string lines;
    bool has_status = false;
    for (const std::string& line : headers) {
        if (!value_in(line, "Status:") || !std::exchange(has_status, true)) lines.append(line).append(kLineEnd);
    }
    std::string text;
    if (status != 200 && !has_status) append_status(text = "Status: ", status, reason);
    fastcgi::append_records(wire_, fastcgi::Type::Stdout, framing_.fastcgi_id, text.append(lines).append(kLineEnd));
}

void ResponseWriter::body(std::string_view bytes) {
    bytes = bytes.substr(0, room_);
    room_ -= bytes.size();
    if (bytes.empty()) return;
    if (framing_.protocol == Protocol::FastCgi) {
        fastcgi::append_records(wire_, fastcgi::Type::Stdout, framing_.fastcgi_id, bytes);
    } else if (is_chunked_) {
        append_number(wire_, bytes.size(), 16);
        wire_.append(kLineEnd).append(bytes).append(kLineEnd);
    } else {
        wire_ += bytes;
    }
}

void ResponseWriter::end() {
    if (framing_.protocol == Protocol::FastCgi) {
        fastcgi::append_records(wire_, fastcgi::Type::Stdout, framing_.fastcgi_id, "");
        fastcgi::append_end(wire_, framing_.fastcgi_id, fastcgi::Outcome::Complete);
    }
    if (is_chunked_) wire_ += "0\r\n\r\n";
    // Only closing tells the client that the rest will not come.
    if (has_length_ && room_ > 0) framing_.keeps_alive = false;
}

void ResponseWriter::page(int status, std::span<const std::string> headers, std::string_view text) {
    head(status, "", headers, text.size());
    body(text);
    end();
}

void ResponseWriter::error_page(int status, std::string_view extra_header) {
    const std::string headers[] = {"Content-Type: text/html; charset=UTF-8", std::string(extra_header)};
    page(status, std::span(headers, extra_header.empty() ? 1 : 2),
         fmt::format("<!doctype html><html><head><title>{0} {1}</title></head><body><h1>{1}</h1></body></html>\n",
                     status, usual_reason(status)));
}

}  // namespace tusk::server
