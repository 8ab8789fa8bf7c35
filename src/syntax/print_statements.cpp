#include <vector>

#include "syntax/printer.h"

namespace tusk::syntax {

using namespace ast;

namespace {

/// Whether a semicolon follows the statement or member.
bool needs_semicolon(const Node& node) {
    switch (node.kind) {
        case Kind::Label:
        case Kind::If:
        case Kind::Switch:
        case Kind::While:
        case Kind::For:
        case Kind::Foreach:
        case Kind::Try:
        case Kind::Function:
        case Kind::Class:
        case Kind::TraitUse: return false;
        case Kind::Declare: return !node.as<Declare>().body;
        case Kind::Namespace: return !node.as<Namespace>().body;
        case Kind::PropertyGroup: return !node.as<PropertyGroup>().properties[0]->has_hook_list;
        default: return true;
    }
}

/// The `if` of an `else if` without braces.
const If* chained_if(const IfBranch& branch) {
    const List<> statements = branch.body->statements;
    if (branch.condition || statements.size() != 1 || statements[0]->begin != branch.body->begin) return nullptr;
    return statements[0]->try_as<If>();
}

Modifiers or_public(Modifiers modifiers) { return modifiers & kVisibility ? modifiers : modifiers | kPublic; }

}  // namespace

void Printer::lines(List<> statements) {
    for (const Node* node : statements) {
        if (!node->is<Block>()) start_line();
        print(*node);
        if (!node->is<Block>()) write(needs_semicolon(*node) ? ";\n" : "\n");
    }
}

void Printer::braces(List<> statements) {
    write(" {\n");
    ++indent_;
    lines(statements);
    --indent_;
    start_line();
    write("}");
}

bool Printer::statement(const Node& node) {
    const Block* body = nullptr;
    if (const auto* n = node.try_as<Block>()) {
        lines(n->statements);
    } else if (const auto* n = node.try_as<ExpressionStatement>()) {
        write(n->expression);
    } else if (const auto* n = node.try_as<Echo>()) {
        write("echo ", n->value);
    } else if (const auto* n = node.try_as<If>()) {
        branches(*n);
    } else if (const auto* n = node.try_as<While>()) {
        write("while (", n->condition, ")");
        body = n->body;
    } else if (const auto* n = node.try_as<DoWhile>()) {
        write("do");
        braces(n->body->statements);
        write(" while (", n->condition, ")");
    } else if (const auto* n = node.try_as<For>()) {
        write("for (", n->initializers, n->conditions.empty() ? ";" : "; ", n->conditions);
        write(n->steps.empty() ? ";" : "; ", n->steps, ")");
        body = n->body;
    } else if (const auto* n = node.try_as<Foreach>()) {
        write("foreach (", n->subject, " as ", n->key, n->key ? " => " : "", n->by_reference ? "&" : "", n->value, ")");
        body = n->body;
    } else if (const auto* n = node.try_as<Switch>()) {
        cases(*n);
    } else if (const auto* n = node.try_as<Break>()) {
        write(n->depth ? "break " : "break", n->depth);
    } else if (const auto* n = node.try_as<Continue>()) {
        write(n->depth ? "continue " : "continue", n->depth);
    } else if (const auto* n = node.try_as<Return>()) {
        write(n->value ? "return " : "return", n->value);
    } else if (const auto* n = node.try_as<Try>()) {
        write("try");
        braces(n->body->statements);
        join(n->catches, "");
        write(n->finally ? " finally" : "");
        body = n->finally;
    } else if (const auto* n = node.try_as<Catch>()) {
        write(" catch (");
        join(n->types, "|");
        write(n->variable.empty() ? "" : " $", n->variable, ")");
        body = n->body;
    } else if (const auto* n = node.try_as<Goto>()) {
        write("goto ", n->label);
    } else if (const auto* n = node.try_as<Label>()) {
        write(n->name, ":");
    } else if (const auto* n = node.try_as<Global>()) {
        write("global ", n->variable);
    } else if (const auto* n = node.try_as<StaticVariable>()) {
        write("static $", n->name);
        optional(" = ", n->value);
    } else if (const auto* n = node.try_as<Unset>()) {
        write("unset(", n->target, ")");
    } else if (const auto* n = node.try_as<Declare>()) {
        write("declare(", n->directives, ")");
        body = n->body;
    } else if (const auto* n = node.try_as<Namespace>()) {
        write(n->name.empty() ? "namespace" : "namespace ", n->name);
        body = n->body;
    } else if (const auto* n = node.try_as<Use>()) {
        write("use ", n->items);
    } else if (const auto* n = node.try_as<UseItem>()) {
        write(n->use_kind == UseKind::Function ? "function " : "", n->use_kind == UseKind::Constant ? "const " : "");
        write(n->name);
        optional(" as ", n->alias);
    } else if (node.is<HaltCompiler>()) {
        write("__HALT_COMPILER()");
    } else {
        return false;
    }
    if (body) braces(body->statements);
    return true;
}

void Printer::branches(const If& node) {
    for (const IfBranch* branch : node.branches) {
        if (const If* chained = chained_if(*branch)) return write(" else ", chained);
        if (branch != node.branches[0]) write(" else");
        if (branch->condition) write("if (", branch->condition, ")");
        braces(branch->body->statements);
    }
}

void Printer::cases(const Switch& node) {
    write("switch (", node.subject, ") {\n");
    for (const SwitchCase* item : node.cases) {
        ++indent_;
        start_line();
        write(item->value ? "case " : "default", item->value, ":\n");
        ++indent_;
        lines(item->body->statements);
        indent_ -= 2;
    }
    start_line();
    write("}");
}

// PHP leaves some modifiers out, hence the masks.
void Printer::declaration(const Node& node) {
    if (const auto* n = node.try_as<Function>()) {
        function(*n);
    } else if (const auto* n = node.try_as<Parameter>()) {
        parameter(*n);
    } else if (const auto* n = node.try_as<Capture>()) {
        write(n->by_reference ? "&$" : "$", n->name);
    } else if (const auto* n = node.try_as<Type>()) {
        write(n->type_kind == TypeKind::Nullable ? "?" : "", n->name);
        join(n->members, n->type_kind == TypeKind::Union ? "|" : "&");
    } else if (const auto* n = node.try_as<Class>()) {
        class_header(*n);
        class_body(*n);
        write("\n");
    } else if (const auto* n = node.try_as<ConstantGroup>()) {
        attributes(*n, true);
        if (indent_ > 0) modifiers(or_public(n->modifiers) & kVisibility);
        write("const ", n->type, n->type ? " " : "", n->constants);
    } else if (const auto* n = node.try_as<PropertyGroup>()) {
        attributes(*n, true);
        modifiers(n->modifiers & ~(kAbstract | kFinal));
        write(n->type, n->type ? " $" : "$");
        join(n->properties, ", $");
    } else if (const auto* n = node.try_as<Declarator>()) {
        write(n->name);
        optional(" = ", n->value);
        if (n->has_hook_list) hooks(n->hooks);
    } else if (const auto* n = node.try_as<EnumCase>()) {
        attributes(*n, true);
        write("case ", n->name);
        optional(" = ", n->value);
    } else if (const auto* n = node.try_as<TraitUse>()) {
        trait_use(*n);
    } else if (const auto* n = node.try_as<TraitRule>()) {
        write(n->trait, n->trait ? "::" : "", n->method);
        optional(" insteadof ", n->instead_of);
        const std::string visibility = modifier_keywords(n->modifiers & kVisibility);
        optional(" as ", visibility + (visibility.empty() || n->alias.empty() ? "" : " ") + std::string(n->alias));
    } else if (const auto* n = node.try_as<Attribute>()) {
        write(n->name);
        if (n->has_argument_list) write(n->arguments);
    }
}

void Printer::attributes(const Declaration& declaration, bool on_own_lines) {
    const List<Attribute> list = declaration.attributes;
    for (size_t i = 0; i < list.size(); ++i) {
        write(list[i]->starts_group ? "#[" : ", ", list[i]);
        if (i + 1 < list.size() && !list[i + 1]->starts_group) continue;
        write(on_own_lines ? "]\n" : "] ");
        if (on_own_lines) start_line();
    }
}

void Printer::modifiers(Modifiers set) {
    if (set) write(modifier_keywords(set), " ");
}

void Printer::function(const Function& node) {
    using enum FunctionKind;
    const FunctionKind kind = node.function_kind;
    const bool is_expression = kind == Closure || kind == Arrow;
    const bool enclose = kind == Arrow && node.parenthesized;
    write(enclose ? "(" : "");
    attributes(node, !is_expression);
    modifiers(kind == Method ? or_public(node.modifiers) : node.modifiers);
    write(kind == Arrow ? "fn" : "function ", node.returns_reference ? "&" : "", node.name, "(", node.parameters, ")");
    if (!node.captures.empty()) write(" use(", node.captures, ")");
    optional(": ", node.return_type);
    if (kind == Arrow) return write(" => ", node.body, enclose ? ")" : "");
    node.body ? braces(node.body->as<Block>().statements) : write(";");
    if (!is_expression) write("\n");
}

void Printer::parameter(const Parameter& node) {
    attributes(node, false);
    modifiers(node.modifiers & ~kReadonly);
    write(node.type, node.type ? " " : "", node.by_reference ? "&" : "", node.variadic ? "...$" : "$", node.name);
    optional(" = ", node.default_value);
    if (node.has_hook_list) hooks(node.hooks);
}

void Printer::hooks(List<Function> list) {
    write(" {\n");
    ++indent_;
    for (const Function* hook : list) {
        start_line();
        modifiers(hook->modifiers);
        write(hook->name);
        if (hook->body && hook->body->is<Block>()) {
            braces(hook->body->as<Block>().statements);
        } else {
            write(hook->body ? " => " : "", hook->body, ";");
        }
        write("\n");
    }
    --indent_;
    start_line();
    write("}");
}

void Printer::class_header(const Class& node) {
    attributes(node, true);
    modifiers(node.modifiers);
    write(spelling(node.class_kind), " ", node.name);
    optional(": ", node.backing_type);
}

void Printer::class_body(const Class& node) {
    optional(" extends ", node.parent);
    optional(" implements ", node.interfaces);
    braces(node.members);
}

void Printer::trait_use(const TraitUse& node) {
    write("use ", node.traits);
    const std::vector<Node*> rules(node.rules.begin(), node.rules.end());
    rules.empty() ? write(";") : braces(rules);
}

}  // namespace tusk::syntax
