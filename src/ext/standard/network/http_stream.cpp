#include "ext/standard/network/http_stream.h"

#include "ext/standard/bytes.h"
#include "runtime/call.h"
#include "runtime/errors.h"

namespace tusk::ext {

void notify(Context& context, HttpEvent event, const Value& message, int64_t code, size_t done, size_t total) {
    if (context.notification.is_undefined()) return;
    const bool is_error = event == HttpEvent::Failure || event == HttpEvent::AuthResult;
    if (const Callable callback = Callable::resolve(context.notification))
        callback(static_cast<int>(event), is_error ? 2 : 0, message, code, done, total);
}

HttpStream::HttpStream(Ref<Stream> connection, Arr lines, std::string_view open_mode, bool answers_head)
    : Stream(connection->stream_type, open_mode),
      connection_(std::move(connection)),
      lines_(std::move(lines)),
      answers_head_(answers_head) {
    is_seekable = false;
    context = connection_->context;
}

bool HttpStream::parse(std::string_view bytes) {
    static constexpr auto self = [](http_parser* parser) { return static_cast<HttpStream*>(parser->data); };
    static constexpr http_parser_settings kSettings = [] {
        http_parser_settings settings{};
        settings.on_headers_complete = [](http_parser* parser) { return int{self(parser)->answers_head_}; };
        settings.on_body = [](http_parser* parser, const char* part, size_t size) {
            self(parser)->body_end_ = copy_bytes(self(parser)->body_end_, {part, size});
            return 0;
        };
        settings.on_message_complete = [](http_parser* parser) {
            self(parser)->is_complete_ = true;
            return 1;  // stops the parser
        };
        return settings;
    }();
    http_parser_execute(&parser_, &kSettings, bytes.data(), bytes.size());
    return is_complete_ || parser_.http_errno == HPE_OK;
}

bool HttpStream::read_one_head() {
    http_parser_init(&parser_, HTTP_RESPONSE);
    parser_.data = this;
    is_complete_ = false;
    first_line_ = lines_->size();
    // The parser refuses a head that is too long.
    for (bool is_first = true;; is_first = false) {
        const Str raw = connection_->read_line(HTTP_MAX_HEADER_SIZE);
        if (!raw || !raw->view().ends_with('\n') || is_complete_) return false;
        const std::string_view line = raw->view().substr(0, raw->view().find_last_not_of(" \t\r\n") + 1);
        if ((is_first && line.empty()) || !parse(line.empty() ? "\r\n" : raw->view())) return false;
        if (line.empty()) return true;
        Array& lines = separate(lines_);
        if (const size_t indent = line.find_first_not_of(" \t"); indent > 0 && !is_first) {
            Value& folded = lines.mutable_at(lines.size() - 1);
            folded = Value::string(fmt::format("{} {}", folded.as_string(), line.substr(indent)));
        } else {
            lines.append(Value::string(line));
        }
    }
}

bool HttpStream::read_head() {
    constexpr int kSwitchingProtocols = 101;
    while (read_one_head()) {
        if (status_code() / 100 != 1 || status_code() == kSwitchingProtocols) {
            announced_ = parser_.flags & F_CONTENTLENGTH ? parser_.content_length : 0;
            return true;
        }
        while (lines_->size() > first_line_) lines_->pop();
    }
    return false;
}

std::optional<std::string_view> HttpStream::header(std::string_view name) const {
    std::optional<std::string_view> value;
    for (const Value& entry : lines_->slots().subspan(first_line_)) {
        const std::string_view line = entry.as_string();
        if (line.find(':') != name.size() || !ascii::equal_ignoring_case(line.substr(0, name.size()), name)) continue;
        value = line.substr(std::min(line.find_first_not_of(" \t", name.size() + 1), line.size()));
    }
    return value;
}

void HttpStream::describe(Array& metadata) {
    connection_->describe(metadata);
    metadata.set_name("eof", ended_ && unread_size() == 0);
    metadata.set_name("wrapper_data", lines_);
}

std::optional<size_t> HttpStream::read_some(char* bytes, size_t size) {
    if (ended_) return 0;
    // Framing only ever removes bytes, so the body of `size` bytes fits.
    body_end_ = bytes;
    while (body_end_ == bytes && !is_complete_) {
        const Str raw = connection_->read(size);
        if (!raw || (raw->is_empty() && !connection_->at_end())) return raw ? std::optional<size_t>(0) : std::nullopt;
        if (!parse(*raw) || raw->is_empty()) is_complete_ = true;
    }
    const auto count = static_cast<size_t>(body_end_ - bytes);
    received_ += count;
    ended_ = is_complete_;
    const PinnedStream pin(*this);
    if (count > 0) notify(*context, HttpEvent::Progress, {}, 0, received_, announced_);
    if (ended_) notify(*context, HttpEvent::Completed, {}, 0, received_, announced_);
    return count;
}

}  // namespace tusk::ext
