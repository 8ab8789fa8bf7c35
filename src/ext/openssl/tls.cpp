#include "ext/openssl/tls.h"

#include <openssl/err.h>
#include <poll.h>
#include <sys/socket.h>

#include <chrono>

#include "ext/openssl/tls_context.h"

namespace tusk::ext {

using namespace ssl;

namespace {

int descriptor_of(BIO* socket) { return *static_cast<int*>(BIO_get_data(socket)); }

/// Unlike OpenSSL's own socket BIO, this never blocks and raises no SIGPIPE.
BIO_METHOD* make_socket_method() {
    BIO_METHOD* method = BIO_meth_new(BIO_get_new_index() | BIO_TYPE_SOURCE_SINK, "stream socket");
    BIO_meth_set_read(method, [](BIO* socket, char* data, int size) {
        const ssize_t count = recv(descriptor_of(socket), data, static_cast<size_t>(size), MSG_DONTWAIT);
        BIO_clear_retry_flags(socket);
        if (count < 0 && errno == EAGAIN) BIO_set_retry_read(socket);
        if (count == 0) BIO_set_flags(socket, BIO_FLAGS_IN_EOF);
        return static_cast<int>(count);
    });
    BIO_meth_set_write(method, [](BIO* socket, const char* data, int size) {
        const ssize_t count = send(descriptor_of(socket), data, static_cast<size_t>(size), MSG_DONTWAIT | MSG_NOSIGNAL);
        BIO_clear_retry_flags(socket);
        if (count < 0 && errno == EAGAIN) BIO_set_retry_write(socket);
        return static_cast<int>(count);
    });
    BIO_meth_set_ctrl(method, [](BIO* socket, int request, long, void*) -> long {
        return request == BIO_CTRL_FLUSH || (request == BIO_CTRL_EOF && BIO_test_flags(socket, BIO_FLAGS_IN_EOF));
    });
    return method;
}

/// The host of "scheme://host:port", without brackets or a final dot.
std::string host_of(const Str& uri) {
    std::string_view host = uri ? uri->view() : "";
    if (const size_t scheme = host.find("://"); scheme != std::string_view::npos) host.remove_prefix(scheme + 3);
    host = host.starts_with('[') ? host.substr(1, host.find(']') - 1) : host.substr(0, host.find_first_of(":/"));
    while (host.ends_with('.')) host.remove_suffix(1);
    return std::string(host);
}

class TlsLayer final : public SocketEncryption {
public:
    TlsLayer(SocketStream& socket, int64_t method)
        : settings_(socket.context.get(), method, method & kTlsClient ? host_of(socket.uri) : ""),
          descriptor_(socket.descriptor(false)) {}

    ~TlsLayer() override {
        if (!connection_ || !SSL_is_init_finished(connection_.get()) || has_failed_) return;
        ERR_set_mark();
        SSL_shutdown(connection_.get());
        ERR_pop_to_mark();
    }

    bool prepare(const TlsLayer* resumed) {
        static const BIO_METHOD* const kSocketMethod = make_socket_method();
        connection_ = settings_.make_connection();
        if (!connection_) return false;
        BIO* socket = BIO_new(kSocketMethod);
        BIO_set_data(socket, &descriptor_);
        BIO_set_init(socket, 1);
        SSL_set_bio(connection_.get(), socket, socket);
        if (resumed) SSL_set_session(connection_.get(), SSL_get_session(resumed->connection_.get()));
        return true;
    }

    Handshake shake_hands() {
        set_errors_aside();
        const int result = SSL_do_handshake(connection_.get());
        if (result == 1) return Handshake::Done;
        return outcome(result) < 0 && errno == EAGAIN ? Handshake::Unfinished : Handshake::Failed;
    }

    /// Also gives the script the certificates that it asked for.
    bool accept_peer(Context* context) {
        const auto share = [](X509* certificate) {
            return make_certificate_object(Certificate(X509_dup(certificate)));
        };
        X509* peer = SSL_get0_peer_certificate(connection_.get());
        if (context && peer && settings_.flag("capture_peer_cert"))
            context->set_option(intern("ssl"), intern("peer_certificate"), share(peer));
        if (context && peer && settings_.flag("capture_peer_cert_chain")) {
            const STACK_OF(X509)* chain = SSL_get_peer_cert_chain(connection_.get());
            Arr list = Array::make();
            for (int at = 0; at < sk_X509_num(chain); ++at) list->append(share(sk_X509_value(chain, at)));
            context->set_option(intern("ssl"), intern("peer_certificate_chain"),
                                list->is_empty() ? Value() : Value(list));
        }
        return is_trusted_ = settings_.accepts_peer(connection_.get());
    }

    bool is_established() const { return is_trusted_; }

    ssize_t receive(char* data, size_t size, bool only_looks) override {
        if (!is_trusted_) return try_later();
        set_errors_aside();
        return outcome((only_looks ? SSL_peek : SSL_read)(connection_.get(), data, clamped(size)));
    }

    ssize_t transmit(std::string_view data) override {
        if (!is_trusted_) return try_later();
        set_errors_aside();
        const ssize_t count = outcome(SSL_write(connection_.get(), data.data(), clamped(data.size())));
        if (count == 0) errno = EPIPE;
        return count == 0 ? -1 : count;
    }

    short awaited_events() const override { return SSL_want_write(connection_.get()) ? POLLOUT : POLLIN; }
    bool has_decrypted_input() const override { return is_trusted_ && SSL_pending(connection_.get()) > 0; }

    void report_failure() override {
        if (!failure_.empty()) function_warning("{}", std::exchange(failure_, {}));
    }

    void describe(Array& metadata) const override {
        if (!is_trusted_) return;
        const SSL_CIPHER* cipher = SSL_get_current_cipher(connection_.get());
        Arr details = Array::make();
        details->set_name("protocol", Value::string(SSL_get_version(connection_.get())));
        details->set_name("cipher_name", Value::string(SSL_CIPHER_get_name(cipher)));
        details->set_name("cipher_bits", SSL_CIPHER_get_bits(cipher, nullptr));
        details->set_name("cipher_version", Value::string(SSL_CIPHER_get_version(cipher)));
        const unsigned char* protocol = nullptr;
        unsigned size = 0;
        SSL_get0_alpn_selected(connection_.get(), &protocol, &size);
        if (protocol) details->set_name("alpn_protocol", string_of(protocol, size));
        metadata.set_name("crypto", std::move(details));
    }

private:
    static int clamped(size_t size) { return static_cast<int>(std::min<size_t>(size, INT_MAX)); }

    /// No data passes until the peer has been checked.
    static ssize_t try_later() {
        errno = EAGAIN;
        return -1;
    }

    /// The result of an operation in the manner of `recv`.
    ssize_t outcome(int result) {
        if (result > 0) return result;
        const int cause = errno;
        const int code = SSL_get_error(connection_.get(), result);
        if (code == SSL_ERROR_WANT_READ || code == SSL_ERROR_WANT_WRITE) return try_later();
        if (code == SSL_ERROR_ZERO_RETURN) return 0;
        has_failed_ = true;
        if (code == SSL_ERROR_SYSCALL && ERR_peek_error() == 0) {
            failure_ = fmt::format("SSL: {}", std::strerror(cause));
        } else {
            failure_ = fmt::format("SSL operation failed with code {}. OpenSSL Error messages:", code);
            for (char line[256]; const unsigned long error = ERR_get_error(); failure_.append("\n").append(line)) {
                ERR_error_string_n(error, line, sizeof line);
            }
        }
        errno = EPROTO;
        return -1;
    }

    TlsSettings settings_;
    int descriptor_;
    Owned<SSL, SSL_free> connection_;
    std::string failure_;
    bool has_failed_ = false;
    bool is_trusted_ = false;
};

Handshake finish_handshake(SocketStream& socket, TlsLayer& layer, double timeout) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    Handshake progress = layer.shake_hands();
    for (; progress == Handshake::Unfinished && socket.is_blocking(); progress = layer.shake_hands()) {
        const double left = std::max(timeout - std::chrono::duration<double>(Clock::now() - start).count(), 0.0);
        if (socket.wait_for(layer.awaited_events(), timeout < 0 ? timeout : left)) continue;
        function_warning("SSL: Handshake timed out");
        return Handshake::Failed;
    }
    if (progress == Handshake::Failed) layer.report_failure();
    return progress == Handshake::Done && !layer.accept_peer(socket.context.get()) ? Handshake::Failed : progress;
}

}  // namespace

Handshake start_tls(SocketStream& socket, int64_t method, double timeout, SocketStream* resumed) {
    const PinnedStream pinned(socket);
    std::shared_ptr<TlsLayer> layer = std::static_pointer_cast<TlsLayer>(socket.encryption);
    if (layer && layer->is_established()) {
        if (socket.is_blocking()) function_warning("SSL/TLS already set-up for this stream");
        return socket.is_blocking() ? Handshake::Failed : Handshake::Done;
    }
    if (!layer) {
        if (resumed && !resumed->encryption) function_warning("supplied session stream must be an SSL enabled stream");
        const auto earlier = std::static_pointer_cast<TlsLayer>(resumed ? resumed->encryption : nullptr);
        // What arrived before the handshake must not pass for part of the protected conversation.
        if (socket.unread_size() > 0) socket.read(socket.unread_size());
        layer = std::make_shared<TlsLayer>(socket, method);
        if (!layer->prepare(earlier.get())) return Handshake::Failed;
        socket.encryption = layer;
    }
    const Handshake progress = finish_handshake(socket, *layer, timeout);
    if (progress == Handshake::Failed) socket.encryption = nullptr;
    return progress;
}

}  // namespace tusk::ext
