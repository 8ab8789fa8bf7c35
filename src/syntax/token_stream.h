#pragma once

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "syntax/lexer.h"

namespace tusk::syntax {

/// The tokens that the grammar sees: no trivia, brackets matched, and tags turned into `;` and `echo`.
/// Errors are thrown as a Diagnostic.
class TokenStream {
public:
    /// `source` is as Lexer requires.
    TokenStream(std::string_view source, const SourceOptions& options, std::vector<Diagnostic>& warnings)
        : source_(source), lexer_(source, options, Lexer::Whitespace::Skip), warnings_(warnings) {}

    const Token& next();
    void stop() { lexer_.stop(); }

    [[nodiscard]] std::string_view text(uint32_t begin, uint32_t end) const {
        return {source_.data() + begin, end - begin};
    }

    /// The line that an error found now is reported on.
    [[nodiscard]] uint32_t line() const { return current_.id == character_token(';') ? current_.line : lexer_.line(); }

    /// The last doc comment since a `}`, which no later declaration will get.
    std::string_view take_doc_comment() { return std::exchange(doc_comment_, {}); }

    void warn(std::string message, Severity severity) { warnings_.push_back({severity, std::move(message), line()}); }
    [[noreturn]] void fail(std::string message, Severity severity = Severity::ParseError) const;

    /// Rejects the current token. `expected` is empty if there are too many alternatives to list.
    [[noreturn]] void fail_unexpected(std::span<TokenId> expected) const;

private:
    struct Bracket {
        char opener;
        uint32_t line;
    };

    [[nodiscard]] std::string_view current_text() const { return text(current_.begin, current_.end); }
    void open_bracket(char opener) { brackets_.push_back({opener, current_.line}); }
    void close_bracket(char opener, char closer);
    [[nodiscard]] std::string unclosed_bracket() const;
    void check_comment() const;
    void check_cast();

    std::string_view source_;
    Lexer lexer_;
    std::vector<Diagnostic>& warnings_;
    Token current_{};
    std::string_view doc_comment_;
    std::vector<Bracket> brackets_;
};

}  // namespace tusk::syntax
