#include "server/protocol/http_reader.h"

#include <algorithm>
#include <climits>

#include "base/ascii.h"

namespace tusk::server {
namespace {

using ascii::equal_ignoring_case;

constexpr size_t kNowhere = std::string_view::npos;

/// Whether the text starts like "WORD /path HTTP/1.1".
bool has_request_line(std::string_view text) {
    const std::string_view line = text.substr(0, text.find('\n'));
    const std::string_view method = line.substr(0, line.find(" /"));
    return !method.empty() && std::ranges::all_of(method, ascii::is_upper) && line.find(" HTTP/1.") != kNowhere;
}

}  // namespace

const http_parser_settings& HttpReader::callbacks() {
    static constexpr auto self = [](http_parser* parser) { return static_cast<HttpReader*>(parser->data); };
    static constexpr auto result = [](bool is_fine) { return is_fine ? 0 : -1; };
    static constexpr http_parser_settings kCallbacks = [] {
        http_parser_settings on{};
        on.on_message_begin = [](http_parser* parser) {
            self(parser)->progress_ = Progress::Head;
            return 0;
        };
        on.on_url = [](http_parser* parser, const char* bytes, size_t size) {
            return result(self(parser)->add_to_head(self(parser)->request.target, {bytes, size}));
        };
        on.on_header_field = [](http_parser* parser, const char* bytes, size_t size) {
            return result(self(parser)->on_name({bytes, size}));
        };
        on.on_header_value = [](http_parser* parser, const char* bytes, size_t size) {
            return result(self(parser)->on_value({bytes, size}));
        };
        on.on_headers_complete = [](http_parser* parser) { return result(self(parser)->on_head_complete()); };
        on.on_body = [](http_parser* parser, const char* bytes, size_t size) {
            return result(self(parser)->add_to_body({bytes, size}));
        };
        on.on_chunk_header = [](http_parser* parser) {
            return result(self(parser)->accept_length(parser->content_length));
        };
        on.on_message_complete = [](http_parser* parser) {
            self(parser)->progress_ = Progress::Complete;
            http_parser_pause(parser, 1);
            return 0;
        };
        return on;
    }();
    return kCallbacks;
}

void HttpReader::start_next() {
    http_parser_init(&parser_, HTTP_REQUEST);
    parser_.data = this;
    request.clear();
    header_ = {};
    is_in_value_ = false;
    head_size_ = 0;
    progress_ = Progress::Idle;
}

size_t HttpReader::read(std::string_view bytes) {
    const size_t taken = http_parser_execute(&parser_, &callbacks(), bytes.data(), bytes.size());
    if (progress_ < Progress::Complete && parser_.http_errno != HPE_OK) refuse(status_for_error(bytes));
    return taken;
}

int HttpReader::status_for_error(std::string_view bytes) const {
    if (parser_.http_errno == HPE_HEADER_OVERFLOW) return 431;
    return parser_.http_errno == HPE_INVALID_METHOD && has_request_line(bytes) ? 501 : 400;
}

bool HttpReader::add_to_head(std::string& field, std::string_view bytes) {
    head_size_ += bytes.size();
    if (head_size_ > kLargestHead) return refuse(431);
    field += bytes;
    return true;
}

bool HttpReader::on_name(std::string_view bytes) { return keep_header() && add_to_head(header_.name, bytes); }

bool HttpReader::on_value(std::string_view bytes) {
    is_in_value_ = true;
    return add_to_head(header_.value, bytes);
}

bool HttpReader::keep_header() {
    if (!std::exchange(is_in_value_, false)) return true;
    Header header = std::exchange(header_, {});
    // A trailer has not passed the checks that a proxy makes of headers.
    if (progress_ == Progress::Body) return true;
    if (header.name.find(' ') != kNowhere) return refuse(400);
    header.value.resize(header.value.find_last_not_of(" \t") + 1);
    for (Header& earlier : request.headers) {
        if (!equal_ignoring_case(earlier.name, header.name)) continue;
        if (equal_ignoring_case(header.name, "Host")) return refuse(400);
        earlier.value.append(equal_ignoring_case(header.name, "Cookie") ? "; " : ", ").append(header.value);
        return true;
    }
    request.headers.push_back(std::move(header));
    return request.headers.size() <= kMostHeaders || refuse(431);
}

bool HttpReader::on_head_complete() {
    if (!keep_header()) return false;
    progress_ = Progress::Body;
    request.method = http_method_str(static_cast<http_method>(parser_.method));
    Framing& framing = request.framing;
    framing.is_head = parser_.method == HTTP_HEAD;
    framing.is_http_1_0 = parser_.http_minor == 0;
    framing.keeps_alive = http_should_keep_alive(&parser_);
    if (parser_.http_major != 1) return refuse(400);
    if (parser_.method == HTTP_CONNECT) return refuse(501);
    if (parser_.uses_transfer_encoding &&
        (framing.is_http_1_0 || !equal_ignoring_case(request.header("Transfer-Encoding"), "chunked")))
        return refuse(400);
    if (parser_.content_length != ULLONG_MAX && !accept_length(parser_.content_length)) return false;
    if (!framing.is_http_1_0 && equal_ignoring_case(request.header("Expect"), "100-continue"))
        interim_reply = "HTTP/1.1 100 Continue\r\n\r\n";
    return true;
}

}  // namespace tusk::server
