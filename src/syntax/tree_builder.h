// What the grammar's actions call. Errors are thrown as a Diagnostic.
#pragma once

#include <algorithm>
#include <vector>

#include "base/arena.h"
#include "syntax/ast.h"
#include "syntax/literals.h"
#include "syntax/token_stream.h"

namespace tusk::syntax {

/// The extent of a token or of a rule, and its first line.
struct Location {
    static constexpr uint32_t kNowhere = UINT32_MAX;

    uint32_t begin, end, line;

    /// Whether the rule matched no tokens.
    [[nodiscard]] bool empty() const { return begin == kNowhere; }
    [[nodiscard]] Location on_line(uint32_t other) const { return {begin, end, other}; }

    /// The same extent, on the line of the construct's first operand.
    [[nodiscard]] Location at(const ast::Node* first) const {
        if (const auto* call = first->try_as<ast::MethodCall>()) return on_line(call->first_line);
        if (const auto* call = first->try_as<ast::StaticCall>()) return on_line(call->first_line);
        return on_line(first->line);
    }
};

/// A growing list. Like everything on the parser's stack it is trivial; `{}` is empty.
template <class T>
struct Sequence {
    T** items;
    uint32_t size;

    operator ast::List<T>() const { return {items, size}; }  // NOLINT(google-explicit-constructor)
};

/// A trivial `std::string_view`.
struct Text {
    const char* data;
    size_t size;

    operator std::string_view() const { return {data, size}; }  // NOLINT(google-explicit-constructor)
};

/// Modifiers in the order written, kept until the sort of their declaration is known.
using ModifierList = Sequence<ast::Modifiers>;

class TreeBuilder {
public:
    /// If `keyword_names` is set, it receives the offsets of the keywords that serve as names.
    TreeBuilder(TokenStream& tokens, Arena& arena, std::vector<Diagnostic>& warnings, const DecodedSource* decoded,
                std::vector<uint32_t>* keyword_names)
        : tokens_(tokens), arena_(arena), decoder_(arena, warnings), decoded_(decoded), keyword_names_(keyword_names) {}

    TokenStream& tokens() { return tokens_; }
    Arena& arena() { return arena_; }

    /// Makes a node from its leading fields; the others are zero.
    template <class T, class... Fields>
    T* make(Location where, Fields... fields) {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"
        return new (arena_.allocate(sizeof(T))) T{{{T::kKind, false, where.line, where.begin, where.end}}, fields...};
#pragma GCC diagnostic pop
    }

    /// The capacity is implied: the list moves whenever its size is a power of two.
    template <class T>
    Sequence<T> append(Sequence<T> list, std::type_identity_t<T>* item) {
        if ((list.size & (list.size - 1)) == 0) {
            const size_t capacity = list.size == 0 ? 1 : size_t{2} * list.size;
            auto* moved = static_cast<T**>(arena_.allocate(capacity * sizeof(void*)));
            std::copy_n(list.items, list.size, moved);
            list.items = moved;
        }
        list.items[list.size++] = item;
        return list;
    }

    template <class T>
    Sequence<T> list(T* first) {
        return append(Sequence<T>{}, first);
    }

    [[nodiscard]] std::string_view text(Location where) const { return internal(lexed_text(where)); }
    [[nodiscard]] std::string_view variable_name(Location where) const {
        return where.empty() ? std::string_view() : internal(tokens_.text(where.begin + 1, where.end));
    }
    void keyword_as_name(Location where);

    static ast::Node* extend(Location where, ast::Node* node) {
        node->begin = where.begin;
        node->end = where.end;
        return node;
    }

    // Literals
    ast::Node* number(Location where, TokenId id);
    ast::Node* quoted_string(Location where);
    ast::Node* string(Location where) { return make<ast::String>(where, text(where)); }
    ast::Node* string_offset(Location where);
    ast::Node* interpolation(Location where, Sequence<ast::Node> parts, char quote);
    ast::Node* heredoc(Location where, Location start, Sequence<ast::Node> parts, Location end);
    ast::Array* array(Location where, Sequence<ast::ArrayItem> items, ast::ArraySyntax syntax);

    // Expressions
    ast::Name* name(Location where, ast::NameKind kind);
    ast::Type* type(Location where, ast::Name* name);
    ast::Variable* variable(Location where) { return make<ast::Variable>(where, variable_name(where)); }
    ast::Variable* variable(Location where, ast::Node* name);
    ast::Node* member_name(ast::Variable* variable);
    ast::Node* class_constant(Location where, ast::Node* class_ref, Location name);
    ast::Arguments* arguments(Sequence<ast::Argument> items, bool makes_closure = false);
    ast::Argument* argument(Location where, ast::Node* value);
    ast::Node* keyword_call(Location where, Location keyword, std::string_view function, ast::Arguments* arguments);
    ast::Node* unary(Location where, ast::UnaryOp op, ast::Node* operand);
    ast::Node* binary(Location where, ast::BinaryOp op, ast::Node* left, ast::Node* right);
    ast::Node* yield(Location where, ast::Node* key, ast::Node* value);

    // Statements
    ast::Block* block(Location where, Sequence<ast::Node> statements);
    ast::Block* body(Location where, ast::Node* statement);
    ast::Node* group(Location where, Sequence<ast::Node> statements);
    ast::Node* use(Location where, ast::UseKind kind, std::string_view prefix, Sequence<ast::UseItem> items);
    void check_encoding(Sequence<ast::Declarator> directives);
    ast::Node* halt_compiler(Location where);

    // Declarations
    Text doc_comment();
    ast::Modifiers add_modifier(ast::Modifiers present, ast::Modifiers added, ast::ModifierTarget target);
    ast::Modifiers modifiers(ModifierList written, ast::ModifierTarget target);
    /// Starts a function whose parameters come next; `end_function` completes the innermost one.
    void begin_function(ast::FunctionKind kind, Location keyword, std::string_view name, bool returns_reference);
    ast::Function* end_function(Location where, Sequence<ast::Parameter> parameters, ast::Type* return_type,
                                ast::Node* body, Sequence<ast::Capture> captures = {});
    ast::Class* class_like(Location where, ast::ClassKind kind, std::string_view name, Text doc_comment,
                           ast::Name* parent, Sequence<ast::Name> interfaces, Sequence<ast::Node> members);
    ast::Node* constants(Location where, ast::Modifiers modifiers, ast::Type* type, Sequence<ast::Declarator> items);
    ast::Node* properties(Location where, ast::Modifiers modifiers, ast::Type* type, Sequence<ast::Declarator> items);
    ast::TraitRule* trait_alias(Location where, ast::TraitRule* rule, ast::Modifiers modifier, std::string_view alias);

    template <class T>
    T* declaration(Location where, ast::Modifiers modifiers) {
        T* node = make<T>(where);
        node->modifiers = modifiers;
        node->end_line = tokens_.line();
        return node;
    }

    /// Gives a declaration the attributes and any `static` that precede it, from the start of `where`.
    ast::Node* decorate(Location where, ast::Node* node, Sequence<ast::Attribute> attributes,
                        ast::Modifiers modifiers = 0);

private:
    void mark_generator();
    [[nodiscard]] std::string_view lexed_text(Location where) const { return tokens_.text(where.begin, where.end); }
    /// In the encoding that the script works in.
    [[nodiscard]] std::string_view internal(std::string_view lexed) const { return decoded_ ? convert(lexed) : lexed; }
    [[nodiscard]] std::string_view convert(std::string_view lexed) const;

    TokenStream& tokens_;
    Arena& arena_;
    StringDecoder decoder_;
    const DecodedSource* decoded_;
    std::vector<uint32_t>* keyword_names_;
    std::vector<ast::Function*> open_functions_;
};

/// Runs the grammar over the builder's tokens.
const ast::Block* run_grammar(TreeBuilder& builder);

}  // namespace tusk::syntax
