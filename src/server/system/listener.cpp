#include "server/system/listener.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <sys/stat.h>
#include <sys/un.h>

#include <charconv>
#include <cstring>
#include <memory>
#include <stdexcept>

namespace tusk::server {
namespace {

constexpr int kSocketFlags = SOCK_NONBLOCK | SOCK_CLOEXEC;

[[noreturn]] void fail_to_listen(std::string_view address, std::string_view reason) {
    throw std::runtime_error(fmt::format("Failed to listen on {} (reason: {})", address, reason));
}

bool is_port(std::string_view text) {
    uint16_t port = 0;
    const auto [end, error] = std::from_chars(text.begin(), text.end(), port);
    return error == std::errc() && end == text.end();
}

Endpoint endpoint_of(const sockaddr_storage& address) {
    if (address.ss_family == AF_INET) {
        const auto& v4 = reinterpret_cast<const sockaddr_in&>(address);
        const auto* bytes = reinterpret_cast<const uint8_t*>(&v4.sin_addr);
        return {fmt::format("{}.{}.{}.{}", bytes[0], bytes[1], bytes[2], bytes[3]), std::to_string(ntohs(v4.sin_port))};
    }
    if (address.ss_family != AF_INET6) return {};
    const auto& v6 = reinterpret_cast<const sockaddr_in6&>(address);
    char host[INET6_ADDRSTRLEN];
    return {inet_ntop(AF_INET6, &v6.sin6_addr, host, sizeof host), std::to_string(ntohs(v6.sin6_port))};
}

/// Whether a server that has died left it behind.
bool is_stale_socket(const sockaddr_un& address) {
    struct stat file{};
    if (lstat(address.sun_path, &file) != 0 || !S_ISSOCK(file.st_mode)) return false;
    const Descriptor probe(socket(AF_UNIX, SOCK_STREAM | kSocketFlags, 0));
    return connect(probe.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 &&
           errno == ECONNREFUSED;
}

}  // namespace

std::string Endpoint::text() const {
    if (host.empty()) return "unix";
    return host.find(':') == std::string::npos ? fmt::format("{}:{}", host, port) : fmt::format("[{}]:{}", host, port);
}

Listener::Listener(const Settings& settings, const std::optional<Account>& owner) {
    const std::string& address = settings.address;
    const bool is_fastcgi = settings.protocol == Protocol::FastCgi;
    if (address.starts_with("unix:")) {
        bind_to_path(address.substr(std::strlen("unix:")), settings.socket_mode, owner);
    } else if (is_fastcgi && is_port(address)) {
        // Whoever reaches a FastCGI port can run code.
        bind_to_port("127.0.0.1:" + address);
    } else if (is_fastcgi && address.find(':') == std::string::npos) {
        bind_to_path(address, settings.socket_mode, owner);
    } else {
        bind_to_port(address);
    }
    if (listen(socket_.get(), SOMAXCONN) != 0) fail_to_listen(address, std::strerror(errno));
}

Listener::~Listener() {
    if (!path_.empty()) unlink(path_.c_str());
}

void Listener::bind_to_path(const std::string& path, uint32_t mode, const std::optional<Account>& owner) {
    sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
    if (path.empty() || path.size() >= sizeof address.sun_path) fail_to_listen(path, "the path is empty or too long");
    path.copy(address.sun_path, path.size());
    if (is_stale_socket(address)) unlink(path.c_str());
    socket_ = Descriptor(socket(AF_UNIX, SOCK_STREAM | kSocketFlags, 0));
    const mode_t mask = umask(~mode & 0777);
    const bool is_bound = bind(socket_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    umask(mask);
    if (!is_bound || (owner && lchown(path.c_str(), owner->user, owner->group) != 0))
        fail_to_listen(path, std::strerror(errno));
    path_ = path;
}

void Listener::bind_to_port(const std::string& address) {
    const size_t colon = address.rfind(':');
    if (colon == std::string::npos || colon == 0 || !is_port(address.substr(colon + 1)))
        throw std::runtime_error("Invalid address: " + address);
    const bool has_brackets = address.front() == '[' && address[colon - 1] == ']';
    const std::string host = has_brackets ? address.substr(1, colon - 2) : address.substr(0, colon);

    addrinfo wanted{};
    wanted.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    if (const int error = getaddrinfo(host.c_str(), address.c_str() + colon + 1, &wanted, &found))
        fail_to_listen(address, gai_strerror(error));
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> candidates(found, freeaddrinfo);
    for (;; found = found->ai_next) {
        socket_ = Descriptor(socket(found->ai_family, SOCK_STREAM | kSocketFlags, 0));
        // Connections inherit the second.
        const int on = 1;
        setsockopt(socket_.get(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
        setsockopt(socket_.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
        if (bind(socket_.get(), found->ai_addr, found->ai_addrlen) == 0) break;
        if (!found->ai_next || errno == EADDRINUSE) fail_to_listen(address, std::strerror(errno));
    }
    sockaddr_storage bound{};
    socklen_t size = sizeof bound;
    getsockname(socket_.get(), reinterpret_cast<sockaddr*>(&bound), &size);
    endpoint_ = {host, endpoint_of(bound).port};
}

std::optional<Listener::Accepted> Listener::accept() {
    sockaddr_storage peer{};
    socklen_t size = sizeof peer;
    Descriptor socket(accept4(socket_.get(), reinterpret_cast<sockaddr*>(&peer), &size, kSocketFlags));
    if (!socket) return std::nullopt;
    return Accepted{std::move(socket), endpoint_of(peer)};
}

}  // namespace tusk::server
