// Asking about streams, setting their options, and waiting for them.
#include <poll.h>
#include <unistd.h>

#include <algorithm>

#include "ext/standard/arrays/elements.h"
#include "ext/standard/streams/control.stub.h"
#include "ext/standard/streams/socket_stream.h"
#include "ext/standard/streams/wrapper.h"
#include "vm/time_limit.h"

namespace tusk::ext {
namespace {

/// The values of STREAM_BUFFER_NONE and STREAM_BUFFER_FULL.
constexpr int64_t kUnbuffered = 0;
constexpr int64_t kFullyBuffered = 2;

std::optional<bool> set_buffer(Stream& stream, StreamOption option, int64_t size) {
    return size == 0 ? stream.set_option(option, kUnbuffered, Stream::kDefaultChunkSize)
                     : stream.set_option(option, kFullyBuffered, size);
}

/// One of the three arrays of `stream_select`.
class WatchedSet {
public:
    WatchedSet(Reference& variable, short events, std::vector<pollfd>& polled) : variable_(variable), events_(events) {
        if (variable.value.is_array()) streams_ = variable.value.as_array();
        for (const Value& element : streams_->values()) {
            const Ref<Stream> stream(Stream::cast(element.deref()));
            const int descriptor = stream ? stream->descriptor(true) : -1;
            if (stream && descriptor < 0) {
                function_warning("Cannot represent a stream of type {} as a select()able descriptor",
                                 stream->stream_type);
            }
            if (descriptor < 0) continue;
            const auto* socket = dynamic_cast<SocketStream*>(stream.get());
            const bool has_data = stream->unread_size() > 0 ||
                                  (socket && socket->encryption && socket->encryption->has_decrypted_input());
            members_.push_back({streams_->position_of(&element), polled.size(), has_data});
            polled.push_back({descriptor, events, 0});
        }
    }

    bool has_buffered_data() const { return std::ranges::any_of(members_, &Member::has_buffered_data); }

    /// Leaves in the variable the streams that are ready, and counts them.
    size_t keep_ready(std::span<const pollfd> polled, bool counts_buffers) const {
        Arr ready = Array::make();
        for (const Member& member : members_) {
            const int wanted = events_ == POLLPRI ? POLLPRI : events_ | POLLHUP | POLLERR;
            if (counts_buffers ? member.has_buffered_data : polled[member.index].revents & wanted) {
                ready->add(streams_->key_at(member.position), streams_->value_at(member.position).deref());
            }
        }
        const size_t count = ready->size();
        if (variable_.value.is_array()) variable_.value = std::move(ready);
        return count;
    }

private:
    struct Member {
        uint32_t position;
        size_t index;
        bool has_buffered_data;
    };

    Reference& variable_;
    short events_;
    Arr streams_ = Array::empty();
    std::vector<Member> members_;
};

}  // namespace

Arr php_stream_get_meta_data(const Value& argument) {
    Stream& stream = Stream::from(argument);
    Arr metadata = Array::make(10);
    stream.describe(*metadata);
    if (Object* object = stream.wrapper_object()) metadata->set_name("wrapper_data", *object);
    if (stream.wrapper) metadata->set_name("wrapper_type", Value::string(stream.wrapper->label));
    metadata->set_name("stream_type", Value::string(stream.stream_type));
    metadata->set_name("mode", Value::string(stream.mode));
    metadata->set_name("unread_bytes", stream.unread_size());
    metadata->set_name("seekable", stream.is_seekable);
    if (stream.uri) metadata->set_name("uri", stream.uri);
    return metadata;
}

bool php_stream_supports_lock(const Value& stream) { return Stream::from(stream).can_lock(); }

bool php_stream_is_local(const Value& subject) {
    const Wrapper* wrapper =
        subject.is_resource() ? Stream::from(subject).wrapper : locate_wrapper(*to_string(subject)).wrapper;
    return wrapper && !wrapper->is_url;
}

bool php_stream_isatty(const Value& stream) { return isatty(Stream::from(stream).descriptor(true)); }

bool php_stream_set_blocking(const Value& stream, bool enable) {
    return Stream::from(stream).set_option(StreamOption::Blocking, enable, Value()).value_or(true);
}

bool php_stream_set_timeout(const Value& stream, int64_t seconds, int64_t microseconds) {
    const auto whole =
        static_cast<int64_t>(static_cast<uint64_t>(seconds) + static_cast<uint64_t>(microseconds / 1000000));
    return Stream::from(stream).set_option(StreamOption::ReadTimeout, whole, microseconds % 1000000).value_or(false);
}

int64_t php_stream_set_read_buffer(const Value& argument, int64_t size) {
    Stream& stream = Stream::from(argument);
    const std::optional<bool> result = set_buffer(stream, StreamOption::ReadBuffer, size);
    if (!result) stream.is_buffered = size != 0;
    return result.value_or(true) ? 0 : -1;
}

int64_t php_stream_set_write_buffer(const Value& stream, int64_t size) {
    return set_buffer(Stream::from(stream), StreamOption::WriteBuffer, size).value_or(false) ? 0 : -1;
}

int64_t php_stream_set_chunk_size(const Value& argument, int64_t size) {
    Stream& stream = Stream::from(argument);
    if (size <= 0) throw_argument_value_error(2, "must be greater than 0");
    if (size > INT32_MAX) throw_argument_value_error(2, "is too large");
    return static_cast<int64_t>(std::exchange(stream.chunk_size, size));
}

Value php_stream_select(Reference& read, Reference& write, Reference& except, std::optional<int64_t> seconds,
                        std::optional<int64_t> microseconds) {
    std::vector<pollfd> polled;
    const WatchedSet readers(read, POLLIN, polled);
    const WatchedSet writers(write, POLLOUT, polled);
    const WatchedSet urgent(except, POLLPRI, polled);
    if (polled.empty()) throw_value_error("No stream arrays were passed");
    const int64_t fraction = microseconds.value_or(0);
    if (!seconds && fraction != 0) throw_argument_value_error(5, "must be null when argument #4 ($seconds) is null");
    if (seconds.value_or(0) < 0) throw_argument_value_error(4, "must be greater than or equal to 0");
    if (fraction < 0) throw_argument_value_error(5, "must be greater than or equal to 0");

    const timespec timeout{std::min<int64_t>(seconds.value_or(0), INT32_MAX) + fraction / 1000000,
                           fraction % 1000000 * 1000};
    const bool has_buffered_data = readers.has_buffered_data();
    if (!has_buffered_data && ppoll(polled.data(), polled.size(), seconds ? &timeout : nullptr, nullptr) < 0) {
        function_warning("Unable to select [{}]: {} (max_fd={})", errno, std::strerror(errno),
                         std::ranges::max(polled, {}, &pollfd::fd).fd);
        vm::check_time_limit();
        return false;
    }
    return readers.keep_ready(polled, has_buffered_data) + writers.keep_ready(polled, false) +
           urgent.keep_ready(polled, false);
}

}  // namespace tusk::ext
