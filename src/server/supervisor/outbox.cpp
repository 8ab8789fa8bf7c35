#include "server/supervisor/outbox.h"

#include <sys/sendfile.h>
#include <sys/socket.h>

#include <cerrno>

namespace tusk::server {
namespace {

/// Takes what has been sent off `bytes`.
Outbox::Result send_some(int socket, std::string_view& bytes, int flags = 0) {
    const ssize_t sent = bytes.empty() ? 0 : send(socket, bytes.data(), bytes.size(), flags);
    if (sent < 0 && errno != EAGAIN) return Outbox::Result::Failed;
    if (sent > 0) bytes.remove_prefix(static_cast<size_t>(sent));
    return bytes.empty() ? Outbox::Result::Sent : Outbox::Result::Blocked;
}

}  // namespace

Outbox::Result Outbox::send(int socket, std::string_view bytes, const std::string& spool_folder) {
    if (is_empty()) {
        if (const Result result = send_some(socket, bytes); result != Result::Blocked) return result;
    }
    if (!file_.file && bytes_.size() + bytes.size() <= kMostInMemory) {
        bytes_ += bytes;
        return Result::Blocked;
    }
    if (!file_.file) file_.file = make_spool_file(spool_folder);
    file_.end += bytes.size();
    return file_.file && write_all(file_.file.get(), bytes) ? Result::Blocked : Result::Failed;
}

Outbox::Result Outbox::send(int socket, std::string_view head, FilePart body) {
    bytes_ += head;
    if (body.start < body.end) file_ = std::move(body);
    return resume(socket);
}

Outbox::Result Outbox::resume(int socket) {
    std::string_view unsent = bytes_;
    const Result result = send_some(socket, unsent, file_.file ? MSG_MORE : 0);
    bytes_.erase(0, bytes_.size() - unsent.size());
    if (result != Result::Sent) return result;
    bytes_.shrink_to_fit();
    if (!file_.file) return Result::Sent;

    // A fast reader of a large file takes turns with the others.
    constexpr uint64_t kMostAtOnce = 1 << 20;
    auto offset = static_cast<off_t>(file_.start);
    const ssize_t sent = sendfile(socket, file_.file.get(), &offset, std::min(file_.end - file_.start, kMostAtOnce));
    if (sent == 0 || (sent < 0 && errno != EAGAIN)) return Result::Failed;
    file_.start = static_cast<uint64_t>(offset);
    if (file_.start < file_.end) return Result::Blocked;
    file_ = {};
    return Result::Sent;
}

}  // namespace tusk::server
