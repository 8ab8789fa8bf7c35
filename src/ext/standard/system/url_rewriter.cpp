#include "ext/standard/system/url_rewriter.h"

#include "ext/standard/bytes.h"
#include "ext/standard/system/output_buffers.h"
#include "ext/standard/system/url_rewriter.stub.h"
#include "ext/standard/url.h"
#include "ext/standard/web/superglobals.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

constexpr ByteSet kSpaces(" \t\r\n\f");
constexpr ByteSet kAfterName(" \t\r\n\f=/>");
constexpr ByteSet kAfterValue(" \t\r\n\f>");

/// In a list between commas, what follows the "=" of the item with this name.
std::optional<std::string_view> find_item(std::string_view list, std::string_view name) {
    for (size_t at = 0; (at = list.find_first_not_of(", ", at)) != kNotFound;) {
        const std::string_view item = list.substr(at, list.find_first_of(", ", at) - at);
        if (ascii::equal_ignoring_case(item.substr(0, item.find('=')), name))
            return item.substr(std::min(name.size() + 1, item.size()));
        at += item.size();
    }
    return {};
}

Str escape_markup(const String& text) {
    return rewrite_bytes(
        text, [](auto c) { return (c == '&') | (c == '<') | (c == '>') | (c == '"') | (c == '\''); },
        [&](StringBuilder& out, size_t at) {
            constexpr std::string_view kEntities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#039;"};
            out.append(kEntities[std::string_view("&<>\"'").find(text[at])]);
            return at + 1;
        });
}

/// The position of the ">" that ends the tag at the start of `text`.
size_t find_tag_end(std::string_view text) {
    for (size_t at = 0; (at = text.find_first_of("=>", at)) != kNotFound;) {
        if (text[at] == '>') return at;
        at += 1 + kSpaces.span(text.substr(at + 1));
        if (at < text.size() && (text[at] == '"' || text[at] == '\'')) at = text.find(text[at], at + 1);
    }
    return kNotFound;
}

/// The value of an attribute, as a part of the complete tag.
std::optional<std::string_view> find_attribute(std::string_view tag, std::string_view wanted) {
    const auto take = [&](size_t size) {
        return std::exchange(tag, tag.substr(std::min(size, tag.size()))).substr(0, size);
    };
    while (!tag.empty()) {
        const std::string_view name = take(std::max<size_t>(kAfterName.span(tag, false), 1));
        take(kSpaces.span(tag));
        if (!tag.starts_with('=')) continue;
        take(1 + kSpaces.span(tag.substr(1)));
        const std::string_view quote = take(tag.starts_with('"') || tag.starts_with('\''));
        const std::string_view value = take(quote.empty() ? kAfterValue.span(tag, false) : tag.find(quote));
        take(quote.size());
        if (ascii::equal_ignoring_case(name, wanted)) return value;
    }
    return {};
}

bool is_requested_host(std::string_view host) {
    const Str header = web::find_in_superglobal("_SERVER", "HTTP_HOST");
    const std::string_view requested = header ? header->view() : "";
    return ascii::equal_ignoring_case(requested.substr(0, requested.find(':')), host);
}

struct OutputRewriter : ExtensionState {
    UrlRewriter rewriter{"url_rewriter.tags", "url_rewriter.hosts"};
};

}  // namespace

void UrlRewriter::add(const String& name, const String& value) {
    if (!std::exchange(is_started_, true))
        start_native_output_buffer(
            "URL-Rewriter", [this](std::string_view text, bool is_last) { return rewrite_output(text, is_last); });
    variables_.push_back(
        {fmt::format("{}={}", *url_encode(name, UrlStyle::Rfc3986), *url_encode(value, UrlStyle::Rfc3986)),
         fmt::format(R"(<input type="hidden" name="{}" value="{}" />)", *escape_markup(name), *escape_markup(value))});
}

bool UrlRewriter::leads_here(std::string_view text) const {
    const std::optional<Url> url = Url::parse(text);
    if (!url) return false;
    const std::string scheme = ascii::lowercase(url->scheme.value_or("http"));
    if (scheme != "http" && scheme != "https") return false;
    const std::string_view hosts = ini().get_string(hosts_setting_);
    return !url->host || (hosts.empty() ? is_requested_host(*url->host) : find_item(hosts, *url->host).has_value());
}

std::string UrlRewriter::rewrite_url(std::string_view url) const {
    if (variables_.empty() || url.starts_with('#') || !leads_here(url)) return std::string(url);
    const Url parts = *Url::parse(url);
    const size_t fragment = std::min(url.find('#'), url.size());
    std::string result(url.substr(0, fragment));
    if (parts.host && !parts.path && !parts.query && !parts.fragment) result += '/';
    if (!parts.query) result += '?';
    for (const Variable& variable : variables_) {
        if (!result.ends_with('?')) result += ini().get_string("arg_separator.output");
        result += variable.query;
    }
    return result.append(url.substr(fragment));
}

void UrlRewriter::rewrite_tag(std::string_view tag, std::string& out) const {
    const std::string_view name = tag.substr(1, kAfterName.span(tag.substr(1), false));
    const std::optional<std::string_view> attribute = find_item(ini().get_string(tags_setting_), name);
    if (const auto url = attribute && !attribute->empty() ? find_attribute(tag, *attribute) : std::nullopt) {
        out.append(tag.begin(), url->begin()).append(rewrite_url(*url)).append(url->end(), tag.end());
    } else {
        out += tag;
    }
    if (!attribute || !ascii::equal_ignoring_case(name, "form") ||
        !leads_here(find_attribute(tag, "action").value_or("")))
        return;
    for (const Variable& variable : variables_) out += variable.field;
}

Str UrlRewriter::rewrite_output(std::string_view text, bool is_last) {
    const std::string whole = std::exchange(unfinished_, {}).append(text);
    std::string out;
    std::string_view rest = whole;
    for (size_t start = 0; !variables_.empty() && (start = rest.find('<')) != kNotFound;) {
        out += rest.substr(0, start);
        rest.remove_prefix(start);
        const size_t end = rest.size() > 1 && !ascii::is_alpha(rest[1]) ? 0 : find_tag_end(rest);
        if (end == kNotFound) {
            if (!is_last) unfinished_ = std::exchange(rest, {});
            break;
        }
        end == 0 ? void(out += '<') : rewrite_tag(rest.substr(0, end + 1), out);
        rest.remove_prefix(end + 1);
    }
    if (is_last) is_started_ = false;
    return String::make(out.append(rest));
}

static bool php_output_add_rewrite_var(String& name, String& value) {
    state<OutputRewriter>().rewriter.add(name, value);
    return true;
}

static bool php_output_reset_rewrite_vars() {
    state<OutputRewriter>().rewriter.reset();
    return true;
}

}  // namespace tusk::ext
