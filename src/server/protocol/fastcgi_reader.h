#pragma once

#include "server/protocol/fastcgi_record.h"
#include "server/protocol/request.h"

namespace tusk::server {

/// The responder's role, with one request at a time on a connection.
class FastCgiReader final : public RequestReader {
public:
    static constexpr size_t kMostParams = 128 << 10;

    explicit FastCgiReader(const BodyPolicy& policy) : RequestReader(policy) {
        request.framing.protocol = Protocol::FastCgi;
    }

    size_t read(std::string_view bytes) override;
    void start_next() override;

private:
    void on_record(std::string_view record);
    void on_management(fastcgi::Type type, std::string_view content);
    void on_begin(uint16_t id, std::string_view content);
    void on_params(std::string_view content);
    void on_stdin(std::string_view content);

    /// The start of a record whose end has not come.
    std::string partial_;
    std::optional<uint64_t> declared_length_;
};

}  // namespace tusk::server
