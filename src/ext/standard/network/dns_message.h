// Reading the answer of a name server (RFC 1035).
#pragma once

#include <optional>

#include "runtime/array.h"

namespace tusk::ext {

struct DnsType {
    static constexpr int kAny = 255;

    /// In the order in which PHP asks for them.
    static std::span<const DnsType> all();

    std::string_view name;
    int code;
    /// PHP's DNS_* constant.
    int64_t flag;
    /// The fields of its data, between spaces. Each is a letter for its form, and its key.
    std::string_view fields;
};

/// Lists of records, as `dns_get_record` gives them.
struct DnsRecords {
    /// Adds the records of a message, of its answers only those of `type`. False if it is malformed.
    bool add(std::string_view message, int type, bool is_raw);

    Arr answers = Array::make();
    Arr authorities = Array::make();
    Arr additional = Array::make();
};

}  // namespace tusk::ext
