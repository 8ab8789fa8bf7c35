#include "ext/standard/ini/parser.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/standard/ini/lexer.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using Kind = IniToken::Kind;

constexpr size_t kNowhere = std::string_view::npos;

struct SyntaxError {
    std::string message;
    const char* where;
};

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
    return text.substr(0, text.find_last_not_of(" \t") + 1);
}

std::string_view unquoted(std::string_view text, std::string_view quotes) {
    const bool is_quoted = text.size() > 1 && text.front() == text.back() && quotes.find(text[0]) != kNowhere;
    return is_quoted ? text.substr(1, text.size() - 2) : text;
}

/// As PHP's messages have it.
std::string name_of(const IniToken& token) {
    constexpr std::string_view kNames[] = {"end of file", "END_OF_LINE", "TC_WHITESPACE",   "TC_STRING",
                                           "TC_CONSTANT", "TC_NUMBER",   "TC_RAW",          "BOOL_TRUE",
                                           "BOOL_FALSE",  "NULL_NULL",   "TC_DOLLAR_CURLY", "TC_FALLBACK"};
    return token.kind == Kind::Symbol ? fmt::format("'{}'", token.text)
                                      : std::string(kNames[static_cast<size_t>(token.kind)]);
}

/// A number with a leading zero, or too large a one, stays text.
Value typed_number(std::string_view text) {
    const ParsedNumber number = parse_number(text);
    if (number.overflowed || (text.size() > 1 && text[0] == '0' && number.kind == ParsedNumber::Kind::Int))
        return Value::string(text);
    return number.kind == ParsedNumber::Kind::Int ? Value(number.int_value) : Value(number.float_value);
}

class IniParser {
public:
    IniParser(const char* text, const IniOptions& options, Configuration* configuration = nullptr)
        : next_(text), options_(options), configuration_(configuration) {}

    Arr parse() {
        if (std::string_view(next_).starts_with("\xef\xbb\xbf")) next_ += 3;
        for (IniToken token = take(IniPlace::LineStart); token.kind != Kind::End; token = take(IniPlace::LineStart)) {
            const bool is_keyword = token.kind >= Kind::True && token.kind <= Kind::Null;
            if (token.kind == Kind::Text || (is_keyword && *next_ == '[')) {
                read_entry(*String::make(trimmed(token.text)));
            } else if (token.is('[')) {
                read_section();
            } else if (token.kind != Kind::EndOfLine && token.kind != Kind::Blanks) {
                fail(token);
            }
        }
        return settings_;
    }

private:
    IniToken peek(IniPlace place) const { return scan_ini(next_, place); }
    IniToken take(IniPlace place) {
        const IniToken token = peek(place);
        next_ += token.text.size();
        return token;
    }
    void skip_blanks() { next_ += std::strspn(next_, " \t"); }
    bool accept(char symbol) { return *next_ == symbol && ++next_; }

    [[noreturn]] static void fail(const IniToken& token, std::string_view expected = {}) {
        throw SyntaxError{fmt::format("syntax error, unexpected {}{}{}", name_of(token),
                                      expected.empty() ? "" : ", expecting ", expected),
                          token.text.end()};
    }
    [[noreturn]] void fail_at_end(std::string_view expected) const { fail({Kind::End, {next_, next_}}, expected); }

    void read_section() {
        std::string name;
        if (options_.mode == IniMode::Raw) {
            const std::string_view text(next_, std::strcspn(next_, "]\r\n"));
            next_ = text.end();
            name = unquoted(text, "\"'");
        } else {
            name = read_text(IniPlace::Brackets, false);
        }
        if (!accept(']')) fail_at_end("']'");
        // What follows the first section for a folder or a host is not for the command.
        const std::string start = ascii::lowercase(name.substr(0, 4));
        if (start == "path" || start == "host") configuration_ = nullptr;
        if (!options_.keeps_sections) return;
        section_ = String::make(name);
        settings_->set(Key::of(*section_), Array::make());
    }

    void read_entry(const String& name) {
        Str offset;
        if (accept('[')) {
            skip_blanks();
            offset = String::make(read_text(IniPlace::Brackets, true));
            if (!accept(']')) fail_at_end("']'");
        }
        skip_blanks();
        if (!accept('=')) {
            if (offset) fail(peek(IniPlace::LineStart), "'='");
            return;
        }
        skip_blanks();
        Value value = options_.mode == IniMode::Raw ? read_raw_value() : read_value();
        if (configuration_ && !offset &&
            (ascii::equal_ignoring_case(name, "extension") || ascii::equal_ignoring_case(name, "zend_extension"))) {
            configuration_->extensions.emplace_back(value.as_string().view());
            return;
        }
        Array& all = configuration_ ? *configuration_->values : *settings_;
        Array& table = section_ ? all.find_or_add(Key::of(*section_)).mutable_array() : all;
        Value& entry = table.find_or_add(Key::of(name));
        if (!offset) {
            entry = std::move(value);
            return;
        }
        if (!entry.is_array()) entry = Array::make();
        Array& list = entry.mutable_array();
        if (offset->is_empty() && list.contains(INT64_MAX)) return;  // there is no next index
        (offset->is_empty() ? list.append(Value()) : list.find_or_add(Key::of(*offset))) = std::move(value);
    }

    Value read_raw_value() {
        const std::string_view line(next_, std::strcspn(next_, "\r\n"));
        next_ = line.end();
        const size_t comment = line.find(';', line.starts_with('"') ? line.rfind('"') : 0);
        return Value::string(unquoted(trimmed(line.substr(0, comment)), "\""));
    }

    Value read_value() {
        const IniToken first = peek(IniPlace::Value);
        const bool is_typed = options_.mode == IniMode::Typed;
        Value value = String::empty();
        if (first.kind >= Kind::True && first.kind <= Kind::Null) {
            take(IniPlace::Value);
            value = first.kind == Kind::Null ? Value() : Value(first.kind == Kind::True);
            if (!is_typed) value = to_string(value);
        } else if (first.kind > Kind::EndOfLine && !first.is('=')) {
            has_computed_ = false;
            const std::string text = read_expression();
            value = is_typed && (has_computed_ || (first.kind == Kind::Number && text == first.text))
                        ? typed_number(text)
                        : Value::string(text);
        }
        if (const IniToken last = peek(IniPlace::Value); last.kind > Kind::EndOfLine) fail(last);
        return value;
    }

    int32_t number_in(std::string_view text) {
        has_computed_ = true;
        return static_cast<int32_t>(to_int(Value::string(text)));
    }

    /// The three binary operators have the same precedence.
    std::string read_expression() {
        std::string result = read_operand();
        while (*next_ == '|' || *next_ == '&' || *next_ == '^') {
            const char op = *next_++;
            const int32_t left = number_in(result);
            const int32_t right = number_in(read_operand());
            result = std::to_string(op == '|' ? left | right : op == '&' ? left & right : left ^ right);
        }
        return result;
    }

    std::string read_operand() {
        check_native_stack();
        skip_blanks();
        if (accept('~')) return std::to_string(~number_in(read_operand()));
        if (accept('!')) return number_in(read_operand()) ? "0" : "1";
        if (accept('(')) {
            std::string inner = read_expression();
            if (!accept(')')) fail(peek(IniPlace::Value), "'^' or '|' or '&' or ')'");
            skip_blanks();
            return inner;
        }
        const char* const start = next_;
        std::string text = read_text(IniPlace::Value, true);
        if (next_ == start) fail(peek(IniPlace::Value));
        return text;
    }

    /// Joins pieces. Blanks count between them, but not beside double quotes or at the end.
    std::string read_text(IniPlace place, bool expands_constants) {
        std::string text;
        while (true) {
            const IniToken token = peek(place);
            const bool is_piece =
                (token.kind >= Kind::Blanks && token.kind <= Kind::SingleQuoted) || token.kind == Kind::VariableStart;
            if (!is_piece && !token.is('"')) return text;
            take(place);
            const Constant* constant =
                token.kind == Kind::Word && expands_constants ? find_constant(token.text) : nullptr;
            if (constant) {
                text += to_string(constant->value)->view();
            } else if (token.is('"')) {
                text += read_double_quoted();
            } else if (token.kind == Kind::VariableStart) {
                text += read_variable();
            } else if (token.kind != Kind::Blanks || (*next_ != '"' && *next_ != '\0')) {
                text += token.kind == Kind::SingleQuoted ? unquoted(token.text, "'") : token.text;
            }
        }
    }

    std::string read_double_quoted() {
        std::string text;
        for (IniToken token = take(IniPlace::DoubleQuotes); !token.is('"'); token = take(IniPlace::DoubleQuotes)) {
            if (token.kind == Kind::End) fail(token, R"(TC_DOLLAR_CURLY or TC_QUOTED_STRING or '"')");
            // As in "C:\path\", a backslash does not escape the last quote of a line.
            if (token.text == "\\\"" && std::strcspn(next_, "\r\n") == 0) return text + '\\';
            const bool is_escape = token.text == "\\\"" || token.text == "\\\\" || token.text == "\\$";
            text += token.kind == Kind::VariableStart ? read_variable() : std::string(token.text.substr(is_escape));
        }
        skip_blanks();
        return text;
    }

    std::string read_variable() {
        check_native_stack();
        std::string name;
        while (peek(IniPlace::VariableName).kind == Kind::Text) name += take(IniPlace::VariableName).text;
        if (name.empty()) fail(peek(IniPlace::VariableName), "TC_VARNAME");
        const bool has_fallback = peek(IniPlace::VariableName).kind == Kind::FallbackStart;
        if (has_fallback) take(IniPlace::VariableName);
        std::string fallback = has_fallback ? read_text(IniPlace::Fallback, true) : "";
        if (!accept('}')) fail_at_end(has_fallback ? "'}'" : "TC_FALLBACK or '}'");
        name = std::string(trimmed(name));
        const Value* configured = state<Configuration>().values->find(Key::of(*String::make(name)));
        if (configured && configured->is_string()) return std::string(configured->as_string().view());
        const char* variable = std::getenv(name.c_str());
        return variable ? variable : fallback;
    }

    const char* next_;
    const IniOptions& options_;
    /// If set, it takes the entries.
    Configuration* configuration_;
    Arr settings_ = Array::make();
    /// Null outside sections, and where they are not kept.
    Str section_;
    /// Whether the value being read has used an operator.
    bool has_computed_ = false;
};

std::string describe(const SyntaxError& error, const String& text, std::string_view file) {
    return fmt::format("{} in {} on line {}", error.message, file, 1 + std::count(text.c_str(), error.where, '\n'));
}

}  // namespace

Arr parse_ini(const String& text, const IniOptions& options) {
    try {
        return IniParser(text.c_str(), options).parse();
    } catch (const SyntaxError& error) {
        warning("{}\n", describe(error, text, options.file));
        return nullptr;
    }
}

std::string parse_configuration(const String& text, std::string_view file, Configuration& configuration) {
    try {
        IniParser(text.c_str(), {}, &configuration).parse();
        return {};
    } catch (const SyntaxError& error) {
        return describe(error, text, file);
    }
}

}  // namespace tusk::ext
