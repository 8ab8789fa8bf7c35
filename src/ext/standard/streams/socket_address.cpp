#include "ext/standard/streams/socket_address.h"

#include <netdb.h>
#include <netinet/in.h>
#include <sys/un.h>

#include "runtime/errors.h"

namespace tusk::ext {
namespace {

constexpr size_t kPathOffset = offsetof(sockaddr_un, sun_path);

struct HostAndPort {
    std::string host;
    std::string port;
};

HostAndPort split(std::string_view text) {
    const bool is_bracketed = text.starts_with('[');
    const size_t end = is_bracketed ? text.find("]:") : text.substr(0, text.size() - 1).find(':');
    if (end == std::string_view::npos || text.find('\0') != std::string_view::npos)
        throw SocketError{0, fmt::format("Failed to parse {}address \"{}\"", is_bracketed ? "IPv6 " : "", text)};
    // What follows the digits, such as a path that tells persistent connections apart, is ignored.
    const auto port = static_cast<uint16_t>(parse_number(text.substr(end + 1 + is_bracketed)).int_value);
    return {std::string(text.substr(is_bracketed, end - is_bracketed)), std::to_string(port)};
}

}  // namespace

SocketError SocketError::from_errno(int cause) { return {cause, std::strerror(cause)}; }

std::vector<SocketAddress> SocketAddress::resolve(std::string_view host_and_port, int type) {
    const auto [host, port] = split(host_and_port);
    addrinfo hints{};
    hints.ai_socktype = type;
    hints.ai_flags = AI_NUMERICSERV;
    addrinfo* first = nullptr;
    if (const int failure = getaddrinfo(host.c_str(), port.c_str(), &hints, &first)) {
        const std::string message =
            fmt::format("php_network_getaddresses: getaddrinfo for {} failed: {}", host, gai_strerror(failure));
        function_warning("{}", message);
        throw SocketError{0, message};
    }
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> owner(first, freeaddrinfo);
    std::vector<SocketAddress> addresses;
    for (const addrinfo* found = first; found; found = found->ai_next) {
        SocketAddress& address = addresses.emplace_back();
        address.size = found->ai_addrlen;
        std::memcpy(&address.storage, found->ai_addr, address.size);
    }
    return addresses;
}

SocketAddress SocketAddress::of_path(std::string_view path) {
    SocketAddress address;
    auto& local = reinterpret_cast<sockaddr_un&>(address.storage);
    // A name that starts with NUL is abstract, and needs none at its end.
    const size_t longest = sizeof local.sun_path - !path.starts_with('\0');
    if (path.size() > longest)
        function_notice("socket path exceeded the maximum allowed length of {} bytes and was truncated", longest);
    local.sun_family = AF_UNIX;
    address.size = static_cast<socklen_t>(kPathOffset + path.copy(local.sun_path, longest));
    return address;
}

std::string SocketAddress::host() const {
    char digits[NI_MAXHOST] = "";
    getnameinfo(data(), size, digits, sizeof digits, nullptr, 0, NI_NUMERICHOST);
    return digits;
}

std::string SocketAddress::text() const {
    switch (family()) {
        case AF_INET:
            return fmt::format("{}:{}", host(), ntohs(reinterpret_cast<const sockaddr_in&>(storage).sin_port));
        case AF_INET6:
            return fmt::format("[{}]:{}", host(), ntohs(reinterpret_cast<const sockaddr_in6&>(storage).sin6_port));
        case AF_UNIX: {
            const char* path = reinterpret_cast<const sockaddr_un&>(storage).sun_path;
            return *path ? std::string(path) : std::string(path, std::max<size_t>(size, kPathOffset) - kPathOffset);
        }
        default: return {};
    }
}

}  // namespace tusk::ext
