#include "cli/shell_input.h"

#include "syntax/tokenizer.h"

namespace tusk::cli {

using namespace syntax;

namespace {

/// What a token opens, or 0. Quotes and heredocs are ended by a token of their own.
char opened_by(TokenId id, std::string_view text) {
    if (id == T_CURLY_OPEN || id == T_DOLLAR_OPEN_CURLY_BRACES) return '{';
    if (id == T_START_HEREDOC) return '<';
    return id < kFirstNamedToken && std::string_view("({\"`").find(text.back()) != std::string_view::npos ? text.back()
                                                                                                          : '\0';
}

bool closes(char opener, TokenId id) {
    if (opener == '<') return id == T_END_HEREDOC;
    return id == character_token(opener == '(' ? ')' : opener == '{' ? '}' : opener);
}

}  // namespace

InputState state_of_input(const std::string& code) {
    std::string open;
    TokenId last = kEndOfFile;
    for (const Token& token : tokenize(code, {.starts_in_code = true})) {
        const std::string_view text = std::string_view(code).substr(token.begin, token.end - token.begin);
        const bool is_comment = token.id == T_COMMENT || token.id == T_DOC_COMMENT;
        if (is_comment && text.starts_with("/*") && text.find("*/", 2) == std::string_view::npos)
            return {.block = "/* "};
        if (token.id == T_ENCAPSED_AND_WHITESPACE && (open.empty() || open.back() == '(' || open.back() == '{'))
            return {.opener = '\''};
        if (!is_trivia(token.id) || token.id == T_OPEN_TAG) last = token.id;
        if (!open.empty() && closes(open.back(), token.id)) {
            open.pop_back();
        } else if (const char opener = opened_by(token.id, text)) {
            open += opener;
        }
    }
    if (last == T_CLOSE_TAG || last == T_INLINE_HTML) return {.block = "   "};
    if (!open.empty()) return open.back() == '<' ? InputState{.block = "<<<"} : InputState{.opener = open.back()};
    return {.is_complete = last == character_token(';') || last == character_token('}') || last == kEndOfFile};
}

}  // namespace tusk::cli
