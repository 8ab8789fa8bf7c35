#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// What stands between a socket and its stream once `stream_socket_enable_crypto` has been called.
class SocketEncryption {
public:
    virtual ~SocketEncryption() = default;

    /// As `recv` and `send` that do not block.
    virtual ssize_t receive(char* bytes, size_t size, bool only_looks) = 0;
    virtual ssize_t transmit(std::string_view bytes) = 0;
    /// The `poll` events that the last of those waits for.
    virtual short awaited_events() const = 0;
    virtual bool has_decrypted_input() const = 0;
    /// Warns of why the last of those failed.
    virtual void report_failure() = 0;
    virtual void describe(Array& metadata) const = 0;
};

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

    bool is_blocking() const { return is_blocking_; }
    double timeout() const { return timeout_; }

    bool is_persistent = false;
    /// Null for plain text.
    std::shared_ptr<SocketEncryption> encryption;
    /// For a server, the STREAM_CRYPTO_METHOD_* of the connections that it accepts; zero for none.
    int64_t accepted_tls_method = 0;

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override;
    std::optional<size_t> write_some(std::string_view bytes) override;
    bool has_ended() override;
    void release() override;
    std::string_view open_type_name() const override { return is_persistent ? "persistent stream" : "stream"; }

private:
    /// False if the stream's timeout passed first.
    bool await(short events);
    ssize_t receive(char* bytes, size_t size, bool only_looks);
    void report_encryption_failure();

    int descriptor_;
    double timeout_;
    bool is_blocking_ = true;
    bool has_timed_out_ = false;
};

/// `default_socket_timeout`, in seconds.
double default_socket_timeout();

}  // namespace tusk::ext
