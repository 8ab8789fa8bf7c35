#include "ext/standard/highlight.h"

#include "ext/standard/highlight.stub.h"
#include "runtime/engine.h"
#include "runtime/string_builder.h"
#include "syntax/lexer.h"

namespace tusk::ext {
namespace {

using syntax::Lexer;
using syntax::Token;
using syntax::TokenId;

enum class Style : uint8_t { Html, Comment, Default, String, Keyword };

constexpr std::string_view kColourSettings[] = {"highlight.html", "highlight.comment", "highlight.default",
                                                "highlight.string", "highlight.keyword"};

Style style_of(TokenId id) {
    switch (static_cast<int>(id)) {
        case syntax::T_INLINE_HTML: return Style::Html;
        case syntax::T_COMMENT:
        case syntax::T_DOC_COMMENT: return Style::Comment;
        case '"':
        case syntax::T_ENCAPSED_AND_WHITESPACE:
        case syntax::T_CONSTANT_ENCAPSED_STRING: return Style::String;
        default: break;
    }
    const bool is_name_or_number = id >= syntax::T_LNUMBER && id <= syntax::T_NUM_STRING;
    const bool is_magic_constant = id >= syntax::T_LINE && id <= syntax::T_NS_C;
    const bool is_tag = id >= syntax::T_OPEN_TAG && id <= syntax::T_CLOSE_TAG;
    return is_name_or_number || is_magic_constant || is_tag ? Style::Default : Style::Keyword;
}

Lexer lexer_for(const String& source) {
    if (source.size() > Lexer::kLargestSource) throw_value_error("Source code must be less than 4 GB long");
    return {source, {.short_open_tag = ini().get_bool("short_open_tag")}, Lexer::Whitespace::Keep};
}

std::string_view text_of(const Token& token, const String& source) {
    return source.view().substr(token.begin, token.end - token.begin);
}

void append_escaped(StringBuilder& html, std::string_view text) {
    for (const char c : text) {
        switch (c) {
            case '<': html.append("&lt;"); break;
            case '>': html.append("&gt;"); break;
            case '&': html.append("&amp;"); break;
            case '\t': html.append("    "); break;
            default: html.append(c);
        }
    }
}

void open_element(StringBuilder& html, std::string_view start, Style style) {
    html.append(start);
    html.append(" style=\"color: ");
    html.append(ini().get_string(kColourSettings[static_cast<size_t>(style)]));
    html.append("\">");
}

Value return_or_print(Str html, bool returns) {
    if (returns) return html;
    echo(*html);
    return true;
}

void check_path(const String& path) {
    if (path.contains_nul()) throw_argument_value_error(1, "must not contain any null bytes");
}

}  // namespace

Str highlight_source(const String& source) {
    Lexer lexer = lexer_for(source);
    StringBuilder html;
    Style current = Style::Html;
    open_element(html, "<pre><code", current);
    for (Token token = lexer.next(); token.id != syntax::kEndOfFile; token = lexer.next()) {
        const Style style = token.id == syntax::T_WHITESPACE ? current : style_of(token.id);
        if (style != current) {
            if (current != Style::Html) html.append("</span>");
            if (style != Style::Html) open_element(html, "<span", style);
            current = style;
        }
        append_escaped(html, text_of(token, source));
    }
    if (current != Style::Html) html.append("</span>");
    html.append("</code></pre>");
    return html.finish();
}

Str strip_source(const String& source) {
    Lexer lexer = lexer_for(source);
    StringBuilder stripped;
    bool after_space = false;
    for (Token token = lexer.next(); token.id != syntax::kEndOfFile; token = lexer.next()) {
        if (token.id == syntax::T_COMMENT || token.id == syntax::T_DOC_COMMENT) continue;
        if (token.id == syntax::T_WHITESPACE) {
            if (!std::exchange(after_space, true)) stripped.append(' ');
            continue;
        }
        stripped.append(text_of(token, source));
        after_space = token.id == syntax::T_END_HEREDOC;
        if (!after_space) continue;
        // The line of a heredoc's closing label ends after one more token.
        const Token next = lexer.next();
        if (next.id != syntax::T_WHITESPACE) stripped.append(text_of(next, source));
        stripped.append('\n');
    }
    return stripped.finish();
}

static Value php_highlight_string(String& string, bool returns) {
    return return_or_print(highlight_source(string), returns);
}

static Value php_highlight_file(String& filename, bool returns) {
    check_path(filename);
    const std::optional<SourceFile> file = engine().services.source_files.read(filename);
    if (file) return return_or_print(highlight_source(*file->text), returns);
    function_warning("Failed opening '{}' for highlighting", filename);
    return false;
}

static Str php_php_strip_whitespace(String& filename) {
    check_path(filename);
    const std::optional<SourceFile> file = engine().services.source_files.read(filename);
    return file ? strip_source(*file->text) : Str(String::empty());
}

}  // namespace tusk::ext
