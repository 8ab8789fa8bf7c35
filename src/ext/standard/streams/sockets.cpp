// The stream_socket_* functions and fsockopen.
#include <cmath>
#include <unordered_map>

#include "ext/openssl/tls.h"
#include "ext/standard/streams/sockets.stub.h"
#include "ext/standard/streams/transports.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/reference.h"
#include "runtime/string_builder.h"

namespace tusk::ext {
namespace {

struct PersistentSockets : ExtensionState {
    std::unordered_map<std::string, Ref<SocketStream>> by_address;
};

void set_if_passed(Reference* variable, Value value) {
    if (variable) assign(*variable, std::move(value));
}

double timeout_from(std::optional<double> seconds, uint32_t position) {
    if (seconds && !std::isfinite(*seconds)) throw_argument_value_error(position, "must be a finite value");
    return seconds.value_or(default_socket_timeout());
}

/// STREAM_OOB and STREAM_PEEK.
int message_flags(int64_t flags) { return (flags & 1 ? MSG_OOB : 0) | (flags & 2 ? MSG_PEEK : 0); }

/// Null if the stream is of another kind.
SocketStream* socket_from(const Value& argument) { return dynamic_cast<SocketStream*>(&Stream::from(argument)); }

template <class Open>
Value open_or_explain(std::string_view address, Reference* code, Reference* message, Open open) {
    set_if_passed(code, 0);
    set_if_passed(message, String::empty());
    try {
        return Ref<Stream>(open());
    } catch (const SocketError& error) {
        function_warning("Unable to connect to {} ({})", address, error.message);
        set_if_passed(code, error.code);
        set_if_passed(message, Value::string(error.message));
        return false;
    }
}

Value connect_to(const std::string& address, Reference* code, Reference* message, double timeout, int64_t flags,
                 Context& context) {
    return open_or_explain(address, code, message, [&] {
        if (!(flags & kPersistent)) return open_client_socket(address, flags, timeout, context);
        Ref<SocketStream>& kept = state<PersistentSockets>().by_address[address];
        if (!kept || kept->is_closed() || kept->at_end()) kept = open_client_socket(address, flags, timeout, context);
        kept->is_persistent = true;
        return kept;
    });
}

Value open_host(const String& host, int64_t port, Reference* code, Reference* message, std::optional<double> timeout,
                int64_t flags) {
    if (timeout && *timeout != -1 && !(*timeout >= 0 && std::isfinite(*timeout)))
        throw_argument_value_error(5, "must be -1 or a finite value that is not negative");
    const std::string address = port > 0 ? fmt::format("{}:{}", host, port) : std::string(host.view());
    return connect_to(address, code, message, timeout_from(timeout, 5), flags, *make_resource<Context>());
}

}  // namespace

static Value php_stream_socket_client(String& address, Reference* code, Reference* message,
                                      std::optional<double> timeout, int64_t flags, const Value& context) {
    return connect_to(std::string(address.view()), code, message, timeout_from(timeout, 4), flags,
                      Context::from(context, 6));
}

static Value php_fsockopen(String& host, int64_t port, Reference* code, Reference* message,
                           std::optional<double> timeout) {
    return open_host(host, port, code, message, timeout, kConnect);
}

static Value php_pfsockopen(String& host, int64_t port, Reference* code, Reference* message,
                            std::optional<double> timeout) {
    return open_host(host, port, code, message, timeout, kConnect | kPersistent);
}

static Value php_stream_socket_server(String& address, Reference* code, Reference* message, int64_t flags,
                                      const Value& context) {
    return open_or_explain(address, code, message, [&] {
        try {
            return open_server_socket(address, flags, Context::from(context, 5));
        } catch (SocketError& error) {
            error.code = 0;  // as in PHP
            throw;
        }
    });
}

static Value php_stream_socket_accept(const Value& argument, std::optional<double> timeout, Reference* peer_name) {
    SocketStream* server = socket_from(argument);
    const double seconds = timeout_from(timeout, 2);
    try {
        if (!server) throw SocketError{0, "Unknown error"};
        SocketAddress peer;
        const Ref<Stream> accepted = accept_connection(*server, seconds, peer);
        set_if_passed(peer_name, Value::string(peer.text()));
        return accepted;
    } catch (const SocketError& error) {
        function_warning("Accept failed: {}", error.message);
        return false;
    }
}

static Value php_stream_socket_enable_crypto(const Value& argument, bool enables, std::optional<int64_t> method,
                                             const Value& session) {
    SocketStream* socket = socket_from(argument);
    if (enables && !method) {
        const Context* context = Stream::from(argument).context.get();
        const Value* configured = context ? context->option("ssl", "crypto_method") : nullptr;
        if (!configured) throw_argument_value_error(3, "must be specified when enabling encryption");
        method = to_int(*configured);
    }
    auto* resumed = session.is_null() ? nullptr : dynamic_cast<SocketStream*>(&Stream::from(session, 4));
    if (!socket || !socket->stream_type.ends_with("/ssl")) {
        function_warning("This stream does not support SSL/crypto");
        return false;
    }
    if (!enables) return std::exchange(socket->encryption, nullptr) != nullptr;
    const Handshake progress = start_tls(*socket, *method, socket->timeout(), resumed);
    return progress == Handshake::Unfinished ? Value(0) : Value(progress == Handshake::Done);
}

static Value php_stream_socket_get_name(const Value& argument, bool of_peer) {
    SocketStream* socket = socket_from(argument);
    SocketAddress address;
    if (!socket || (of_peer ? getpeername : getsockname)(socket->descriptor(false), address.data(), &address.size) != 0)
        return false;
    const std::string name = address.text();
    return name.empty() || name.front() == '\0' ? Value(false) : Value::string(name);
}

static Value php_stream_socket_recvfrom(const Value& argument, int64_t length, int64_t flags, Reference* sender_name) {
    set_if_passed(sender_name, Value());
    SocketStream* socket = socket_from(argument);
    if (length <= 0) throw_argument_value_error(2, "must be greater than 0");
    if (!socket) return false;
    StringBuilder data;
    SocketAddress sender;
    const auto size = static_cast<size_t>(length);
    const ssize_t count = recvfrom(socket->descriptor(false), data.reserve(size), size, message_flags(flags),
                                   sender.data(), &sender.size);
    if (count < 0) return false;
    data.commit(static_cast<size_t>(count));
    set_if_passed(sender_name, Value::string(sender.text()));
    return data.finish();
}

static Value php_stream_socket_sendto(const Value& argument, String& data, int64_t flags, String& address) {
    const Ref<SocketStream> socket(socket_from(argument));
    std::optional<SocketAddress> target;
    try {
        if (!address.is_empty()) target = SocketAddress::resolve(address, SOCK_DGRAM).front();
    } catch (const SocketError&) {
        function_warning("Failed to parse `{}' into a valid network address", address);
        return false;
    }
    if (!socket) return -1;
    const ssize_t count =
        sendto(socket->descriptor(false), data.data(), data.size(), (message_flags(flags) & MSG_OOB) | MSG_NOSIGNAL,
               target ? target->data() : nullptr, target ? target->size : 0);
    if (count < 0) function_warning("{}\n", std::strerror(errno));
    return count;
}

static bool php_stream_socket_shutdown(const Value& argument, int64_t mode) {
    SocketStream* socket = socket_from(argument);
    if (mode < SHUT_RD || mode > SHUT_RDWR)
        throw_argument_value_error(2, "must be one of STREAM_SHUT_RD, STREAM_SHUT_WR, or STREAM_SHUT_RDWR");
    return socket && shutdown(socket->descriptor(false), static_cast<int>(mode)) == 0;
}

static Value php_stream_socket_pair(int64_t domain, int64_t type, int64_t protocol) {
    int ends[2];
    if (socketpair(static_cast<int>(domain), static_cast<int>(type), static_cast<int>(protocol), ends) != 0) {
        function_warning("Failed to create sockets: [{}]: {}", errno, std::strerror(errno));
        return false;
    }
    Arr pair = Array::make(2);
    for (const int end : ends) pair->append(Ref<Stream>(make_resource<SocketStream>(end, "generic_socket")));
    return pair;
}

static Arr php_stream_get_transports() { return transport_names(); }

}  // namespace tusk::ext
