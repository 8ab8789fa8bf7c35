// get_meta_tags.
#include "ext/standard/meta_tags.stub.h"

#include "base/ascii.h"
#include "ext/standard/streams/stream.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/convert.h"

namespace tusk::ext {
namespace {

struct Token {
    /// A word, a quoted string, or else the character itself.
    static constexpr char kWord = 'w';
    static constexpr char kQuoted = '"';

    char kind;
    std::string_view text;
};

Token take_token(std::string_view& html) {
    const char first = html.front();
    size_t size = 1;
    Token token{first, {}};
    if (first == '"' || first == '\'') {
        // A bracket ends a string whose quote is never closed.
        size = std::min(html.find_first_of(first == '"' ? "\"<>" : "'<>", 1), html.size());
        token = {Token::kQuoted, html.substr(1, size - 1)};
        size += html.substr(size).starts_with(first);
    } else if (ascii::is_alnum(first)) {
        while (size < html.size() &&
               (ascii::is_alnum(html[size]) || std::string_view("-_.:").find(html[size]) != std::string_view::npos)) {
            ++size;
        }
        token = {Token::kWord, html.substr(0, size)};
    }
    html.remove_prefix(size);
    return token;
}

Value key_for(std::string_view name) {
    std::string key = ascii::lowercase(name);
    for (char& c : key) c = std::string_view(".\\+*?[^]$() ").find(c) == std::string_view::npos ? c : '_';
    return Value::string(key);
}

Arr read_meta_tags(std::string_view html) {
    Arr tags = Array::make();
    std::optional<std::string_view> name;
    std::optional<std::string_view> content;
    std::optional<std::string_view>* awaited = nullptr;
    bool in_tag = false;
    bool in_meta = false;
    for (char previous = 0; !html.empty();) {
        if (std::string_view("\n\r\t").find(html.front()) != std::string_view::npos) {
            html.remove_prefix(1);
            continue;
        }
        const Token token = take_token(html);
        const auto is = [&](std::string_view word) { return ascii::equal_ignoring_case(token.text, word); };
        if ((token.kind == Token::kWord || token.kind == Token::kQuoted) && previous == '=' && awaited) {
            *std::exchange(awaited, nullptr) = token.text;
        } else if (token.kind == Token::kWord) {
            if (previous == '/' && in_tag && is("head")) break;
            if (previous == '<') in_meta = is("meta");
            if (in_meta && is("name")) awaited = &name;
            if (in_meta && is("content")) awaited = &content;
        } else if (token.kind == '>' || (token.kind == '<' && awaited)) {
            if (token.kind == '>' && name) tags->set(require_key(key_for(*name)), Value::string(content.value_or("")));
            name = content = std::nullopt;
            awaited = nullptr;
            in_tag = in_meta = false;
        }
        in_tag |= token.kind == '<';
        previous = token.kind;
    }
    return tags;
}

}  // namespace

static Value php_get_meta_tags(String& path, bool uses_include_path) {
    const Ref<Stream> stream = open_stream(require_path(path), "rb", nullptr, uses_include_path);
    const Str html = stream ? stream->read_all() : nullptr;
    return html ? Value(read_meta_tags(*html)) : Value(false);
}

}  // namespace tusk::ext
