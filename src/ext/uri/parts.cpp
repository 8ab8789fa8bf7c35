#include "ext/uri/parts.h"

#include <arpa/inet.h>
#include <fmt/core.h>
#include <uriparser/Uri.h>

#include "base/ascii.h"

namespace tusk::ext::uri {
namespace {

Part part_of(const UriTextRangeA& range) {
    return range.first ? Part(std::in_place, range.first, range.afterLast) : std::nullopt;
}

/// uriparser's form, which points into the text.
class Parsed {
public:
    Parsed() = default;
    explicit Parsed(std::string text) : text_(std::move(text)) {
        is_valid = uriParseSingleUriExA(&uri, text_.data(), text_.data() + text_.size(), nullptr) == URI_SUCCESS;
    }
    Parsed(const Parsed&) = delete;
    Parsed& operator=(const Parsed&) = delete;
    ~Parsed() { uriFreeUriMembersA(&uri); }

    Parts parts() const {
        Parts parts{part_of(uri.scheme), part_of(uri.userInfo), part_of(uri.hostText), part_of(uri.portText), "",
                    part_of(uri.query),  part_of(uri.fragment)};
        if (parts.host && (uri.hostData.ip6 || uri.hostData.ipFuture.first)) parts.host = '[' + *parts.host + ']';
        if (uri.absolutePath || (parts.host && uri.pathHead)) parts.path = "/";
        for (const UriPathSegmentA* segment = uri.pathHead; segment; segment = segment->next)
            parts.path.append(part_of(segment->text).value_or("")).append(segment->next ? "/" : "");
        return parts;
    }

    UriUriA uri{};
    bool is_valid = false;

private:
    std::string text_;
};

}  // namespace

std::optional<Parts> Parts::parse(std::string_view text) {
    const Parsed parsed{std::string(text)};
    return parsed.is_valid ? std::optional(parsed.parts()) : std::nullopt;
}

Parts Parts::resolve(const Parts& reference) const {
    const Parsed base(text());
    const Parsed relative(reference.text());
    Parsed result;
    uriAddBaseUriA(&result.uri, &relative.uri, &base.uri);
    return result.parts();
}

Parts Parts::normalized() const {
    Parsed parsed(text());
    uriNormalizeSyntaxA(&parsed.uri);
    Parts parts = parsed.parts();
    if (port && !port->empty()) parts.port->erase(0, std::min(port->find_first_not_of('0'), port->size() - 1));
    if (host && host->starts_with('[')) parts.host = ascii::lowercase(*host);
    return parse(parts.text()).value_or(parts);
}

std::string Parts::text() const {
    std::string text = scheme ? *scheme + ':' : "";
    if (host) {
        text += "//" + (user_info ? *user_info + '@' : "") + *host + (port ? ':' + *port : "");
    } else if (path.starts_with("//")) {
        text += "/.";
    } else if (!scheme && path.find(':') < path.find('/')) {
        text += "./";
    }
    return text + path + (query ? '?' + *query : "") + (fragment ? '#' + *fragment : "");
}

std::string Parts::shown() const {
    uint16_t groups[8];
    if (!host || !host->starts_with('[') || inet_pton(AF_INET6, host->substr(1, host->size() - 2).c_str(), groups) != 1)
        return text();
    std::string address;
    for (const uint16_t group : groups) address += fmt::format("{}{:04x}", address.empty() ? '[' : ':', ntohs(group));
    Parts expanded = *this;
    expanded.host = address + ']';
    return expanded.text();
}

}  // namespace tusk::ext::uri
