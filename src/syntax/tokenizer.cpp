#include "syntax/tokenizer.h"

#include <algorithm>
#include <string>

#include "syntax/lexer.h"

namespace tusk::syntax {

std::vector<Token> tokenize(std::string_view source, const SourceOptions& options,
                            std::span<const uint32_t> keyword_names) {
    const std::string terminated(source);
    Lexer lexer(terminated, options, Lexer::Whitespace::Keep);
    std::vector<Token> tokens;
    int until_halt = 0;
    for (Token token = lexer.next(); token.id != kEndOfFile; token = lexer.next()) {
        tokens.push_back(token);
        if (until_halt == 0) {
            if (token.id == T_HALT_COMPILER) until_halt = 3;
        } else if (!is_trivia(token.id) && --until_halt == 0) {
            const auto size = static_cast<uint32_t>(source.size());
            if (token.end < size) tokens.push_back({T_INLINE_HTML, lexer.line(), token.end, size});
            break;
        }
    }
    for (const uint32_t offset : keyword_names) {
        const auto found =
            std::partition_point(tokens.begin(), tokens.end(), [&](const Token& token) { return token.end <= offset; });
        if (found != tokens.end()) found->id = T_STRING;
    }
    return tokens;
}

}  // namespace tusk::syntax
