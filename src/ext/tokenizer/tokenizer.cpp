#include "syntax/tokenizer.h"

#include "ext/tokenizer/tokenizer.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/members.h"
#include "runtime/symbols.h"
#include "syntax/lexer.h"
#include "syntax/parser.h"

namespace tusk::ext {
namespace {

using syntax::Token;

constexpr int64_t kTokenParse = 1;

/// The slots of a PhpToken.
enum class Field : uint8_t { Id, Text, Line, Position };

/// Cuts the texts of tokens, sharing recent ones: source repeats its names and indentation.
class TokenTexts {
public:
    explicit TokenTexts(const String& source) : source_(source) {}

    Str of(const Token& token) {
        const std::string_view text(source_.data() + token.begin, token.end - token.begin);
        if (text.size() <= 1) return String::make(text);
        const size_t mix = text.size() * 31 + static_cast<size_t>(text[1]) * 7 + static_cast<size_t>(text.back());
        Str& recent = recent_[mix % std::size(recent_)];
        if (!recent || *recent != text) recent = String::make(text);
        return recent;
    }

private:
    const String& source_;
    Str recent_[256];
};

[[noreturn]] void throw_syntax_error(const syntax::Diagnostic& error) {
    Class& cls = builtin_class(error.severity == syntax::Severity::ParseError ? "ParseError" : "CompileError");
    Ref<Object> exception = make_exception(cls, error.message);
    slot_of(*exception, ThrowableSlot::File) = String::empty();
    slot_of(*exception, ThrowableSlot::Line) = error.line;
    throw_object(std::move(exception));
}

/// Parses the code, and gives the offsets of the keywords that serve as names.
std::vector<uint32_t> find_keyword_names(const String& code, const syntax::SourceOptions& options) {
    Arena arena;
    std::vector<uint32_t> offsets;
    const syntax::ParseResult result = syntax::parse(code, options, arena, &offsets);
    for (const syntax::Diagnostic& warning : result.warnings) {
        const bool is_deprecation = warning.severity == syntax::Severity::Deprecated;
        report(is_deprecation ? Severity::Deprecated : Severity::CompileWarning, warning.message,
               {&String::empty(), warning.line});
    }
    if (!result.root) throw_syntax_error(result.error);
    return offsets;
}

std::vector<Token> tokens_of(const String& code, int64_t flags) {
    if (code.size() > syntax::Lexer::kLargestSource) throw_argument_value_error(1, "must be less than 4 GB long");
    const syntax::SourceOptions options{.short_open_tag = ini().get_bool("short_open_tag")};
    if (!(flags & kTokenParse)) return syntax::tokenize(code, options);
    return syntax::tokenize(code, options, find_keyword_names(code, options));
}

const Value& read_field(Object& token, Field field) {
    const auto slot = static_cast<size_t>(field);
    const Value& value = token.slot(slot).deref();
    if (value.is_undefined()) {
        throw_error("Typed property PhpToken::${} must not be accessed before initialization",
                    *token.cls().slots[slot]->name);
    }
    return value;
}

void fill_token(Object& token, int64_t id, Value text, int64_t line, int64_t position) {
    const auto field = [&](Field which) -> Value& { return token.slot(static_cast<size_t>(which)).deref(); };
    field(Field::Id) = id;
    field(Field::Text) = std::move(text);
    field(Field::Line) = line;
    field(Field::Position) = position;
}

/// `kind` is an id or a text.
bool is_kind(Object& token, const Value& kind) {
    if (kind.is_int()) return read_field(token, Field::Id).as_int() == kind.as_int();
    return read_field(token, Field::Text).as_string() == kind.as_string();
}

}  // namespace

static Arr php_token_get_all(String& code, int64_t flags) {
    const std::vector<Token> tokens = tokens_of(code, flags);
    TokenTexts texts(code);
    Arr result = Array::make(tokens.size());
    for (const Token& token : tokens) {
        if (token.id < syntax::kFirstNamedToken) {
            result->fill(texts.of(token));
            continue;
        }
        Arr entry = Array::make(3);
        entry->fill(int64_t{token.id});
        entry->fill(texts.of(token));
        entry->fill(token.line);
        result->fill(std::move(entry));
    }
    return result;
}

static Str php_token_name(int64_t id) {
    const std::string_view name = syntax::token_name(id);
    return intern(name.empty() ? "UNKNOWN" : name);
}

static Arr PhpToken_tokenize(Class& called, String& code, int64_t flags) {
    require_instantiable(called);
    initialize_class(called);
    const std::vector<Token> tokens = tokens_of(code, flags);
    TokenTexts texts(code);
    Arr result = Array::make(tokens.size());
    for (const Token& token : tokens) {
        Ref<Object> object = Object::allocate(called);
        fill_token(*object, token.id, texts.of(token), token.line, token.begin);
        result->fill(std::move(object));
    }
    return result;
}

static void PhpToken___construct(Object& self, int64_t id, String& text, int64_t line, int64_t pos) {
    fill_token(self, id, text, line, pos);
}

static bool PhpToken_is(Object& self, const Value& kind) {
    if (kind.is_int() || kind.is_string()) return is_kind(self, kind);
    if (!kind.is_array()) throw_argument_type_error(1, "must be of type string|int|array, {} given", value_name(kind));
    for (const Value& element : kind.as_array().values()) {
        const Value& one = element.deref();
        if (!one.is_int() && !one.is_string()) {
            throw_argument_type_error(1, "must only have elements of type string|int, {} given", value_name(one));
        }
        if (is_kind(self, one)) return true;
    }
    return false;
}

static bool PhpToken_isIgnorable(Object& self) {
    const int64_t id = read_field(self, Field::Id).as_int();
    return id >= 0 && id <= syntax::kLastNamedToken && syntax::is_trivia(static_cast<syntax::TokenId>(id));
}

static Value PhpToken_getTokenName(Object& self) {
    const int64_t id = read_field(self, Field::Id).as_int();
    if (id <= UINT8_MAX) return String::character(static_cast<char>(id));
    const std::string_view name = syntax::token_name(id);
    return name.empty() ? Value() : Value(intern(name));
}

static Str PhpToken___toString(Object& self) { return read_field(self, Field::Text).as_string(); }

}  // namespace tusk::ext
