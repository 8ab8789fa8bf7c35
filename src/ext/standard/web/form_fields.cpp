#include "ext/standard/web/form_fields.h"

#include <algorithm>
#include <charconv>

#include "base/ascii.h"

namespace tusk::ext::web {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

/// These prefixes promise where a cookie came from, so a name must not gain one by being rewritten.
bool gains_cookie_prefix(std::string_view name, const VariablePath& path) {
    for (const std::string_view prefix : {"__Host-", "__Secure-"}) {
        const auto has_prefix = [&](std::string_view key) { return key.starts_with(prefix); };
        if (!has_prefix(name) && (has_prefix(path.variable) || std::ranges::any_of(path.keys, has_prefix))) return true;
    }
    return false;
}

}  // namespace

void percent_decode(std::string_view text, bool plus_is_space, std::string& decoded) {
    decoded.resize(text.size());
    char* out = decoded.data();
    for (const char *at = text.data(), *end = at + text.size(); at != end; ++at) {
        uint8_t byte = 0;
        if (*at == '%' && end - at > 2 && std::from_chars(at + 1, at + 3, byte, 16).ptr == at + 3) {
            *out++ = static_cast<char>(byte);
            at += 2;
        } else {
            *out++ = *at == '+' && plus_is_space ? ' ' : *at;
        }
    }
    decoded.resize(static_cast<size_t>(out - decoded.data()));
}

bool FieldReader::next() {
    while (!rest_.empty()) {
        std::string_view field =
            rest_.substr(0, separators_.size() == 1 ? rest_.find(separators_[0]) : rest_.find_first_of(separators_));
        rest_.remove_prefix(std::min(field.size() + 1, rest_.size()));
        const bool is_cookie = syntax_ == Syntax::Cookies;
        while (is_cookie && !field.empty() && ascii::is_space(field.front())) field.remove_prefix(1);
        if (field.empty() || (is_cookie && field.front() == '=')) continue;

        const size_t equals = field.find('=');
        if (is_cookie) {
            name = field.substr(0, equals);
        } else {
            percent_decode(field.substr(0, equals), true, name);
        }
        percent_decode(equals == kNowhere ? "" : field.substr(equals + 1), !is_cookie, value);
        return true;
    }
    return false;
}

std::optional<VariablePath> VariablePath::of(std::string_view name) {
    name = name.substr(0, name.find('\0'));
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    size_t at = name.find('[');
    if (at == 0 || name.empty()) return std::nullopt;
    if (name.find(']', at) == kNowhere) at = kNowhere;

    VariablePath path{std::string(name.substr(0, at)), {}};
    std::ranges::replace_if(path.variable, [](char c) { return c == ' ' || c == '.' || c == '['; }, '_');
    while (at < name.size() && name[at] == '[') {
        const size_t end = name.find(']', at);
        if (end == kNowhere) break;
        const std::string_view key = name.substr(at + 1, end - at - 1);
        path.keys.push_back(key.size() == 1 && ascii::is_space(key[0]) ? "" : key);
        at = end + 1;
    }
    if (gains_cookie_prefix(name, path)) return std::nullopt;
    return path;
}

}  // namespace tusk::ext::web
