// Validating domain names, URLs, and mail, IP and MAC addresses.
#include <arpa/inet.h>

#include <algorithm>

#include "ext/filter/filters.h"
#include "ext/standard/bytes.h"
#include "ext/standard/url.h"
#include "runtime/errors.h"

namespace tusk::ext::filter {
namespace {

using Address = std::array<uint8_t, 16>;

std::optional<Address> parse_ip(int family, std::string_view text) {
    Address address{};
    if (text.size() >= INET6_ADDRSTRLEN || text.find('\0') != kNotFound) return std::nullopt;
    return inet_pton(family, std::string(text).c_str(), address.data()) == 1 ? std::optional(address) : std::nullopt;
}

/// A block of RFC 6890. None is global; `refused_by` is the flag that refuses it besides FILTER_FLAG_GLOBAL_RANGE.
struct Block {
    int family;
    std::array<uint8_t, 16> start;
    int bits;
    int refused_by;

    bool contains(const Address& address) const {
        const auto whole = static_cast<size_t>(bits / 8);
        return std::memcmp(address.data(), start.data(), whole) == 0 &&
               (bits % 8 == 0 || (address[whole] ^ start[whole]) >> (8 - bits % 8) == 0);
    }
};

constexpr Block kSpecialBlocks[] = {
    {AF_INET, {0}, 8, kNoReservedRange},
    {AF_INET, {10}, 8, kNoPrivateRange},
    {AF_INET, {100, 64}, 10, 0},
    {AF_INET, {127}, 8, kNoReservedRange},
    {AF_INET, {169, 254}, 16, kNoReservedRange},
    {AF_INET, {172, 16}, 12, kNoPrivateRange},
    {AF_INET, {192, 0, 0}, 24, 0},
    {AF_INET, {192, 0, 2}, 24, 0},
    {AF_INET, {192, 168}, 16, kNoPrivateRange},
    {AF_INET, {198, 18}, 15, 0},
    {AF_INET, {198, 51, 100}, 24, 0},
    {AF_INET, {203, 0, 113}, 24, 0},
    {AF_INET, {240}, 4, kNoReservedRange},
    {AF_INET6, {0}, 127, kNoReservedRange},
    {AF_INET6, {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff}, 96, kNoReservedRange},
    {AF_INET6, {0x01, 0x00}, 64, 0},
    {AF_INET6, {0x20, 0x01}, 23, 0},
    {AF_INET6, {0x20, 0x01, 0x0d, 0xb8}, 32, 0},
    {AF_INET6, {0x20, 0x02}, 16, 0},
    {AF_INET6, {0xfc}, 7, kNoPrivateRange},
    {AF_INET6, {0xfe, 0x80}, 10, kNoReservedRange},
};

bool is_host_label(std::string_view label) {
    return label.front() != '-' && label.back() != '-' &&
           std::ranges::all_of(label, [](char c) { return c == '-' || ascii::is_alnum(c); });
}

bool is_domain(std::string_view name, bool as_hostname) {
    if (name.empty()) return !as_hostname;
    if (name.ends_with('.')) name.remove_suffix(1);
    if (name.size() > 253) return false;
    for (size_t start = 0, end = 0; start <= name.size(); start = end + 1) {
        end = std::min(name.find('.', start), name.size());
        const std::string_view label = name.substr(start, end - start);
        if (label.empty() || label.size() > 63 || (as_hostname && !is_host_label(label))) return false;
    }
    return true;
}

/// What is between "[" and "]", if the text is so enclosed.
std::optional<std::string_view> bracketed(std::string_view text) {
    if (!text.starts_with('[') || !text.ends_with(']')) return std::nullopt;
    return text.substr(1, text.size() - 2);
}

bool is_web_host(std::string_view host) {
    const std::optional<std::string_view> literal = bracketed(host);
    return literal ? parse_ip(AF_INET6, *literal).has_value() : is_domain(host, true);
}

bool is_user_info(std::string_view text) {
    for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '%' && hex_pair_at(text, i + 1) && ascii::is_digit(text[i + 1])) continue;
        if (!ascii::is_alnum(text[i]) && std::string_view("-._~!$&'()*+,;=:").find(text[i]) == kNotFound) return false;
    }
    return true;
}

bool is_mail_domain(std::string_view domain) {
    if (const std::optional<std::string_view> literal = bracketed(domain)) {
        if (!ascii::equal_ignoring_case(literal->substr(0, 5), "ipv6:")) return parse_ip(AF_INET, *literal).has_value();
        return parse_ip(AF_INET6, literal->substr(5)).has_value();
    }
    const size_t dot = domain.rfind('.');
    return dot != kNotFound && dot + 1 < domain.size() && ascii::is_alpha(domain[dot + 1]) && is_domain(domain, true);
}

/// Words joined by full stops, each an atom or a quoted string, as in RFC 5321.
bool is_mailbox(const String& name, bool allows_unicode) {
    const std::string_view letters = allows_unicode ? R"(\pL\pN)" : "";
    const std::string word =
        fmt::format(R"((?:[a-zA-Z0-9_!#-'*+\-\/=?^`{{-~{0}]+|"(?:[\1-\10\13\14\16-\37!#-\[\]-\177{0}])"
                    R"(|\\[\0-\177])*"))",
                    letters);
    const std::string_view width = allows_unicode ? R"((?!.{65}))" : R"re((?!(?:"?(?:\\.|[^\\"])"?){65}))re";
    return matches(*String::make(fmt::format(R"(/^{0}{1}(?:\.{1})*$/Ds{2})", width, word, allows_unicode ? "u" : "")),
                   name);
}

Result accept_if(bool is_valid, const String& text) { return is_valid ? Result(text) : std::nullopt; }

}  // namespace

Result validate_domain(String& text, const Settings& settings) {
    return accept_if(is_domain(text, settings.has(kHostname)), text);
}

Result validate_url(String& text, const Settings& settings) {
    if (sanitize_url(text, settings)->as_string().size() != text.size()) return std::nullopt;
    const std::optional<Url> url = Url::parse(text);
    if (!url || !url->scheme) return std::nullopt;
    const std::string_view scheme = *url->scheme;
    const bool is_web = ascii::equal_ignoring_case(scheme, "http") || ascii::equal_ignoring_case(scheme, "https");
    const bool has_good_host =
        url->host ? !is_web || is_web_host(*url->host) : scheme == "mailto" || scheme == "news" || scheme == "file";
    return accept_if(has_good_host && is_user_info(url->user.value_or("")) &&
                         is_user_info(url->password.value_or("")) && (url->path || !settings.has(kPathRequired)) &&
                         (url->query || !settings.has(kQueryRequired)),
                     text);
}

Result validate_email(String& text, const Settings& settings) {
    const size_t at = text.view().rfind('@');
    if (at == kNotFound || text.size() > 320) return std::nullopt;
    const auto counts = [](char c) { return c != '"' && c != '\\' && (c & 0xc0) != 0x80; };
    return accept_if(std::ranges::count_if(text.view(), counts) < 255 && is_mail_domain(text.view().substr(at + 1)) &&
                         is_mailbox(*String::make(text.view().substr(0, at)), settings.has(kEmailUnicode)),
                     text);
}

Result validate_ip(String& text, const Settings& settings) {
    const int family = text.view().find(':') == kNotFound ? AF_INET : AF_INET6;
    if (settings.has(kIpv4) != settings.has(kIpv6) && settings.has(kIpv4) != (family == AF_INET)) return std::nullopt;
    const std::optional<Address> address = parse_ip(family, text);
    const auto refuses = [&](const Block& block) {
        return (settings.flags & (block.refused_by | kGlobalRange)) && block.family == family &&
               block.contains(*address);
    };
    return accept_if(address && std::ranges::none_of(kSpecialBlocks, refuses), text);
}

Result validate_mac(String& text, const Settings& settings) {
    const String* wanted = settings.string_option("separator");
    if (wanted && wanted->size() != 1)
        throw_value_error(R"({}(): "separator" option must be one character long)", running_function_name());
    if (text.size() != 14 && text.size() != 17) return std::nullopt;
    const size_t group = text.size() == 14 ? 4 : 2;
    const char separator = group == 4 ? '.' : (text[2] == '-' ? '-' : ':');
    for (size_t i = 0; i < text.size(); ++i) {
        if (i % (group + 1) == group ? text[i] != separator : !is_hex_digit(text[i])) return std::nullopt;
    }
    return accept_if(!wanted || (*wanted)[0] == separator, text);
}

}  // namespace tusk::ext::filter
