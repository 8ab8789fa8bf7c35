#include "ext/standard/streams/transports.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>

#include <algorithm>

#include "ext/openssl/tls.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

constexpr int kDefaultBacklog = 32;

struct Transport {
    std::string_view name;
    std::string_view stream_type;
    int type;
    bool is_local;
    /// The STREAM_CRYPTO_PROTO_* bits of the versions of TLS; zero for plain text.
    int64_t tls_versions = 0;
};

constexpr Transport kTransports[] = {{"tcp", "tcp_socket/ssl", SOCK_STREAM, false},
                                     {"udp", "udp_socket", SOCK_DGRAM, false},
                                     {"unix", "unix_socket", SOCK_STREAM, true},
                                     {"udg", "udg_socket", SOCK_DGRAM, true},
                                     {"ssl", "tcp_socket/ssl", SOCK_STREAM, false, kAnyTlsVersion},
                                     {"tls", "tcp_socket/ssl", SOCK_STREAM, false, kAnyTlsVersion},
                                     {"tlsv1.0", "tcp_socket/ssl", SOCK_STREAM, false, 8},
                                     {"tlsv1.1", "tcp_socket/ssl", SOCK_STREAM, false, 16},
                                     {"tlsv1.2", "tcp_socket/ssl", SOCK_STREAM, false, 32},
                                     {"tlsv1.3", "tcp_socket/ssl", SOCK_STREAM, false, 64}};

/// Removes the scheme from `address`.
const Transport& take_transport(std::string_view& address) {
    const size_t end = address.find("://");
    if (end == std::string_view::npos) return kTransports[0];
    const std::string_view name = address.substr(0, end);
    address.remove_prefix(end + 3);
    const Transport* transport = std::ranges::find(kTransports, name, &Transport::name);
    if (transport != std::end(kTransports)) return *transport;
    throw SocketError{
        0,
        fmt::format("Unable to find the socket transport \"{}\" - did you forget to enable it when you configured PHP?",
                    name)};
}

void check(int result) {
    if (result < 0) throw SocketError::from_errno(errno);
}

void apply_options(SocketStream& socket) {
    struct Switch {
        std::string_view name;
        int level;
        int option;
    };
    constexpr Switch kSwitches[] = {{"so_reuseport", SOL_SOCKET, SO_REUSEPORT},
                                    {"so_broadcast", SOL_SOCKET, SO_BROADCAST},
                                    {"ipv6_v6only", IPPROTO_IPV6, IPV6_V6ONLY},
                                    {"tcp_nodelay", IPPROTO_TCP, TCP_NODELAY}};
    for (const auto& [name, level, option] : kSwitches) {
        const Value* value = socket.context ? socket.context->option("socket", name) : nullptr;
        if (!value || value->is_null()) continue;
        const int is_on = to_bool(*value);
        setsockopt(socket.descriptor(false), level, option, &is_on, sizeof is_on);
    }
}

/// Gives `prepare` a new socket for each address of the name, until it does not throw.
template <class Prepare>
Ref<SocketStream> open_socket(std::string_view uri, Context& context, Prepare prepare) {
    std::string_view name = uri;
    const Transport& transport = take_transport(name);
    SocketError last_error;
    for (const SocketAddress& address : transport.is_local ? std::vector{SocketAddress::of_path(name)}
                                                           : SocketAddress::resolve(name, transport.type)) {
        try {
            const int descriptor = socket(address.family(), transport.type, 0);
            check(descriptor);
            Ref<SocketStream> stream = make_resource<SocketStream>(descriptor, transport.stream_type);
            stream->uri = String::make(uri);
            stream->context = Ref<Context>(context);
            apply_options(*stream);
            prepare(*stream, address);
            return stream;
        } catch (SocketError& error) {
            last_error = std::move(error);
        }
    }
    throw std::move(last_error);
}

void bind_as_asked(SocketStream& socket, int family) {
    const Value* local = socket.context->option("socket", "bindto");
    if (!local || family == AF_UNIX) return;
    if (!local->is_string()) throw SocketError{0, "local_addr context option is not a string."};
    const Str name = local->as_string();
    for (const SocketAddress& address : SocketAddress::resolve(*name, SOCK_STREAM)) {
        if (address.family() != family) continue;
        if (bind(socket.descriptor(false), address.data(), address.size) != 0)
            function_warning("Failed to bind to '{}', system said: {}", *name, std::strerror(errno));
        return;
    }
}

void connect_within(SocketStream& socket, const SocketAddress& address, std::optional<double> timeout) {
    const int descriptor = socket.descriptor(false);
    socket.set_option(StreamOption::Blocking, false, Value());
    int cause = connect(descriptor, address.data(), address.size) == 0 ? 0 : errno;
    if (cause == EINPROGRESS && !timeout) return;
    if (cause == EINPROGRESS) {
        if (!socket.wait_for(POLLOUT, *timeout)) throw SocketError::from_errno(errno);
        socklen_t size = sizeof cause;
        check(getsockopt(descriptor, SOL_SOCKET, SO_ERROR, &cause, &size));
    }
    if (cause != 0) throw SocketError::from_errno(cause);
}

/// Those that the scheme of `address` allows, which the context may narrow if it is `ssl` or `tls`.
int64_t tls_versions_for(std::string_view address, const Context& context) {
    const int64_t versions = take_transport(address).tls_versions;
    const Value* chosen = versions == kAnyTlsVersion ? context.option("ssl", "crypto_method") : nullptr;
    const int64_t narrowed = chosen ? to_int(*chosen) & ~kTlsClient : 0;
    return narrowed ? narrowed : versions;
}

void secure(SocketStream& socket, int64_t method, double timeout) {
    if (start_tls(socket, method, timeout) == Handshake::Done) return;
    function_warning("Failed to enable crypto");
    throw SocketError{0, "Unknown error"};
}

}  // namespace

Arr transport_names() {
    Arr names = Array::make();
    for (const Transport& transport : kTransports) names->append(Value::string(transport.name));
    return names;
}

Ref<SocketStream> open_client_socket(std::string_view address, int64_t flags, double timeout, Context& context) {
    Ref<SocketStream> client = open_socket(address, context, [&](SocketStream& socket, const SocketAddress& remote) {
        if (!(flags & (kConnect | kConnectLater))) return;
        bind_as_asked(socket, remote.family());
        connect_within(socket, remote, flags & kConnectLater ? std::nullopt : std::optional(timeout));
        socket.set_option(StreamOption::Blocking, true, Value());
    });
    const int64_t versions = tls_versions_for(address, context);
    if (versions && (flags & (kConnect | kConnectLater))) secure(*client, versions | kTlsClient, timeout);
    return client;
}

Ref<SocketStream> open_server_socket(std::string_view address, int64_t flags, Context& context) {
    return open_socket(address, context, [&](SocketStream& socket, const SocketAddress& local) {
        socket.accepted_tls_method = tls_versions_for(address, context);
        if (!(flags & kBind)) return;
        const int descriptor = socket.descriptor(false);
        const int is_on = 1;
        setsockopt(descriptor, SOL_SOCKET, SO_REUSEADDR, &is_on, sizeof is_on);
        check(bind(descriptor, local.data(), local.size));
        const Value* backlog = context.option("socket", "backlog");
        if (flags & kListen) check(listen(descriptor, backlog ? static_cast<int>(to_int(*backlog)) : kDefaultBacklog));
    });
}

Ref<SocketStream> accept_connection(SocketStream& server, double timeout, SocketAddress& peer) {
    if (!server.wait_for(POLLIN, timeout)) throw SocketError::from_errno(errno);
    const int descriptor = accept(server.descriptor(false), peer.data(), &peer.size);
    check(descriptor);
    Ref<SocketStream> stream = make_resource<SocketStream>(descriptor, server.stream_type);
    stream->context = server.context;
    apply_options(*stream);
    if (server.accepted_tls_method) secure(*stream, server.accepted_tls_method, stream->timeout());
    return stream;
}

}  // namespace tusk::ext
