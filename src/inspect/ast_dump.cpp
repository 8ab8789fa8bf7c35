#include "inspect/ast_dump.h"

#include <fmt/core.h>

#include <algorithm>
#include <initializer_list>
#include <vector>

#include "base/numbers.h"
#include "syntax/source_printer.h"

namespace tusk::inspect {
namespace {

/// Joins the words that are not empty.
std::string words(std::initializer_list<std::string_view> list) {
    std::string result;
    for (const std::string_view word : list) {
        if (!word.empty()) result.append(result.empty() ? "" : " ").append(word);
    }
    return result;
}

std::string_view flag(bool is_set, std::string_view name) { return is_set ? name : ""; }
std::string variable(std::string_view name) { return name.empty() ? "" : "$" + std::string(name); }

template <class Enum>
std::string_view choice(Enum value, std::initializer_list<std::string_view> names) {
    return names.begin()[static_cast<size_t>(value)];
}

/// What a node holds besides its children.
std::string details(const ast::Node& node) {
    using ast::Kind;
    switch (node.kind) {
        case Kind::Int:
        case Kind::Float:
        case Kind::String:
        case Kind::Name:
        case Kind::MagicConstant:
        case Kind::Capture:
        case Kind::UseItem:
        case Kind::TraitRule: return syntax::print_source(node, {.precision = kShortestPrecision});
        default: break;
    }
    if (const auto* n = node.try_as<ast::Interpolation>()) return words({flag(n->is_command, "command")});
    if (const auto* n = node.try_as<ast::Variable>()) return variable(n->name);
    if (const auto* n = node.try_as<ast::ArrayItem>())
        return words({flag(n->by_reference, "&"), flag(n->spread, "...")});
    if (const auto* n = node.try_as<ast::Property>()) return words({flag(n->nullsafe, "nullsafe")});
    if (const auto* n = node.try_as<ast::ClassConstant>()) return words({flag(!n->name, "class")});
    if (const auto* n = node.try_as<ast::Call>()) return words({flag(n->arguments.makes_closure, "(...)")});
    if (const auto* n = node.try_as<ast::StaticCall>()) return words({flag(n->arguments.makes_closure, "(...)")});
    if (const auto* n = node.try_as<ast::MethodCall>()) {
        return words({flag(n->nullsafe, "nullsafe"), flag(n->arguments.makes_closure, "(...)")});
    }
    if (const auto* n = node.try_as<ast::Argument>()) return words({n->name, flag(n->spread, "...")});
    if (const auto* n = node.try_as<ast::Unary>()) {
        const bool is_postfix = n->op == ast::UnaryOp::PostIncrement || n->op == ast::UnaryOp::PostDecrement;
        return words({flag(is_postfix, "postfix"), spelling(n->op)});
    }
    if (const auto* n = node.try_as<ast::Binary>()) return words({spelling(n->op)});
    if (const auto* n = node.try_as<ast::CompoundAssign>()) return words({spelling(n->op)});
    if (const auto* n = node.try_as<ast::Assign>()) return words({flag(n->by_reference, "&")});
    if (const auto* n = node.try_as<ast::Cast>()) return words({spelling(n->type)});
    if (const auto* n = node.try_as<ast::Include>()) return words({spelling(n->include_kind)});
    if (const auto* n = node.try_as<ast::Foreach>()) return words({flag(n->by_reference, "&")});
    if (const auto* n = node.try_as<ast::Catch>()) return variable(n->variable);
    if (const auto* n = node.try_as<ast::Goto>()) return words({n->label});
    if (const auto* n = node.try_as<ast::Label>()) return words({n->name});
    if (const auto* n = node.try_as<ast::StaticVariable>()) return variable(n->name);
    if (const auto* n = node.try_as<ast::Namespace>()) return words({n->name});
    if (const auto* n = node.try_as<ast::HaltCompiler>()) return std::to_string(n->offset);
    if (const auto* n = node.try_as<ast::Declarator>()) return words({n->name});
    if (const auto* n = node.try_as<ast::EnumCase>()) return words({n->name});
    if (const auto* n = node.try_as<ast::Class>()) return words({spelling(n->class_kind), n->name});
    if (const auto* n = node.try_as<ast::Type>()) {
        return words({choice(n->type_kind, {"", "nullable", "union", "intersection"})});
    }
    if (const auto* n = node.try_as<ast::Parameter>()) {
        return words({flag(n->by_reference, "&"), flag(n->variadic, "..."), variable(n->name)});
    }
    if (const auto* n = node.try_as<ast::Function>()) {
        return words({choice(n->function_kind, {"", "method", "closure", "arrow", "hook"}),
                      flag(n->returns_reference, "&"), n->name, flag(n->is_generator, "generator")});
    }
    return {};
}

struct Row {
    const ast::Node* node;
    size_t depth;
    /// The row of its parent; -1 for the root.
    ptrdiff_t parent;

    std::string label() const {
        const ast::Declaration* declaration = declaration_of(*node);
        return words({ast::modifier_keywords(declaration ? declaration->modifiers : 0), details(*node)});
    }
};

std::vector<Row> flatten(const ast::Node& root) {
    std::vector<Row> rows;
    std::vector<Row> stack{{&root, 0, -1}};
    while (!stack.empty()) {
        const Row& row = rows.emplace_back(stack.back());
        stack.pop_back();
        const ptrdiff_t siblings = std::ssize(stack);
        for_each_child(*row.node,
                       [&](const ast::Node& child) { stack.push_back({&child, row.depth + 1, std::ssize(rows) - 1}); });
        std::reverse(stack.begin() + siblings, stack.end());
    }
    return rows;
}

std::string as_text(const std::vector<Row>& rows) {
    // Deeper nodes state their depth, so that the dump of a long chain is not quadratic in size.
    constexpr size_t kDeepestIndent = 60;
    std::string text;
    for (const Row& row : rows) {
        text.append(2 * std::min(row.depth, kDeepestIndent), ' ');
        text += words({row.depth > kDeepestIndent ? fmt::format("[{}]", row.depth) : "", kind_name(row.node->kind),
                       row.label(), fmt::format("@{}\n", row.node->line)});
    }
    return text;
}

std::string as_json(const std::vector<Row>& rows) {
    const auto convert = [&](const Row& row) {
        return fmt::format(R"({{"id":{},"parent":{},"kind":"{}","detail":{},"line":{},"begin":{},"end":{}}})",
                           &row - rows.data(), row.parent < 0 ? "null" : std::to_string(row.parent),
                           kind_name(row.node->kind), json_string(row.label()), row.node->line, row.node->begin,
                           row.node->end);
    };
    return json_array(rows, convert) + '\n';
}

std::string as_dot(const std::vector<Row>& rows) {
    constexpr size_t kLongestLabel = 60;
    std::string text =
        "digraph ast {\n  ordering=out\n  node [shape=box, style=rounded, fontname=monospace, fontsize=10]\n";
    for (size_t i = 0; i < rows.size(); ++i) {
        std::string label = rows[i].label();
        if (label.size() > kLongestLabel) label.replace(kLongestLabel, std::string::npos, "...");
        text += fmt::format("  n{} [label=\"{}{}{}\"]\n", i, kind_name(rows[i].node->kind), label.empty() ? "" : "\\n",
                            dot_text(label));
        if (rows[i].parent >= 0) text += fmt::format("  n{} -> n{}\n", rows[i].parent, i);
    }
    return text + "}\n";
}

}  // namespace

std::string dump_ast(const ast::Node& root, Format format) {
    const std::vector<Row> rows = flatten(root);
    return format == Format::Text ? as_text(rows) : format == Format::Json ? as_json(rows) : as_dot(rows);
}

}  // namespace tusk::inspect
