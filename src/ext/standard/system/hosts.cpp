// Host names and their addresses.
#include <arpa/inet.h>
#include <netdb.h>

#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/hosts.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using Addresses = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

/// Null if there are none.
Addresses look_up(const String& name, int family, int flags) {
    addrinfo hints{};
    hints.ai_family = family;
    hints.ai_socktype = SOCK_STREAM;
    hints.ai_flags = flags;
    addrinfo* first = nullptr;
    return {getaddrinfo(name.c_str(), nullptr, &hints, &first) == 0 ? first : nullptr, freeaddrinfo};
}

/// Null if it has none.
Str name_of(const addrinfo& address, int flags) {
    char name[NI_MAXHOST];
    const bool has_name = getnameinfo(address.ai_addr, address.ai_addrlen, name, sizeof name, nullptr, 0, flags) == 0;
    return has_name ? String::make(name) : nullptr;
}

Arr ipv4_addresses_of(const String& host) {
    constexpr size_t kLongestName = 255;
    Arr addresses = Array::make();
    if (require_path(host).size() > kLongestName) {
        function_warning("Host name cannot be longer than {} characters", kLongestName);
        return addresses;
    }
    const Addresses found = look_up(host, AF_INET, 0);
    for (const addrinfo* address = found.get(); address; address = address->ai_next) {
        if (Str digits = name_of(*address, NI_NUMERICHOST)) addresses->append(std::move(digits));
    }
    return addresses;
}

}  // namespace

static Str php_gethostbyname(String& host) {
    const Arr addresses = ipv4_addresses_of(host);
    return addresses->is_empty() ? host : addresses->value_at(0).as_string();
}

static Value php_gethostbynamel(String& host) {
    const Arr addresses = ipv4_addresses_of(host);
    return addresses->is_empty() ? Value(false) : Value(addresses);
}

static Value php_gethostbyaddr(String& ip) {
    in6_addr bytes{};
    // getaddrinfo alone would also take forms such as "127.1".
    const bool is_valid =
        inet_pton(AF_INET6, require_path(ip).c_str(), &bytes) == 1 || inet_pton(AF_INET, ip.c_str(), &bytes) == 1;
    if (!is_valid) {
        function_warning("Address is not a valid IPv4 or IPv6 address");
        return false;
    }
    const Addresses address = look_up(ip, AF_UNSPEC, AI_NUMERICHOST);
    const Str name = address ? name_of(*address, NI_NAMEREQD) : nullptr;
    return name ? *name : ip;
}

}  // namespace tusk::ext
