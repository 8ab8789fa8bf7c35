// A URI reference of RFC 3986, as its parts. uriparser checks, resolves and normalizes them.
#pragma once

#include <optional>
#include <string>

namespace tusk::ext::uri {

using Part = std::optional<std::string>;

struct Parts {
    /// Nothing if it is malformed.
    static std::optional<Parts> parse(std::string_view text);
    /// This must have a scheme, and both must be well formed.
    Parts resolve(const Parts& reference) const;
    Parts normalized() const;

    /// Guards a path that would be taken for a scheme or a host.
    std::string text() const;
    /// The same with an IPv6 address in full, as PHP shows it.
    std::string shown() const;

    bool operator==(const Parts&) const = default;

    Part scheme;
    Part user_info;
    Part host;
    Part port;
    std::string path;
    Part query;
    Part fragment;
};

}  // namespace tusk::ext::uri
