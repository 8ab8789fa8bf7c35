// A request as it arrives, in either protocol. This folder needs no engine.
#pragma once

#include <vector>

#include "server/settings.h"
#include "server/system/descriptor.h"

namespace tusk::server {

/// What the response's form depends on.
struct Framing {
    Protocol protocol = Protocol::Http;
    bool keeps_alive = false;
    bool is_head = false;
    bool is_http_1_0 = false;
    uint16_t fastcgi_id = 0;
};

struct BodyPolicy {
    uint64_t most_bytes = UINT64_MAX;
    std::string spool_folder;
};

/// In memory while it is small, and then in a file.
struct Body {
    static constexpr size_t kMostInMemory = 32 << 10;

    /// False if it cannot be stored.
    bool append(std::string_view more, const std::string& spool_folder);

    std::string bytes;
    Descriptor file;
    uint64_t size = 0;
};

struct Header {
    std::string name;
    std::string value;
};

struct Request {
    /// The value of an HTTP header, or empty.
    std::string_view header(std::string_view name) const;
    /// Keeps the memory.
    void clear();

    Framing framing;
    std::string method;
    /// The path and query, as they were sent.
    std::string target;
    /// Only of HTTP. Those with the same name are joined.
    std::vector<Header> headers;
    /// CGI variables, as pairs.
    std::string variables;
    Body body;
    /// Whether the server has found that SCRIPT_FILENAME is a script that may run.
    bool names_script = false;
};

/// Reads a connection's requests one after another, from pieces of any size.
class RequestReader {
public:
    enum class Progress : uint8_t { Idle, Head, Body, Complete, Refused };

    explicit RequestReader(const BodyPolicy& policy) : policy_(policy) {}
    RequestReader(const RequestReader&) = delete;
    RequestReader& operator=(const RequestReader&) = delete;
    virtual ~RequestReader() = default;

    /// Returns how many bytes it has taken, which is all of them unless the request is then complete or refused.
    virtual size_t read(std::string_view bytes) = 0;
    /// Forgets the complete request.
    virtual void start_next() = 0;

    Progress progress() const { return progress_; }
    /// The status that a refused request should get.
    int refusal() const { return refusal_; }

    Request request;
    /// What the protocol itself has to say. The caller sends and clears it.
    std::string interim_reply;

protected:
    /// These give false once the request is refused.
    bool refuse(int status);
    bool accept_length(uint64_t length);
    bool add_to_body(std::string_view bytes);

    Progress progress_ = Progress::Idle;

private:
    const BodyPolicy& policy_;
    int refusal_ = 0;
};

}  // namespace tusk::server
