#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>

#include "ext/standard/network/interfaces.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

void add_address(Array& entry, std::string_view name, const sockaddr* address) {
    if (!address || (address->sa_family != AF_INET && address->sa_family != AF_INET6)) return;
    const void* bytes = &reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr;
    if (address->sa_family == AF_INET) bytes = &reinterpret_cast<const sockaddr_in*>(address)->sin_addr;
    char text[INET6_ADDRSTRLEN];
    entry.set_name(name, Value::string(inet_ntop(address->sa_family, bytes, text, sizeof text)));
}

Arr describe_address(const ifaddrs& address) {
    Arr entry = Array::make();
    entry->set_name("flags", address.ifa_flags);
    if (address.ifa_addr) entry->set_name("family", address.ifa_addr->sa_family);
    add_address(*entry, "address", address.ifa_addr);
    add_address(*entry, "netmask", address.ifa_netmask);
    if (address.ifa_flags & IFF_BROADCAST) add_address(*entry, "broadcast", address.ifa_broadaddr);
    if (address.ifa_flags & IFF_POINTOPOINT) add_address(*entry, "ptp", address.ifa_dstaddr);
    return entry;
}

}  // namespace

static Value php_net_get_interfaces() {
    ifaddrs* first = nullptr;
    if (getifaddrs(&first) != 0) {
        warning("getifaddrs() failed {}: {}", errno, std::strerror(errno));
        return false;
    }
    const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
    Arr interfaces = Array::make();
    for (const ifaddrs* address = first; address; address = address->ifa_next) {
        const Str name = String::make(address->ifa_name);
        Value& interface = interfaces->find_or_add(Key::of(*name));
        if (interface.is_null()) {
            interface = Array::make();
            interface.mutable_array().set_name("unicast", Array::make());
            interface.mutable_array().set_name("up", (address->ifa_flags & IFF_UP) != 0);
        }
        interface.mutable_array().mutable_at(0).mutable_array().append(describe_address(*address));
    }
    return interfaces;
}

}  // namespace tusk::ext
