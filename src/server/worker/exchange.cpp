#include "server/worker/exchange.h"

#include <sys/mman.h>
#include <sys/socket.h>

#include <algorithm>
#include <cstring>

#include "base/numbers.h"
#include "ext/standard/web/response.h"
#include "server/protocol/fastcgi_record.h"
#include "server/system/log.h"

namespace tusk::server {
namespace {

Descriptor file_passed_in(msghdr& message) {
    int file = -1;
    if (const cmsghdr* rights = CMSG_FIRSTHDR(&message)) std::memcpy(&file, CMSG_DATA(rights), sizeof file);
    return Descriptor(file);
}

}  // namespace

bool Exchange::receive() {
    iovec pieces[] = {{&link_.slot.job, sizeof(JobId)}, {&job_, sizeof job_}, {message_.get(), kLargestJob}};
    alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))];
    msghdr message{};
    message.msg_iov = pieces;
    message.msg_iovlen = std::size(pieces);
    message.msg_control = control;
    message.msg_controllen = sizeof control;
    if (TEMP_FAILURE_RETRY(recvmsg(link_.queue, &message, MSG_CMSG_CLOEXEC)) <= 0) return false;

    std::string_view pairs(message_.get(), job_.variables_size);
    header_pairs_ = {pairs.end(), job_.headers_size};
    variables.clear();
    while (const std::optional<Pair> pair = take_pair(pairs)) {
        // A client's Proxy header must not pass for the variable that chooses a proxy.
        if (pair->name != "HTTP_PROXY") variables.push_back({pair->name, pair->value});
    }
    arrival_time = job_.arrival_time;
    extends_environment = job_.framing.protocol == Protocol::FastCgi;

    writer_.emplace(job_.framing, wire_);
    wire_.resize(sizeof(Report));
    status_ = 0;
    has_ended_ = false;
    if (job_.body_size > Body::kMostInMemory) return map_body(file_passed_in(message));
    body = {header_pairs_.end(), job_.body_size};
    return true;
}

bool Exchange::map_body(const Descriptor& file) {
    const void* bytes = mmap(nullptr, job_.body_size, PROT_READ, MAP_PRIVATE, file.get(), 0);
    if (bytes == MAP_FAILED) return false;
    body = mapping_ = {static_cast<const char*>(bytes), job_.body_size};
    return true;
}

void Exchange::release() {
    if (!mapping_.empty()) munmap(const_cast<char*>(mapping_.data()), mapping_.size());
    mapping_ = {};
    own_values_.clear();
    output_.clear();
    link_.slot.job = 0;
}

void Exchange::set_variable(std::string_view name, std::string value) {
    variables.push_back({name, own_values_.emplace_back(std::move(value))});
}

bool Exchange::write(std::string_view bytes) {
    while (!has_ended_ && output_.size() + bytes.size() > kLargestPiece) {
        const size_t room = kLargestPiece - output_.size();
        output_ += bytes.substr(0, room);
        bytes.remove_prefix(room);
        if (!flush()) return false;
    }
    if (!has_ended_) output_ += bytes;
    return !is_abandoned();
}

bool Exchange::flush() {
    if (has_ended_) return true;
    encode_output(false);
    // A script that has sent all that it promised goes on without holding the connection.
    if (writer_->is_full()) return end(), true;
    if (wire_.size() > sizeof(Report)) report(Report::Kind::More);
    constexpr useconds_t kPause = 10'000;
    while (link_.slot.held == link_.slot.job) usleep(kPause);
    return !is_abandoned();
}

void Exchange::log(std::string_view message) {
    if (has_ended_ || job_.framing.protocol != Protocol::FastCgi) return log_notice(message);
    fastcgi::append_records(wire_, fastcgi::Type::Stderr, job_.framing.fastcgi_id,
                            std::string("PHP message: ").append(message.substr(0, kLargestPiece)).append("\n"));
    report(Report::Kind::More);
}

void Exchange::end() {
    if (has_ended_) return;
    encode_output(true);
    writer_->end();
    report(writer_->keeps_alive() ? Report::Kind::End : Report::Kind::EndAndClose);
}

void Exchange::decline() { status_ == 0 ? report(Report::Kind::Declined) : end(); }

void Exchange::encode_output(bool is_all) {
    if (status_ == 0) {
        ext::web::Response& response = ext::web::response();
        response.seal();
        const std::string_view line = response.status_line();
        const int64_t status = line.empty() ? response.status() : parse_number(line).int_value;
        status_ = status >= 100 && status <= 999 ? static_cast<uint16_t>(status) : 500;
        const size_t space = line.find(' ');
        writer_->head(status_, space == std::string_view::npos ? "" : line.substr(space + 1), response.headers(),
                      is_all ? std::optional(output_.size()) : std::nullopt);
    }
    writer_->body(output_);
    output_.clear();
}

void Exchange::report(Report::Kind kind) {
    const Report header{link_.slot.job, static_cast<uint32_t>(wire_.size() - sizeof(Report)), status_, kind};
    std::memcpy(wire_.data(), &header, sizeof header);
    // Without its supervisor a worker has no purpose.
    if (!write_all(link_.channel, wire_)) _exit(1);
    wire_.resize(sizeof header);
    has_ended_ = kind != Report::Kind::More;
}

}  // namespace tusk::server
