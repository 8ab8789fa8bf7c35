#include "server/protocol/fastcgi_reader.h"

#include <charconv>

#include "server/protocol/pairs.h"

namespace tusk::server {
namespace {

using fastcgi::kHeaderSize;
using fastcgi::Outcome;
using fastcgi::Type;

uint16_t word_at(std::string_view bytes, size_t at) {
    return static_cast<uint16_t>(static_cast<uint8_t>(bytes[at]) << 8 | static_cast<uint8_t>(bytes[at + 1]));
}

/// As far as `start` tells.
size_t record_size(std::string_view start) {
    return kHeaderSize + (start.size() < kHeaderSize ? 0 : word_at(start, 4) + static_cast<uint8_t>(start[6]));
}

}  // namespace

void FastCgiReader::start_next() {
    request.clear();
    declared_length_.reset();
    progress_ = Progress::Idle;
}

size_t FastCgiReader::read(std::string_view bytes) {
    std::string_view rest = bytes;
    while (!rest.empty() && progress_ < Progress::Complete) {
        if (partial_.empty() && rest[0] != fastcgi::kVersion) {
            refuse(400);
        } else if (const size_t size = record_size(rest); partial_.empty() && size <= rest.size()) {
            on_record(rest.substr(0, size));
            rest.remove_prefix(size);
        } else {
            const std::string_view more = rest.substr(0, record_size(partial_) - partial_.size());
            partial_ += more;
            rest.remove_prefix(more.size());
            if (partial_.size() == record_size(partial_)) on_record(std::exchange(partial_, {}));
        }
    }
    return bytes.size() - rest.size();
}

void FastCgiReader::on_record(std::string_view record) {
    const auto type = static_cast<Type>(record[1]);
    const uint16_t id = word_at(record, 2);
    const std::string_view content = record.substr(kHeaderSize, word_at(record, 4));
    if (id == 0) return on_management(type, content);
    if (type == Type::Begin) return on_begin(id, content);
    // The protocol has records for inactive requests ignored.
    if (id != request.framing.fastcgi_id) return;
    if (type == Type::Params && progress_ == Progress::Head) return on_params(content);
    if (type == Type::Stdin && progress_ == Progress::Body) return on_stdin(content);
    if (type == Type::Abort) {
        fastcgi::append_end(interim_reply, id, Outcome::Complete);
        return start_next();
    }
    refuse(400);
}

void FastCgiReader::on_management(Type type, std::string_view content) {
    if (type != Type::GetValues) {
        const char reply[8] = {static_cast<char>(type)};
        return fastcgi::append_records(interim_reply, Type::Unknown, 0, {reply, sizeof reply});
    }
    std::string values;
    while (const std::optional<Pair> asked = take_pair(content)) {
        if (asked->name == "FCGI_MPXS_CONNS" && values.empty()) append_pair(values, asked->name, "0");
    }
    fastcgi::append_records(interim_reply, Type::GetValuesResult, 0, values);
}

void FastCgiReader::on_begin(uint16_t id, std::string_view content) {
    constexpr uint16_t kResponder = 1;
    constexpr char kKeepConnection = 1;
    if (content.size() != 8 || id == request.framing.fastcgi_id) {
        refuse(400);
    } else if (progress_ != Progress::Idle) {
        fastcgi::append_end(interim_reply, id, Outcome::CannotMultiplex);
    } else if (word_at(content, 0) != kResponder) {
        fastcgi::append_end(interim_reply, id, Outcome::UnknownRole);
    } else {
        request.framing.fastcgi_id = id;
        request.framing.keeps_alive = content[2] & kKeepConnection;
        progress_ = Progress::Head;
    }
}

void FastCgiReader::on_params(std::string_view content) {
    request.variables += content;
    if (request.variables.size() > kMostParams) refuse(431);
    if (!content.empty()) return;

    std::string_view rest = request.variables;
    while (const std::optional<Pair> pair = take_pair(rest)) {
        const auto& [name, value] = *pair;
        if (name == "REQUEST_METHOD") request.method = value;
        if (name == "REQUEST_URI") request.target = value;
        if (uint64_t length = 0;
            name == "CONTENT_LENGTH" && std::from_chars(value.begin(), value.end(), length).ec == std::errc())
            declared_length_ = length;
    }
    request.framing.is_head = request.method == "HEAD";
    progress_ = Progress::Body;
    rest.empty() ? accept_length(declared_length_.value_or(0)) : refuse(400);
}

void FastCgiReader::on_stdin(std::string_view content) {
    if (!content.empty()) {
        add_to_body(content);
    } else if (request.body.size < declared_length_.value_or(0)) {
        // The client left half way, and half a form must not be acted on.
        refuse(400);
    } else {
        progress_ = Progress::Complete;
    }
}

}  // namespace tusk::server
