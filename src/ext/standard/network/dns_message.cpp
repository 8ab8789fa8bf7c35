#include "ext/standard/network/dns_message.h"

#include <arpa/inet.h>
#include <resolv.h>

#include <algorithm>

#include "ext/standard/bytes.h"

namespace tusk::ext {
namespace {

// The forms: 1, 2 and 4 are integers of so many bytes, n a name, s a counted string, r the rest, t a run of counted
// strings, a an address, and p the partial address of A6.
constexpr DnsType kTypes[] = {
    {"A", ns_t_a, 1, "a:ip"},
    {"HINFO", ns_t_hinfo, 1 << 12, "s:cpu s:os"},
    {"NS", ns_t_ns, 1 << 1, "n:target"},
    {"CNAME", ns_t_cname, 1 << 4, "n:target"},
    {"SOA", ns_t_soa, 1 << 5, "n:mname n:rname 4:serial 4:refresh 4:retry 4:expire 4:minimum-ttl"},
    {"PTR", ns_t_ptr, 1 << 11, "n:target"},
    {"MX", ns_t_mx, 1 << 14, "2:pri n:target"},
    {"TXT", ns_t_txt, 1 << 15, "t:txt"},
    {"AAAA", ns_t_aaaa, 1 << 27, "a:ipv6"},
    {"SRV", ns_t_srv, 1 << 25, "2:pri 2:weight 2:port n:target"},
    {"NAPTR", ns_t_naptr, 1 << 26, "2:order 2:pref s:flags s:services s:regex n:replacement"},
    {"A6", ns_t_a6, 1 << 24, "p:ipv6"},
    {"CAA", ns_t_caa, 1 << 13, "1:flags s:tag r:value"},
    {"ANY", DnsType::kAny, 1 << 28, ""},
};

struct Malformed {};

/// Reads a part of a message. Names may point to anywhere in the whole.
class Fields {
public:
    Fields(std::string_view message, std::string_view part) : message_(message), rest_(part) {}

    std::string_view bytes(size_t size) {
        if (size > rest_.size()) throw Malformed();
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

    uint32_t number(size_t size) {
        uint32_t value = 0;
        for (const uint8_t byte : bytes(size)) value = value << 8 | byte;
        return value;
    }

    Value name() {
        char text[NS_MAXDNAME];
        const uint8_t* start = unsigned_bytes(message_);
        bytes(static_cast<size_t>(dn_expand(start, start + message_.size(), unsigned_bytes(rest_), text, sizeof text)));
        return Value::string(text);
    }

    void read_into(Array& record, char form, std::string_view key) {
        switch (form) {
            case 'n': return record.set_name(key, name());
            case 's': return record.set_name(key, Value::string(bytes(number(1))));
            case 'r': return record.set_name(key, Value::string(bytes(rest_.size())));
            case 'a': return record.set_name(key, key == "ip" ? address(AF_INET, 4, 4) : address(AF_INET6, 16, 16));
            case 't': return read_texts(record, key);
            case 'p': return read_partial_address(record, key);
            default: return record.set_name(key, number(form - '0'));
        }
    }

private:
    /// Of which only the last `present` bytes are given.
    Value address(int family, size_t size, size_t present) {
        char binary[16] = {};
        char text[INET6_ADDRSTRLEN];
        bytes(present).copy(binary + size - present, present);
        return Value::string(inet_ntop(family, binary, text, sizeof text));
    }

    void read_texts(Array& record, std::string_view key) {
        StringBuilder whole;
        Arr entries = Array::make();
        while (!rest_.empty()) {
            const std::string_view text = bytes(number(1));
            whole.append(text);
            if (!text.empty()) entries->append(Value::string(text));
        }
        record.set_name(key, whole.finish());
        record.set_name("entries", std::move(entries));
    }

    void read_partial_address(Array& record, std::string_view key) {
        const uint32_t prefix_bits = number(1);
        if (prefix_bits > 128) throw Malformed();
        record.set_name("masklen", prefix_bits);
        record.set_name(key, address(AF_INET6, 16, 16 - prefix_bits / 8));
        if (!rest_.empty()) record.set_name("chain", name());
    }

    std::string_view message_;
    std::string_view rest_;
};

/// Null for a record of another type than `wanted`, or of one that PHP does not know.
Arr read_record(std::string_view message, Fields& in, int wanted, bool is_raw) {
    Arr record = Array::make();
    record->set_name("host", in.name());
    const auto code = static_cast<int>(in.number(2));
    in.number(2);
    record->set_name("class", Value::string("IN"));
    record->set_name("ttl", in.number(4));
    Fields data(message, in.bytes(in.number(2)));
    if (wanted != DnsType::kAny && code != wanted) return nullptr;
    if (is_raw) {
        record->set_name("type", code);
        data.read_into(*record, 'r', "data");
        return record;
    }
    const DnsType* type = std::ranges::find(kTypes, code, &DnsType::code);
    if (type == std::end(kTypes) || type->fields.empty()) return nullptr;
    record->set_name("type", Value::string(type->name));
    for (size_t at = 0; at < type->fields.size();) {
        const std::string_view field = type->fields.substr(at, type->fields.find(' ', at) - at);
        data.read_into(*record, field[0], field.substr(2));
        at += field.size() + 1;
    }
    return record;
}

}  // namespace

std::span<const DnsType> DnsType::all() { return kTypes; }

bool DnsRecords::add(std::string_view message, int type, bool is_raw) {
    try {
        Fields in(message, message);
        in.bytes(4);
        uint32_t questions = in.number(2);
        const std::pair<Array*, uint32_t> sections[] = {
            {answers.get(), in.number(2)}, {authorities.get(), in.number(2)}, {additional.get(), in.number(2)}};
        for (; questions > 0; --questions) {
            in.name();
            in.bytes(NS_QFIXEDSZ);
        }
        for (auto [list, count] : sections) {
            for (; count > 0; --count) {
                if (Arr record = read_record(message, in, list == answers.get() ? type : DnsType::kAny, is_raw))
                    list->append(std::move(record));
            }
        }
        return true;
    } catch (const Malformed&) {
        return false;
    }
}

}  // namespace tusk::ext
