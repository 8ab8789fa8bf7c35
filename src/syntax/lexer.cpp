#include "syntax/lexer.h"

#include <algorithm>
#include <cstring>

#include "syntax/characters.h"
#include "syntax/literals.h"

namespace tusk::syntax {
namespace {

const char* skip_label(const char* at) {
    while (is_label_part(*at)) ++at;
    return at;
}

const char* skip_blanks(const char* at) {
    while (is_blank(*at)) ++at;
    return at;
}

bool starts_embedded_variable(const char* at) {
    return at[0] == '$' ? is_label_start(at[1]) || at[1] == '{' : at[0] == '{' && at[1] == '$';
}

bool starts_embedded_property(const char* at) {
    if (*at == '?') ++at;
    return at[0] == '-' && at[1] == '>' && is_label_start(at[2]);
}

}  // namespace

Lexer::Lexer(std::string_view source, const SourceOptions& options, Whitespace whitespace)
    : begin_(source.data()),
      end_(begin_ + source.size()),
      cursor_(begin_),
      token_(begin_),
      state_(options.starts_in_code ? State::Code : State::Html),
      whitespace_(whitespace),
      short_open_tag_(options.short_open_tag) {
    if (options.skip_shebang && source.starts_with("#!")) {
        if (const size_t newline = source.find('\n'); newline != std::string_view::npos) {
            cursor_ += newline + 1;
            ++line_;
        }
    }
}

TokenId Lexer::scan() {
    if (cursor_ == end_) return kEndOfFile;
    switch (state_) {
        case State::Html: return scan_html();
        case State::Code: return scan_code();
        case State::PropertyName: return scan_property_name();
        case State::DoubleQuotes: return scan_quoted('"');
        case State::Backticks: return scan_quoted('`');
        case State::Heredoc:
        case State::Nowdoc: return scan_heredoc();
        case State::HeredocEnd: return scan_heredoc_end();
        case State::VariableName: return scan_variable_name();
        case State::StringOffset: return scan_string_offset();
    }
    return kEndOfFile;
}

TokenId Lexer::multiline(TokenId id) {
    line_ += count_newlines(text());
    return id;
}

void Lexer::push_state(State state) {
    outer_states_.push_back(state_);
    state_ = state;
}

void Lexer::pop_state() {
    if (outer_states_.empty()) return;
    state_ = outer_states_.back();
    outer_states_.pop_back();
}

size_t Lexer::open_tag_length(const char* at) const {
    const std::string_view rest(at, end_);
    if (!rest.starts_with("<?")) return 0;
    if (rest.starts_with("<?=")) return 3;
    if (ascii::equal_ignoring_case(rest.substr(2, 3), "php")) {
        const std::string_view after = rest.substr(5);
        if (after.empty()) return 5;
        if (is_blank(after[0])) return 6;
        if (is_newline(after[0])) return 5 + newline_length(after);
    }
    return short_open_tag_ ? 2 : 0;
}

TokenId Lexer::scan_html() {
    if (const size_t length = open_tag_length(cursor_)) {
        cursor_ += length;
        state_ = State::Code;
        return multiline(text() == "<?=" ? T_OPEN_TAG_WITH_ECHO : T_OPEN_TAG);
    }
    do {
        cursor_ = std::find(cursor_ + 1, end_, '<');
    } while (cursor_ != end_ && open_tag_length(cursor_) == 0);
    return multiline(T_INLINE_HTML);
}

TokenId Lexer::finish_line_comment() {
    while (cursor_ != end_ && !is_newline(*cursor_) && (cursor_[0] != '?' || cursor_[1] != '>')) ++cursor_;
    return T_COMMENT;
}

TokenId Lexer::finish_block_comment(TokenId id) {
    const size_t close = std::string_view(cursor_, end_).find("*/");
    cursor_ = close == std::string_view::npos ? end_ : cursor_ + close + 2;
    return multiline(id);
}

TokenId Lexer::integer_or_float() const {
    constexpr size_t kShortestOverflow = 18;  // 0x8000000000000000
    return text().size() < kShortestOverflow || integer_literal(text()) ? T_LNUMBER : T_DNUMBER;
}

TokenId Lexer::scan_property_name() {
    if (is_label_start(*cursor_)) {
        cursor_ = skip_label(cursor_);
        pop_state();
        return T_STRING;
    }
    if (const size_t spaces = std::strspn(cursor_, " \t\r\n")) {
        cursor_ += spaces;
        multiline(T_WHITESPACE);
        if (whitespace_ == Whitespace::Keep) return T_WHITESPACE;
        start_token();
        return scan();
    }
    if (*cursor_ == '#') return finish_line_comment();
    const std::string_view rest(cursor_, end_);
    if (!rest.starts_with("//") && !rest.starts_with("/*")) pop_state();
    return scan_code();
}

TokenId Lexer::scan_variable_name() {
    state_ = State::Code;
    if (is_label_start(*cursor_)) {
        if (const char* after = skip_label(cursor_); *after == '[' || *after == '}') {
            cursor_ = after;
            return T_STRING_VARNAME;
        }
    }
    return scan_code();
}

TokenId Lexer::finish_single_quoted() {
    const char* at = cursor_;
    while (at < end_ && *at != '\'') at += *at == '\\' ? 2 : 1;
    if (at >= end_) {
        cursor_ = end_;
        return T_ENCAPSED_AND_WHITESPACE;
    }
    cursor_ = at + 1;
    return multiline(T_CONSTANT_ENCAPSED_STRING);
}

const char* Lexer::end_of_quoted_text(const char* at, char quote) const {
    while (at < end_ && *at != quote && !starts_embedded_variable(at)) at += *at == '\\' ? 2 : 1;
    return std::min(at, end_);
}

TokenId Lexer::finish_double_quoted() {
    if (const char* stop = end_of_quoted_text(cursor_, '"'); *stop == '"') {
        cursor_ = stop + 1;
        return multiline(T_CONSTANT_ENCAPSED_STRING);
    }
    state_ = State::DoubleQuotes;
    return character_token('"');
}

TokenId Lexer::scan_quoted(char quote) {
    if (*cursor_ == quote) {
        ++cursor_;
        state_ = State::Code;
        return character_token(quote);
    }
    if (starts_embedded_variable(cursor_)) return scan_embedded_variable();
    cursor_ = end_of_quoted_text(cursor_, quote);
    return multiline(T_ENCAPSED_AND_WHITESPACE);
}

TokenId Lexer::scan_embedded_variable() {
    if (*cursor_++ == '{') {
        push_state(State::Code);
        return T_CURLY_OPEN;
    }
    if (*cursor_ == '{') {
        ++cursor_;
        push_state(State::VariableName);
        return T_DOLLAR_OPEN_CURLY_BRACES;
    }
    cursor_ = skip_label(cursor_);
    if (*cursor_ == '[') push_state(State::StringOffset);
    if (starts_embedded_property(cursor_)) push_state(State::PropertyName);
    return T_VARIABLE;
}

bool Lexer::closes_heredoc(const char* line) const {
    const std::string_view label = heredoc_labels_.back();
    const std::string_view rest(skip_blanks(line), end_);
    return rest.size() > label.size() && rest.starts_with(label) && !is_label_part(rest[label.size()]);
}

TokenId Lexer::finish_heredoc_start() {
    const char* label = skip_blanks(token_ + text().find('<') + 3);
    state_ = *label == '\'' ? State::Nowdoc : State::Heredoc;
    if (!is_label_start(*label)) ++label;
    heredoc_labels_.emplace_back(label, skip_label(label));
    if (closes_heredoc(cursor_)) state_ = State::HeredocEnd;
    return multiline(T_START_HEREDOC);
}

TokenId Lexer::scan_heredoc() {
    const bool interpolates = state_ == State::Heredoc;
    if (interpolates && starts_embedded_variable(cursor_)) return scan_embedded_variable();
    while (cursor_ != end_ && !(interpolates && starts_embedded_variable(cursor_))) {
        const char c = *cursor_++;
        if (is_newline(c) && closes_heredoc(cursor_)) {
            state_ = State::HeredocEnd;
            break;
        }
        if (c == '\\' && cursor_ != end_ && !is_newline(*cursor_)) ++cursor_;
    }
    return multiline(T_ENCAPSED_AND_WHITESPACE);
}

TokenId Lexer::scan_heredoc_end() {
    cursor_ = skip_blanks(cursor_) + heredoc_labels_.back().size();
    heredoc_labels_.pop_back();
    state_ = State::Code;
    return T_END_HEREDOC;
}

}  // namespace tusk::syntax
