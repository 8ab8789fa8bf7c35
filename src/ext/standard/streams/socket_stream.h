#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// A stream that owns a socket.
class SocketStream : public Stream {
public:
    SocketStream(int descriptor, std::string_view type);

    /// Whether the `poll` events came within that time; a negative time has no end. If not, `errno` says why.
    bool wait_for(short events, double seconds) const;

    std::optional<FileStatus> status() override;
    std::optional<bool> set_option(StreamOption option, int64_t value, const Value& detail) override;
    int descriptor(bool) override { return descriptor_; }
    void describe(Array& metadata) override;

    bool is_persistent = false;

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override;
    std::optional<size_t> write_some(std::string_view bytes) override;
    bool has_ended() override;
    void release() override;
    std::string_view open_type_name() const override { return is_persistent ? "persistent stream" : "stream"; }

private:
    /// False if the stream's timeout passed first.
    bool await(short events);

    int descriptor_;
    double timeout_;
    bool is_blocking_ = true;
    bool has_timed_out_ = false;
};

/// `default_socket_timeout`, in seconds.
double default_socket_timeout();

}  // namespace tusk::ext
