// Internet addresses, services and protocols, to and from text.
#include "ext/standard/system/addresses.stub.h"

#include <arpa/inet.h>
#include <netdb.h>

#include "ext/standard/streams/wrapper.h"

namespace tusk::ext {
namespace {

/// Calls one of the C library's reentrant look-ups, and gives `pick(entry)` or false.
template <class Entry, class LookUp, class Pick, class... Keys>
Value look_up(LookUp function, Pick pick, Keys... keys) {
    Entry entry{};
    Entry* found = nullptr;
    char space[4096];
    function(keys..., &entry, space, sizeof space, &found);
    return found ? Value(pick(entry)) : Value(false);
}

}  // namespace

Value php_ip2long(String& text) {
    in_addr address{};
    return inet_pton(AF_INET, require_path(text).c_str(), &address) == 1 ? Value(ntohl(address.s_addr)) : Value(false);
}

Str php_long2ip(int64_t number) {
    const in_addr address{htonl(static_cast<uint32_t>(number))};
    char text[INET_ADDRSTRLEN];
    return String::make(inet_ntop(AF_INET, &address, text, sizeof text));
}

Value php_inet_ntop(String& bytes) {
    if (bytes.size() != sizeof(in_addr) && bytes.size() != sizeof(in6_addr)) return false;
    char text[INET6_ADDRSTRLEN];
    return Value::string(
        inet_ntop(bytes.size() == sizeof(in_addr) ? AF_INET : AF_INET6, bytes.data(), text, sizeof text));
}

Value php_inet_pton(String& text) {
    const bool is_long = require_path(text).view().find(':') != std::string_view::npos;
    const Str bytes = String::allocate(is_long ? sizeof(in6_addr) : sizeof(in_addr));
    return inet_pton(is_long ? AF_INET6 : AF_INET, text.c_str(), bytes->data()) == 1 ? Value(bytes) : Value(false);
}

Value php_getservbyname(String& service, String& protocol) {
    const auto port = [](const servent& entry) { return ntohs(static_cast<uint16_t>(entry.s_port)); };
    return look_up<servent>(getservbyname_r, port, require_path(service).c_str(), require_path(protocol, 2).c_str());
}

Value php_getservbyport(int64_t port, String& protocol) {
    const auto name = [](const servent& entry) { return String::make(entry.s_name); };
    return look_up<servent>(getservbyport_r, name, htons(static_cast<uint16_t>(port)),
                            require_path(protocol, 2).c_str());
}

Value php_getprotobyname(String& name) {
    return look_up<protoent>(
        getprotobyname_r, [](const protoent& entry) { return entry.p_proto; }, require_path(name).c_str());
}

Value php_getprotobynumber(int64_t number) {
    const auto name = [](const protoent& entry) { return String::make(entry.p_name); };
    return look_up<protoent>(getprotobynumber_r, name, static_cast<int>(number));
}

}  // namespace tusk::ext
