#include "ext/standard/streams/socket_stream.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>

#include "ext/standard/network/waiting.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {

double default_socket_timeout() { return static_cast<double>(ini().get_int("default_socket_timeout")); }

SocketStream::SocketStream(int descriptor, std::string_view type)
    : Stream(type, "r+"), descriptor_(descriptor), timeout_(default_socket_timeout()) {
    is_seekable = false;
}

bool SocketStream::wait_for(short events, double seconds) const { return wait_on_socket(descriptor_, events, seconds); }

bool SocketStream::await(short events) {
    has_timed_out_ = !wait_for(encryption ? encryption->awaited_events() : events, timeout_);
    return !has_timed_out_;
}

ssize_t SocketStream::receive(char* bytes, size_t size, bool only_looks) {
    if (encryption) return encryption->receive(bytes, size, only_looks);
    return recv(descriptor_, bytes, size, MSG_DONTWAIT | (only_looks ? MSG_PEEK : 0));
}

void SocketStream::report_encryption_failure() {
    const PinnedStream pinned(*this);
    if (const std::shared_ptr<SocketEncryption> held = encryption) held->report_failure();
}

std::optional<size_t> SocketStream::read_some(char* bytes, size_t size) {
    if (is_blocking_) has_timed_out_ = false;
    while (true) {
        const ssize_t count = receive(bytes, size, false);
        if (count >= 0) {
            ended_ = ended_ || count == 0;
            return count;
        }
        if (errno != EAGAIN) {
            ended_ = true;
            report_encryption_failure();
            return std::nullopt;
        }
        if (!is_blocking_) return 0;
        if (!await(POLLIN)) return std::nullopt;
    }
}

std::optional<size_t> SocketStream::write_some(std::string_view bytes) {
    while (true) {
        const ssize_t count = encryption ? encryption->transmit(bytes)
                                         : send(descriptor_, bytes.data(), bytes.size(), MSG_DONTWAIT | MSG_NOSIGNAL);
        if (count >= 0) return count;
        const int cause = errno;
        if (cause == EAGAIN && !is_blocking_) return 0;
        if (cause == EAGAIN && await(POLLOUT)) continue;
        if (encryption && cause == EPROTO) {
            report_encryption_failure();
        } else {
            function_notice("Send of {} bytes failed with errno={} {}", bytes.size(), cause, std::strerror(cause));
        }
        return std::nullopt;
    }
}

bool SocketStream::has_ended() {
    if (ended_ || !wait_for(POLLIN | POLLPRI, 0)) return ended_;
    char next = 0;
    const ssize_t count = receive(&next, 1, true);
    return ended_ = count == 0 || (count < 0 && errno != EAGAIN && errno != EMSGSIZE);
}

void SocketStream::release() {
    encryption = nullptr;
    ::close(std::exchange(descriptor_, -1));
}

std::optional<FileStatus> SocketStream::status() {
    FileStatus file;
    return fstat(descriptor_, &file) == 0 ? std::optional(file) : std::nullopt;
}

std::optional<bool> SocketStream::set_option(StreamOption option, int64_t value, const Value& detail) {
    if (option == StreamOption::ReadTimeout) {
        timeout_ = static_cast<double>(value) + static_cast<double>(to_int(detail)) / 1e6;
        has_timed_out_ = false;
        return true;
    }
    if (option != StreamOption::Blocking) return std::nullopt;
    is_blocking_ = value != 0;
    const int flags = fcntl(descriptor_, F_GETFL);
    return fcntl(descriptor_, F_SETFL, is_blocking_ ? flags & ~O_NONBLOCK : flags | O_NONBLOCK) == 0;
}

void SocketStream::describe(Array& metadata) {
    if (encryption) encryption->describe(metadata);
    metadata.set_name("timed_out", has_timed_out_);
    metadata.set_name("blocked", is_blocking_);
    metadata.set_name("eof", ended_);
}

}  // namespace tusk::ext
