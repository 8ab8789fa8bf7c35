// Splits source into PHP's tokens. The lexer never fails and decodes nothing: every byte lands in some token, and
// the parser finds what is wrong with it. Code is scanned in lexer_code.re, and HTML and strings in lexer.cpp.
#pragma once

#include <string_view>
#include <vector>

#include "syntax/source_options.h"
#include "syntax/token.h"

namespace tusk::syntax {

class Lexer {
public:
    /// Offsets are 32 bits wide.
    static constexpr size_t kLargestSource = UINT32_MAX - 1;

    enum class Whitespace : bool { Skip, Keep };

    /// `source` is at most kLargestSource long, and a NUL byte must follow it in memory.
    Lexer(std::string_view source, const SourceOptions& options, Whitespace whitespace);

    /// The next token; kEndOfFile from the end on.
    Token next() {
        start_token();
        const TokenId id = state_ == State::Code ? scan_code() : scan();
        return {id, token_line_, static_cast<uint32_t>(token_ - begin_), static_cast<uint32_t>(cursor_ - begin_)};
    }

    /// The line of the first byte not yet read.
    [[nodiscard]] uint32_t line() const { return line_; }

    /// Whether the next token is part of the `[...]` in `"$a[...]"`.
    [[nodiscard]] bool in_string_offset() const { return state_ == State::StringOffset; }

    /// Treats the source as ending here.
    void stop() {
        end_ = cursor_;
        state_ = State::Html;
    }

private:
    enum class State : uint8_t {
        Html,
        Code,
        PropertyName,  ///< after `->`, where keywords are names
        DoubleQuotes,
        Backticks,
        Heredoc,
        Nowdoc,
        HeredocEnd,
        VariableName,  ///< after `${`
        StringOffset,
    };

    TokenId scan();
    TokenId scan_html();
    TokenId scan_code();
    TokenId scan_property_name();
    TokenId scan_variable_name();
    TokenId scan_string_offset();
    TokenId scan_quoted(char quote);
    TokenId scan_heredoc();
    TokenId scan_heredoc_end();
    TokenId scan_embedded_variable();

    TokenId finish_line_comment();
    TokenId finish_block_comment(TokenId id);
    TokenId finish_single_quoted();
    TokenId finish_double_quoted();
    TokenId finish_heredoc_start();
    [[nodiscard]] TokenId integer_or_float() const;

    [[nodiscard]] size_t open_tag_length(const char* at) const;
    [[nodiscard]] const char* end_of_quoted_text(const char* at, char quote) const;
    [[nodiscard]] bool closes_heredoc(const char* line) const;
    [[nodiscard]] std::string_view text() const { return {token_, cursor_}; }

    void start_token() {
        token_ = cursor_;
        token_line_ = line_;
    }
    /// Ends a token that may span lines.
    TokenId multiline(TokenId id);
    void push_state(State state);
    void pop_state();

    const char* begin_;
    const char* end_;
    const char* cursor_;
    const char* token_;
    uint32_t line_ = 1;
    uint32_t token_line_ = 1;
    State state_;
    Whitespace whitespace_;
    bool short_open_tag_;
    std::vector<State> outer_states_;
    std::vector<std::string_view> heredoc_labels_;
};

}  // namespace tusk::syntax
