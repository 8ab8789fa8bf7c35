#include "server/supervisor/job_queue.h"

#include <sys/socket.h>

#include <cstring>

#include "server/protocol/pairs.h"

namespace tusk::server {
namespace {

iovec piece_of(const std::string& bytes) { return {const_cast<char*>(bytes.data()), bytes.size()}; }

}  // namespace

JobQueue::JobQueue(EventLoop& loop) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) throw_system_error("Cannot make a queue");
    own_end_ = Descriptor(ends[0]);
    workers_end_ = Descriptor(ends[1]);
    const int size = kLargestJob;
    setsockopt(own_end_.get(), SOL_SOCKET, SO_SNDBUF, &size, sizeof size);
    has_room_.emplace(loop, Watch::Kind::Writable, own_end_.get(), [this] { has_room_->turn(false); });
}

JobQueue::Result JobQueue::push(JobId id, const Request& request, double arrival_time) {
    headers_.clear();
    for (const auto& [name, value] : request.headers) append_pair(headers_, name, value);
    JobHeader header{request.framing,
                     static_cast<uint32_t>(request.variables.size()),
                     static_cast<uint32_t>(headers_.size()),
                     request.body.size,
                     arrival_time,
                     request.names_script};
    if (sizeof header + request.variables.size() + headers_.size() + request.body.bytes.size() > kLargestJob)
        return Result::Failed;
    iovec pieces[] = {{&id, sizeof id},
                      {&header, sizeof header},
                      piece_of(request.variables),
                      piece_of(headers_),
                      piece_of(request.body.bytes)};
    msghdr message{};
    message.msg_iov = pieces;
    message.msg_iovlen = std::size(pieces);

    alignas(cmsghdr) char control[CMSG_SPACE(sizeof(int))] = {};
    if (const int file = request.body.file.get(); file >= 0) {
        message.msg_control = control;
        message.msg_controllen = sizeof control;
        cmsghdr* rights = CMSG_FIRSTHDR(&message);
        rights->cmsg_len = CMSG_LEN(sizeof file);
        rights->cmsg_level = SOL_SOCKET;
        rights->cmsg_type = SCM_RIGHTS;
        std::memcpy(CMSG_DATA(rights), &file, sizeof file);
    }
    if (sendmsg(own_end_.get(), &message, MSG_DONTWAIT) >= 0) return Result::Queued;
    if (errno == EAGAIN) return has_room_->turn(true), Result::Full;
    return errno == ENOBUFS || errno == ETOOMANYREFS ? Result::Full : Result::Failed;
}

std::vector<JobId> JobQueue::withdraw() {
    std::vector<JobId> ids;
    for (JobId id = 0; recv(workers_end_.get(), &id, sizeof id, MSG_DONTWAIT) > 0;) ids.push_back(id);
    return ids;
}

}  // namespace tusk::server
