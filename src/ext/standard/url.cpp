#include "ext/standard/url.h"

#include <algorithm>
#include <cstdlib>

#include "ext/standard/bytes.h"
#include "ext/standard/url.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {

static constexpr auto is_reserved = [](auto c) {
    return (((c | 32) < 'a') | ((c | 32) > 'z')) & ((c < '-') | (c > '9') | (c == '/')) & (c != '_');
};

namespace {

/// What a byte becomes. Copying all of it, whatever its size, needs no branch.
struct Escape {
    char text[3];
    uint8_t size;
};

constexpr std::array<Escape, 256> escapes_for(UrlStyle style) {
    std::array<Escape, 256> escapes{};
    for (size_t byte = 0; byte < escapes.size(); ++byte) {
        escapes[byte] = is_reserved(static_cast<signed char>(byte))
                            ? Escape{{'%', kUpperHexDigits[byte >> 4], kUpperHexDigits[byte & 15]}, 3}
                            : Escape{{static_cast<char>(byte)}, 1};
    }
    escapes[style == UrlStyle::Form ? ' ' : '~'] = {{style == UrlStyle::Form ? '+' : '~'}, 1};
    return escapes;
}

}  // namespace

Str url_encode(const String& text, UrlStyle style) {
    static constexpr std::array kEscapes{escapes_for(UrlStyle::Form), escapes_for(UrlStyle::Rfc3986)};
    if (scan_until(text, 0, is_reserved) == text.size()) return text;
    const auto& escapes = kEscapes[static_cast<size_t>(style)];
    constexpr size_t kRun = 8192;
    StringBuilder out;
    for (size_t at = 0; at < text.size(); at += kRun) {
        const std::string_view run = text.view().substr(at, kRun);
        char* const first = out.reserve(run.size() * 3 + 1);
        char* next = first;
        const auto write = [&](std::same_as<Escape> auto... each) {
            ((std::memcpy(next, &each, sizeof each), next += each.size), ...);
        };
        const uint8_t* in = unsigned_bytes(run);
        const uint8_t* const end = in + run.size();
        // Looking several up before any is written keeps the lookups from waiting for the writes.
        for (; end - in >= 4; in += 4) write(escapes[in[0]], escapes[in[1]], escapes[in[2]], escapes[in[3]]);
        for (; in != end; ++in) write(escapes[*in]);
        out.commit(next - first);
    }
    return out.finish();
}

Str url_decode(const String& encoded, UrlStyle style) {
    const bool has_spaces = style == UrlStyle::Form && find_bytes(encoded, "+") != kNotFound;
    const Str text = has_spaces ? replace_byte(encoded, '+', ' ') : Str(encoded);
    return rewrite_bytes(
        *text, [](auto c) { return c == '%'; },
        [&](StringBuilder& out, size_t at) {
            const std::optional<char> byte = hex_pair_at(*text, at + 1);
            out.append(byte.value_or('%'));
            return at + (byte ? 3 : 1);
        });
}

static constexpr size_t kLongestPort = 5;

static bool read_port(Url& url, std::string_view digits) {
    if (digits.size() > kLongestPort) return false;
    const std::string text(digits);
    char* end = nullptr;
    const long port = std::strtol(text.c_str(), &end, 10);
    url.port = static_cast<uint16_t>(port);
    return end != text.c_str() && port >= 0 && port <= UINT16_MAX;
}

static Url with_path(Url url, std::string_view rest) {
    const bool was_empty = rest.empty();
    for (const auto& [mark, part] : {std::pair{'#', &url.fragment}, std::pair{'?', &url.query}}) {
        const size_t at = rest.find(mark);
        if (at != kNotFound) *part = rest.substr(at + 1);
        rest = rest.substr(0, at);
    }
    if (!rest.empty() || was_empty) url.path = rest;
    return url;
}

static std::optional<Url> with_authority(Url url, std::string_view rest) {
    std::string_view host = rest.substr(0, rest.find_first_of("/?#"));
    rest.remove_prefix(host.size());
    if (const size_t at = host.rfind('@'); at != kNotFound) {
        const size_t colon = host.substr(0, at).find(':');
        url.user = host.substr(0, std::min(colon, at));
        if (colon != kNotFound) url.password = host.substr(colon + 1, at - colon - 1);
        host.remove_prefix(at + 1);
    }
    const size_t colon = host.starts_with('[') && host.ends_with(']') ? kNotFound : host.rfind(':');
    if (colon != kNotFound && !url.port && colon + 1 < host.size() && !read_port(url, host.substr(colon + 1)))
        return {};
    url.host = host.substr(0, colon);
    if (url.host->empty()) return {};
    return rest.empty() ? url : with_path(url, rest);
}

/// For a URL whose first colon, if it has one, does not end a scheme.
static std::optional<Url> without_scheme(std::string_view text, size_t colon) {
    Url url;
    if (colon != kNotFound) {
        const std::string_view after = text.substr(colon + 1);
        const std::string_view digits = after.substr(0, after.find('/'));
        if (after.empty()) return {};
        if (!digits.empty() && digits.size() <= kLongestPort &&
            std::all_of(digits.begin(), digits.end(), ascii::is_digit)) {
            if (!read_port(url, digits)) return {};
            if (!text.starts_with("//")) return with_authority(url, text);
        }
    }
    return text.starts_with("//") ? with_authority(url, text.substr(2)) : with_path(url, text);
}

std::optional<Url> Url::parse(std::string_view text) {
    const size_t colon = text.find(':');
    if (colon == kNotFound || colon == 0) return without_scheme(text, colon);
    Url url;
    url.scheme = text.substr(0, colon);
    const std::string_view rest = text.substr(colon + 1);
    const auto in_scheme = [](char c) { return ascii::is_alnum(c) || c == '+' || c == '.' || c == '-'; };
    if (!std::all_of(url.scheme->begin(), url.scheme->end(), in_scheme)) {
        return without_scheme(text, !rest.empty() && colon < text.find_first_of("?#") ? colon : kNotFound);
    }
    if (rest.empty()) return url;
    if (rest[0] != '/') {
        const std::string_view digits = rest.substr(0, rest.find('/'));
        const bool is_port =
            digits.size() <= kLongestPort && std::all_of(digits.begin(), digits.end(), ascii::is_digit);
        return is_port ? without_scheme(text, colon) : with_path(url, rest);
    }
    if (!rest.starts_with("//")) return with_path(url, rest);
    if (rest.starts_with("///") && ascii::equal_ignoring_case(*url.scheme, "file")) {
        const bool has_drive_letter = rest.size() > 4 && rest[4] == ':';
        return with_path(url, rest.substr(has_drive_letter ? 3 : 2));
    }
    return with_authority(url, rest.substr(2));
}

static Value printable(Url::Part part) {
    if (!part) return nullptr;
    return rewrite_bytes(
        *String::make(*part), [](auto c) { return ((c >= 0) & (c < ' ')) | (c == 127); },
        [](StringBuilder& out, size_t at) {
            out.append('_');
            return at + 1;
        });
}

static Value php_parse_url(String& text, int64_t component) {
    static constexpr std::string_view kNames[] = {"scheme", "host", "port",  "user",
                                                  "pass",   "path", "query", "fragment"};
    constexpr int64_t kPort = 2;
    const std::optional<Url> url = Url::parse(text);
    if (!url) return false;
    if (component >= std::ssize(kNames)) {
        throw_argument_value_error(2, "must be a valid URL component identifier, {} given", component);
    }
    const Url::Part parts[] = {url->scheme,   url->host, {},         url->user,
                               url->password, url->path, url->query, url->fragment};
    const auto part = [&](int64_t index) {
        return index == kPort && url->port ? Value(*url->port) : printable(parts[index]);
    };
    if (component >= 0) return part(component);
    Arr result = Array::make();
    for (int64_t index = 0; index < std::ssize(kNames); ++index) {
        if (Value value = part(index); !value.is_null()) result->set_name(kNames[index], std::move(value));
    }
    return result;
}

static Str php_urlencode(String& string) { return url_encode(string, UrlStyle::Form); }
static Str php_urldecode(String& string) { return url_decode(string, UrlStyle::Form); }
static Str php_rawurlencode(String& string) { return url_encode(string, UrlStyle::Rfc3986); }
static Str php_rawurldecode(String& string) { return url_decode(string, UrlStyle::Rfc3986); }

}  // namespace tusk::ext
