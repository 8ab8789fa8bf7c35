#pragma once

#include <http_parser.h>

#include "server/protocol/request.h"

namespace tusk::server {

class HttpReader final : public RequestReader {
public:
    /// Of the request line and headers together, with any trailers.
    static constexpr size_t kLargestHead = 32 << 10;
    static constexpr size_t kMostHeaders = 256;

    explicit HttpReader(const BodyPolicy& policy) : RequestReader(policy) { start_next(); }

    size_t read(std::string_view bytes) override;
    void start_next() override;

private:
    static const http_parser_settings& callbacks();

    bool add_to_head(std::string& field, std::string_view bytes);
    bool on_name(std::string_view bytes);
    bool on_value(std::string_view bytes);
    bool keep_header();
    bool on_head_complete();
    int status_for_error(std::string_view bytes) const;

    http_parser parser_{};
    /// The one being read.
    Header header_;
    bool is_in_value_ = false;
    size_t head_size_ = 0;
};

}  // namespace tusk::server
