#include "syntax/token_stream.h"

#include <algorithm>

#include "base/ascii.h"

namespace tusk::syntax {
namespace {

std::string quoted(std::string_view text) { return '"' + std::string(text) + '"'; }

std::string describe_expected(TokenId id) {
    if (id == kEndOfFile) return "end of file";
    if (id == character_token('"')) return "'\"'";
    if (id == T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG) return "token \"&\"";
    if (id < kFirstNamedToken) return quoted(std::string(1, static_cast<char>(id)));
    return has_fixed_spelling(id) ? quoted(token_spelling(id)) : std::string(token_spelling(id));
}

std::string describe_unexpected(TokenId id, std::string_view text) {
    if (id == kEndOfFile || id == T_AMPERSAND_NOT_FOLLOWED_BY_VAR_OR_VARARG) return describe_expected(id);
    if (id == character_token('"')) return "double-quote mark";
    if (id == T_BAD_CHARACTER) {
        constexpr std::string_view kHex = "0123456789ABCDEF";
        const auto byte = static_cast<uint8_t>(text[0]);
        return std::string("character 0x") + kHex[byte / 16] + kHex[byte % 16];
    }
    if (has_fixed_spelling(id)) return "token " + describe_expected(id);

    std::string what(token_spelling(id));
    if (id == T_CONSTANT_ENCAPSED_STRING && text[0] == '"') what = "double-quoted string";
    if (id == T_CONSTANT_ENCAPSED_STRING && text[0] == '\'') what = "single-quoted string";
    text = text.substr(0, text.find('\n'));
    if (text.starts_with('"') || text.starts_with('\'')) text.remove_prefix(1);
    if (text.ends_with('"') || text.ends_with('\'')) text.remove_suffix(1);
    constexpr size_t kShown = 30;
    const bool is_long = text.size() > kShown + 3;
    if (is_long) text = text.substr(0, kShown);
    return what + " \"" + std::string(text.substr(0, text.find('\0'))) + (is_long ? "...\"" : "\"");
}

/// PHP lists operators first, then named tokens, then the other punctuation.
size_t listing_rank(TokenId id) {
    constexpr std::string_view kOperators = "=?:|^<>.+-*/%!~@";
    constexpr std::string_view kPunctuation = ",]();{}[`\"$";
    if (id == kEndOfFile) return 0;
    if (id >= kFirstNamedToken) return id;
    const size_t position = kOperators.find(static_cast<char>(id));
    return 1 + (position != kOperators.npos ? position : kLastNamedToken + kPunctuation.find(static_cast<char>(id)));
}

}  // namespace

const Token& TokenStream::next() {
    for (;;) {
        const bool in_string_offset = lexer_.in_string_offset();
        current_ = lexer_.next();
        if (in_string_offset && current_.id != kEndOfFile) return current_;
        switch (static_cast<int>(current_.id)) {
            case T_DOC_COMMENT: doc_comment_ = current_text(); [[fallthrough]];
            case T_COMMENT: check_comment(); continue;
            case T_OPEN_TAG: continue;
            case T_OPEN_TAG_WITH_ECHO: current_.id = T_ECHO; break;
            case T_CLOSE_TAG: current_.id = character_token(';'); break;
            case '(': open_bracket('('); break;
            case '[':
            case T_ATTRIBUTE: open_bracket('['); break;
            case '{':
            case T_CURLY_OPEN:
            case T_DOLLAR_OPEN_CURLY_BRACES: open_bracket('{'); break;
            case ')': close_bracket('(', ')'); break;
            case ']': close_bracket('[', ']'); break;
            case '}':
                doc_comment_ = {};
                close_bracket('{', '}');
                break;
            case T_INT_CAST:
            case T_DOUBLE_CAST:
            case T_STRING_CAST:
            case T_BOOL_CAST: check_cast(); break;
            case kEndOfFile:
                if (!brackets_.empty()) fail(unclosed_bracket());
                break;
            default: break;
        }
        return current_;
    }
}

void TokenStream::close_bracket(char opener, char closer) {
    if (brackets_.empty()) fail(std::string("Unmatched '") + closer + "'");
    if (brackets_.back().opener != opener) fail(unclosed_bracket() + " does not match '" + closer + "'");
    brackets_.pop_back();
}

std::string TokenStream::unclosed_bracket() const {
    const auto [opener, opened_on] = brackets_.back();
    const std::string message = std::string("Unclosed '") + opener + "'";
    return opened_on == line() ? message : message + " on line " + std::to_string(opened_on);
}

void TokenStream::check_comment() const {
    const std::string_view comment = current_text();
    if (comment.starts_with("/*") && !comment.substr(2).ends_with("*/")) {
        throw Diagnostic{Severity::ParseError, "Unterminated comment starting line " + std::to_string(current_.line),
                         current_.line};
    }
}

void TokenStream::check_cast() {
    std::string written = ascii::lowercase(current_text());
    std::erase_if(written, ascii::is_space);
    const std::string_view canonical = token_spelling(current_.id);
    if (written == canonical) return;
    if (written == "(real)") fail("The (real) cast has been removed, use (float) instead");
    warn("Non-canonical cast " + written + " is deprecated, use the " + std::string(canonical) + " cast instead",
         Severity::Deprecated);
}

void TokenStream::fail(std::string message, Severity severity) const {
    throw Diagnostic{severity, std::move(message), line()};
}

void TokenStream::fail_unexpected(std::span<TokenId> expected) const {
    std::sort(expected.begin(), expected.end(), [](TokenId a, TokenId b) { return listing_rank(a) < listing_rank(b); });
    std::string message = "syntax error, unexpected " + describe_unexpected(current_.id, current_text());
    for (size_t i = 0; i < expected.size(); ++i) {
        message += (i == 0 ? ", expecting " : " or ") + describe_expected(expected[i]);
    }
    fail(std::move(message));
}

}  // namespace tusk::syntax
