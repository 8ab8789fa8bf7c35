#include "syntax/tree_builder.h"

#include <algorithm>
#include <string>

#include "base/ascii.h"
#include "base/numbers.h"
#include "syntax/decoded_source.h"
#include "syntax/source_printer.h"

namespace tusk::syntax {

using namespace ast;

std::string_view TreeBuilder::convert(std::string_view lexed) const {
    const bool is_ascii = std::ranges::none_of(lexed, [](char c) { return c & 0x80; });
    return is_ascii ? lexed : arena_.copy(decoded_->to_internal(lexed));
}

void TreeBuilder::keyword_as_name(Location where) {
    if (text(where) == "<?=") tokens_.fail("Cannot use \"<?=\" as an identifier");
    if (keyword_names_) keyword_names_->push_back(where.begin);
}

Node* TreeBuilder::number(Location where, TokenId id) {
    const std::string_view digits = text(where);
    if (is_invalid_octal(digits)) tokens_.fail("Invalid numeric literal");
    if (id == T_DNUMBER) return make<Float>(where, float_literal(digits));
    return make<Int>(where, integer_literal(digits).value_or(0));
}

Node* TreeBuilder::quoted_string(Location where) {
    std::string_view inside = lexed_text(where);
    const char quote = inside.back();
    inside.remove_prefix(inside[0] == quote ? 1 : 2);
    inside.remove_suffix(1);
    return make<String>(
        where, internal(quote == '"' ? decoder_.escaped(inside, quote, where.line) : decoder_.single_quoted(inside)));
}

Node* TreeBuilder::string_offset(Location where) {
    int64_t value = 0;
    if (parse_canonical_int(text(where), value)) return make<Int>(where, value);
    return string(where);
}

Node* TreeBuilder::interpolation(Location where, Sequence<Node> parts, char quote) {
    for (Node* part : List<>(parts)) {
        if (!part->is<String>()) continue;
        std::string_view& value = static_cast<String*>(part)->value;
        value = internal(decoder_.escaped(tokens_.text(part->begin, part->end), quote, part->line));
    }
    return make<Interpolation>(parts.size ? where.at(parts.items[0]) : where, parts, quote == '`');
}

Node* TreeBuilder::heredoc(Location where, Location start, Sequence<Node> parts, Location end) {
    const std::string_view indentation = text(end).substr(0, text(end).find_first_not_of(" \t"));
    if (!indentation.empty() && indentation.find_first_not_of(indentation[0]) != indentation.npos) {
        fail_mixed_indentation(parts.size ? parts.items[parts.size - 1]->line : end.line);
    }
    if (parts.size == 0) return make<String>(where.on_line(end.line));
    if (!indentation.empty() && !parts.items[0]->is<String>()) {
        fail_shallow_indentation(indentation.size(), start.line + 1);
    }

    const bool is_nowdoc = text(start).find('\'') != std::string_view::npos;
    for (uint32_t i = 0; i < parts.size; ++i) {
        Node* part = parts.items[i];
        if (!part->is<String>()) continue;
        std::string_view& value = static_cast<String*>(part)->value;
        value = tokens_.text(part->begin, part->end);
        const bool is_last = i + 1 == parts.size;
        if (is_last) value.remove_suffix(value.ends_with("\r\n") ? 2 : 1);
        value = decoder_.unindented(value, indentation, i == 0, is_last, part->line);
        if (!is_nowdoc) value = decoder_.escaped(value, '\0', part->line);
        value = internal(value);
    }
    where = where.at(parts.items[0]);
    if (parts.size == 1) return make<String>(where, parts.items[0]->as<String>().value);
    return make<Interpolation>(where, parts);
}

Array* TreeBuilder::array(Location where, Sequence<ArrayItem> items, ArraySyntax syntax) {
    if (items.items[0]) where = where.at(items.items[0]);
    if (!items.items[items.size - 1]) --items.size;
    return make<Array>(where, items, syntax);
}

Name* TreeBuilder::name(Location where, NameKind kind) {
    std::string_view written = text(where);
    if (kind == NameKind::FullyQualified || kind == NameKind::Relative) written.remove_prefix(written.find('\\') + 1);
    return make<Name>(where, written, kind);
}

Type* TreeBuilder::type(Location where, Name* name) { return make<Type>(where, TypeKind::Named, name); }

Variable* TreeBuilder::variable(Location where, Node* name) {
    if (const auto* literal = name->try_as<String>()) return make<Variable>(where.at(name), literal->value);
    return make<Variable>(where.at(name), std::string_view(), name);
}

Node* TreeBuilder::member_name(Variable* variable) {
    if (variable->name_expression) return variable->name_expression;
    return make<String>({variable->begin, variable->end, variable->line}, variable->name);
}

Node* TreeBuilder::class_constant(Location where, Node* class_ref, Location name) {
    Node* constant = ascii::equal_ignoring_case(text(name), "class") ? nullptr : string(name);
    return make<ClassConstant>(where.at(class_ref), class_ref, constant);
}

Arguments* TreeBuilder::arguments(Sequence<Argument> items, bool makes_closure) {
    return arena_.make<Arguments>(items, makes_closure);
}

Argument* TreeBuilder::argument(Location where, Node* value) {
    return make<Argument>(where.at(value), std::string_view(), value);
}

Node* TreeBuilder::keyword_call(Location where, Location keyword, std::string_view function, Arguments* arguments) {
    return make<Call>(where, make<Name>(keyword, function, NameKind::FullyQualified), *arguments);
}

Node* TreeBuilder::unary(Location where, UnaryOp op, Node* operand) {
    if (op == UnaryOp::YieldFrom) mark_generator();
    return make<Unary>(where.at(operand), op, operand);
}

Node* TreeBuilder::binary(Location where, BinaryOp op, Node* left, Node* right) {
    return make<Binary>(where.at(left), op, left, right);
}

Node* TreeBuilder::yield(Location where, Node* key, Node* value) {
    mark_generator();
    return make<Yield>(value ? where.at(value) : where, key, value);
}

void TreeBuilder::mark_generator() {
    if (!open_functions_.empty()) open_functions_.back()->is_generator = true;
}

Block* TreeBuilder::block(Location where, Sequence<Node> statements) {
    if (where.empty()) where.begin = where.end;
    return make<Block>(where, statements, tokens_.line());
}

Block* TreeBuilder::body(Location where, Node* statement) {
    if (!statement) return block(where, {});
    if (statement->is<Block>() && !statement->as<Block>().is_group) return static_cast<Block*>(statement);
    return block(where, list(statement));
}

Node* TreeBuilder::group(Location where, Sequence<Node> statements) {
    Node* first = statements.items[0];
    if (statements.size > 1) return make<Block>(where.at(first), statements, tokens_.line(), true);
    return extend(where, first);
}

Node* TreeBuilder::use(Location where, UseKind kind, std::string_view prefix, Sequence<UseItem> items) {
    for (UseItem* item : List<UseItem>(items)) {
        if (kind != UseKind::Class) item->use_kind = kind;
        if (!prefix.empty()) item->name = arena_.copy(std::string(prefix).append("\\").append(item->name));
        if (item->name.starts_with('\\')) item->name.remove_prefix(1);
    }
    return make<Use>(prefix.empty() ? where.at(items.items[0]) : where, items);
}

void TreeBuilder::check_encoding(Sequence<Declarator> directives) {
    for (const Declarator* directive : List<Declarator>(directives)) {
        if (!ascii::equal_ignoring_case(directive->name, "encoding")) continue;
        const Node& value = *directive->value;
        if (!value.is<String>() && !value.is<Int>() && !value.is<Float>()) {
            tokens_.fail("Encoding must be a literal", Severity::CompileError);
        }
        const std::string name = value.is<String>() ? std::string(value.as<String>().value) : print_source(value);
        if (!decoded_) {
            tokens_.warn("declare(encoding=...) ignored because Zend multibyte feature is turned off by settings",
                         Severity::CompileWarning);
        } else if (!decoded_->knows_encoding(name)) {
            tokens_.warn("Unsupported encoding [" + name + "]", Severity::CompileWarning);
        }
    }
}

Node* TreeBuilder::halt_compiler(Location where) {
    tokens_.stop();
    return make<HaltCompiler>(where,
                              decoded_ ? static_cast<uint32_t>(decoded_->original_offset(where.end)) : where.end);
}

Text TreeBuilder::doc_comment() {
    const std::string_view comment = tokens_.take_doc_comment();
    return {comment.data(), comment.size()};
}

Modifiers TreeBuilder::add_modifier(Modifiers present, Modifiers added, ModifierTarget target) {
    std::string error = modifier_error(present, added, target);
    if (!error.empty()) tokens_.fail(std::move(error), Severity::CompileError);
    return present | added;
}

Modifiers TreeBuilder::modifiers(ModifierList written, ModifierTarget target) {
    Modifiers result = 0;
    for (const Modifiers* modifier : List<Modifiers>(written)) result = add_modifier(result, *modifier, target);
    return result;
}

void TreeBuilder::begin_function(FunctionKind kind, Location keyword, std::string_view name, bool returns_reference) {
    auto* function = make<Function>(keyword);
    function->function_kind = kind;
    function->name = name;
    function->doc_comment = doc_comment();
    function->returns_reference = returns_reference;
    function->has_parameter_list = true;
    open_functions_.push_back(function);
}

Function* TreeBuilder::end_function(Location where, Sequence<Parameter> parameters, Type* return_type, Node* body,
                                    Sequence<Capture> captures) {
    Function* function = open_functions_.back();
    open_functions_.pop_back();
    extend(where, function);
    function->end_line = tokens_.line();
    function->parameters = parameters;
    function->return_type = return_type;
    function->body = body;
    function->captures = captures;
    return function;
}

Class* TreeBuilder::class_like(Location where, ClassKind kind, std::string_view name, Text doc_comment, Name* parent,
                               Sequence<Name> interfaces, Sequence<Node> members) {
    auto* node = declaration<Class>(where, 0);
    node->class_kind = kind;
    node->name = name;
    node->doc_comment = doc_comment;
    node->parent = parent;
    node->interfaces = interfaces;
    node->members = members;
    return node;
}

Node* TreeBuilder::constants(Location where, Modifiers modifiers, Type* type, Sequence<Declarator> items) {
    auto* node = declaration<ConstantGroup>(where.at(items.items[0]), modifiers);
    node->type = type;
    node->constants = items;
    return node;
}

Node* TreeBuilder::properties(Location where, Modifiers modifiers, Type* type, Sequence<Declarator> items) {
    auto* node = declaration<PropertyGroup>(type ? where.at(type) : where.at(items.items[0]), modifiers);
    node->type = type;
    node->properties = items;
    return node;
}

TraitRule* TreeBuilder::trait_alias(Location where, TraitRule* rule, Modifiers modifier, std::string_view alias) {
    if (modifier) rule->modifiers = add_modifier(0, modifier, ModifierTarget::Method);
    rule->alias = alias;
    extend(where, rule);
    return rule;
}

Node* TreeBuilder::decorate(Location where, Node* node, Sequence<Attribute> attributes, Modifiers modifiers) {
    // The node is the builder's own, so it is not really const.
    auto* declaration = const_cast<Declaration*>(declaration_of(*node));  // NOLINT(*-const-cast)
    if (attributes.size) declaration->attributes = attributes;
    declaration->modifiers |= modifiers;
    node->begin = where.begin;
    return node;
}

}  // namespace tusk::syntax
