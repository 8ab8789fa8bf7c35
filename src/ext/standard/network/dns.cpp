// Questions to the system's resolver.
#include <netdb.h>
#include <resolv.h>

#include "ext/standard/bytes.h"
#include "ext/standard/network/dns.stub.h"
#include "ext/standard/network/dns_message.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// Null on failure, with the cause in `h_errno`.
Str ask(const String& host, int type) {
    Str message = String::allocate(NS_MAXMSG);
    const int size = res_search(host.c_str(), ns_c_in, type, writable_bytes(*message), NS_MAXMSG);
    return size < 0 ? nullptr : String::make(message->view().substr(0, size));
}

std::vector<int> types_to_ask(int64_t type, bool is_raw) {
    if (is_raw) {
        if (type < 1 || type > UINT16_MAX)
            throw_argument_value_error(2, "must be between 1 and 65535 when argument #5 ($raw) is true");
        return {static_cast<int>(type)};
    }
    std::vector<int> codes;
    for (const DnsType& known : DnsType::all()) {
        if (!(type & known.flag) || (known.code == DnsType::kAny && !codes.empty())) continue;
        codes.push_back(known.code);
        type &= ~known.flag;
    }
    if (type != 0) throw_argument_value_error(2, "must be a DNS_* constant");
    return codes;
}

}  // namespace

static bool php_dns_check_record(String& host, String& type_name) {
    if (require_path(host).is_empty()) throw_argument_value_error(1, "must not be empty");
    for (const DnsType& type : DnsType::all()) {
        if (!ascii::equal_ignoring_case(type.name, type_name)) continue;
        const Str message = ask(host, type.code);
        DnsRecords records;
        return message && records.add(*message, DnsType::kAny, true) && !records.answers->is_empty();
    }
    throw_argument_value_error(2, "must be a valid DNS record type");
}

static Value php_dns_get_record(String& host, int64_t type, Reference* authorities, Reference* additional,
                                bool is_raw) {
    require_path(host);
    DnsRecords records;
    std::string_view failure;
    for (const int code : types_to_ask(type, is_raw)) {
        if (const Str message = ask(host, code)) {
            if (!records.add(*message, code, is_raw)) failure = "Unable to parse DNS data received";
        } else if (h_errno == NO_RECOVERY) {
            failure = "An unexpected server failure occurred.";
        } else if (h_errno != NO_DATA && h_errno != HOST_NOT_FOUND) {
            failure = h_errno == TRY_AGAIN ? "A temporary server error occurred." : "DNS Query failed";
        }
        if (!failure.empty()) break;
    }
    if (authorities) assign(*authorities, records.authorities);
    if (additional) assign(*additional, records.additional);
    if (failure.empty()) return records.answers;
    function_warning("{}", failure);
    return false;
}

static bool php_dns_get_mx(String& host, Reference& hosts, Reference* weights) {
    const Str message = ask(require_path(host), ns_t_mx);
    DnsRecords records;
    const bool is_answered = message && records.add(*message, ns_t_mx, false);
    const auto column = [&](std::string_view key) {
        Arr values = Array::make();
        for (const Value& record : records.answers->values()) values->append(*record.as_array().find_name(key));
        return values;
    };
    assign(hosts, column("target"));
    if (weights) assign(*weights, column("pri"));
    return is_answered && !records.answers->is_empty();
}

}  // namespace tusk::ext
