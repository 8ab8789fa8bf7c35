#pragma once

#include <http_parser.h>

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// The values of PHP's STREAM_NOTIFY_* constants.
enum class HttpEvent : uint8_t {
    Connect = 2,
    AuthRequired,
    MimeType,
    FileSize,
    Redirected,
    Progress,
    Completed,
    Failure,
    AuthResult
};

/// Calls the context's notification callback, if it has one.
void notify(Context& context, HttpEvent event, const Value& message = {}, int64_t code = 0, size_t done = 0,
            size_t total = 0);

/// The answer that comes over a connection: first its head, and then its body as a stream.
class HttpStream : public Stream {
public:
    /// Appends the lines of the head to `lines`, which it keeps for `stream_get_meta_data`.
    HttpStream(Ref<Stream> connection, Arr lines, std::string_view open_mode, bool answers_head);

    /// Skips interim answers. False if what comes is not HTTP.
    bool read_head();
    int status_code() const { return static_cast<int>(parser_.status_code); }
    const Arr& lines() const { return lines_; }
    std::string_view status_line() const { return lines_->value_at(first_line_).as_string(); }
    /// The last value of a header of this answer.
    std::optional<std::string_view> header(std::string_view name) const;

    std::optional<bool> set_option(StreamOption option, int64_t value, const Value& detail) override {
        return connection_->set_option(option, value, detail);
    }
    int descriptor(bool for_select) override { return for_select ? connection_->descriptor(true) : -1; }
    void describe(Array& metadata) override;

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override;
    void release() override { connection_->close(); }

private:
    /// No bytes mean the end of the connection. False if they are malformed.
    bool parse(std::string_view bytes);
    bool read_one_head();

    Ref<Stream> connection_;
    Arr lines_;
    uint32_t first_line_ = 0;
    http_parser parser_{};
    bool answers_head_;
    bool is_complete_ = false;
    /// Where the parser puts the body's bytes.
    char* body_end_ = nullptr;
    size_t received_ = 0;
    size_t announced_ = 0;
};

}  // namespace tusk::ext
