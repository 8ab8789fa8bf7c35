#include <algorithm>
#include <optional>
#include <utility>

#include "base/numbers.h"
#include "syntax/characters.h"
#include "syntax/printer.h"

namespace tusk::syntax {

using namespace ast;

namespace {

constexpr size_t kDeepestPrinted = 500;

Printer::Binding tighter(Printer::Binding binding) { return static_cast<Printer::Binding>(binding + 1); }

Printer::Binding binding_of(BinaryOp op) {
    using enum BinaryOp;
    switch (op) {
        case Xor: return Printer::kXor;
        case Coalesce: return Printer::kCoalesce;
        case Or: return Printer::kOr;
        case And: return Printer::kAnd;
        case BitOr: return Printer::kBitOr;
        case BitXor: return Printer::kBitXor;
        case BitAnd: return Printer::kBitAnd;
        case Equal:
        case NotEqual:
        case Identical:
        case NotIdentical: return Printer::kEquality;
        case Pipe: return Printer::kPipe;
        case Concat: return Printer::kConcat;
        case ShiftLeft:
        case ShiftRight: return Printer::kShift;
        case Add:
        case Subtract: return Printer::kSum;
        case Multiply:
        case Divide:
        case Modulo: return Printer::kProduct;
        case Power: return Printer::kPower;
        default: return Printer::kComparison;
    }
}

bool is_control(char c) { return static_cast<uint8_t>(c) < ' '; }

bool is_label(std::string_view text) {
    return !text.empty() && is_label_start(text[0]) && std::all_of(text.begin(), text.end(), is_label_part);
}

/// PHP joins concatenated literals as it parses, so they print as one.
std::optional<std::string> joined_literals(const Node& node, size_t depth = 0) {
    if (const auto* text = node.try_as<String>()) return std::string(text->value);
    if (const auto* number = node.try_as<Int>()) return std::to_string(number->value);
    const auto* concat = node.try_as<Binary>();
    if (!concat || concat->op != BinaryOp::Concat || depth == kDeepestPrinted) return {};
    const auto right = joined_literals(*concat->right, depth + 1);
    auto left = right ? joined_literals(*concat->left, depth + 1) : std::nullopt;
    if (left && right) *left += *right;
    return left;
}

/// Encloses what is written during its life.
class Parentheses {
public:
    Parentheses(std::string& out, bool needed) : out_(out), needed_(needed) {
        if (needed_) out_ += '(';
    }
    Parentheses(const Parentheses&) = delete;
    Parentheses& operator=(const Parentheses&) = delete;
    ~Parentheses() {
        if (needed_) out_ += ')';
    }

private:
    std::string& out_;
    bool needed_;
};

}  // namespace

std::string print_source(const Node& node, const PrintOptions& options) {
    Printer printer(options);
    printer.print(node);
    return printer.take_text();
}

void Printer::print(const Node& node, Binding outer) {
    if (depth_ == kDeepestPrinted) return write("...");
    ++depth_;
    if (!operation(node, outer) && !operand(node) && !statement(node)) declaration(node);
    --depth_;
}

bool Printer::operation(const Node& node, Binding outer) {
    if (const auto* n = node.try_as<Unary>()) {
        unary(*n, outer);
    } else if (const auto* n = node.try_as<Binary>()) {
        binary(*n, outer);
    } else if (const auto* n = node.try_as<Assign>()) {
        infix(*n->target, n->by_reference ? "=&" : "=", *n->value, kAssign, outer);
    } else if (const auto* n = node.try_as<CompoundAssign>()) {
        infix(*n->target, std::string(spelling(n->op)) + "=", *n->value, kAssign, outer);
    } else if (const auto* n = node.try_as<Cast>()) {
        const Parentheses parentheses(out_, outer > kPrefix);
        write("(", spelling(n->type), ")");
        print(*n->operand, n->type == CastType::Void ? kLoosest : tighter(kPrefix));
    } else if (const auto* n = node.try_as<Ternary>()) {
        const Parentheses parentheses(out_, outer > kTernary);
        print(*n->condition, kTernary);
        write(n->if_true ? " ? " : " ?");
        if (n->if_true) print(*n->if_true, tighter(kTernary));
        write(n->if_true ? " : " : ": ");
        print(*n->if_false, tighter(kTernary));
    } else if (const auto* n = node.try_as<Yield>()) {
        const Parentheses parentheses(out_, outer > kYield);
        write("yield ");
        if (n->key) print(*n->key, kYield);
        write(n->key ? " => " : "");
        if (n->value) print(*n->value, kYield);
    } else {
        return false;
    }
    return true;
}

void Printer::unary(const Unary& node, Binding outer) {
    using enum UnaryOp;
    const std::string_view op = spelling(node.op);
    if (node.op == Clone) return write("\\clone(", node.operand, ")");
    if (node.op == Empty) return write("empty(", node.operand, ")");
    if (node.op == Throw) return write("throw ", node.operand);
    Binding binding = kPrefix;
    if (node.op == Print) binding = kPrint;
    if (node.op == YieldFrom) binding = kYieldFrom;
    const Parentheses parentheses(out_, outer > binding);
    const bool is_postfix = node.op == PostIncrement || node.op == PostDecrement;
    if (!is_postfix) write(op, binding == kPrefix ? "" : " ");
    print(*node.operand, tighter(binding));
    if (is_postfix) write(op);
}

void Printer::binary(const Binary& node, Binding outer) {
    if (const auto text = joined_literals(node)) return string(*text);
    infix(*node.left, spelling(node.op), *node.right, binding_of(node.op), outer);
}

void Printer::infix(const Node& left, std::string_view op, const Node& right, Binding binding, Binding outer) {
    const bool groups_right = binding == kAssign || binding == kCoalesce || binding == kPower;
    const bool groups_left = !groups_right && binding != kEquality && binding != kComparison;
    const Parentheses parentheses(out_, outer > binding);
    print(left, groups_left ? binding : tighter(binding));
    write(" ", op, " ");
    print(right, groups_right ? binding : tighter(binding));
}

bool Printer::operand(const Node& node) {
    if (const auto* n = node.try_as<Int>()) {
        write(format_int(n->value).view());
    } else if (const auto* n = node.try_as<Float>()) {
        write(format_double(n->value, options_.precision, true).view());
    } else if (const auto* n = node.try_as<String>()) {
        string(n->value);
    } else if (const auto* n = node.try_as<Interpolation>()) {
        interpolation(*n);
    } else if (const auto* n = node.try_as<Name>()) {
        if (n->name_kind == NameKind::Relative) write("namespace\\");
        write(n->name_kind == NameKind::FullyQualified ? "\\" : "", n->text);
    } else if (const auto* n = node.try_as<Constant>()) {
        name(*n->name, UseKind::Constant);
    } else if (const auto* n = node.try_as<MagicConstant>()) {
        write(spelling(n->which));
    } else if (const auto* n = node.try_as<Array>()) {
        write("[", n->items, "]");
    } else if (const auto* n = node.try_as<ArrayItem>()) {
        if (n->key) print(*n->key, kArrayItem);
        write(n->key ? " => " : "", n->by_reference ? "&" : "", n->spread ? "..." : "");
        print(*n->value, n->spread ? kLoosest : kArrayItem);
    } else if (const auto* n = node.try_as<Variable>()) {
        write("$");
        n->name_expression ? member_name(*n->name_expression) : variable_name(n->name);
    } else if (const auto* n = node.try_as<Index>()) {
        print(*n->base, kIndex);
        write("[", n->index, "]");
    } else if (const auto* n = node.try_as<Property>()) {
        write(n->object, n->nullsafe ? "?->" : "->");
        member_name(*n->name);
    } else if (const auto* n = node.try_as<MethodCall>()) {
        write(n->object, n->nullsafe ? "?->" : "->");
        member_name(*n->name);
        write(n->arguments);
    } else if (const auto* n = node.try_as<StaticProperty>()) {
        name(*n->class_ref, UseKind::Class);
        write("::$");
        member_name(*n->name);
    } else if (const auto* n = node.try_as<StaticCall>()) {
        name(*n->class_ref, UseKind::Class);
        write("::");
        member_name(*n->name);
        write(n->arguments);
    } else if (const auto* n = node.try_as<ClassConstant>()) {
        name(*n->class_ref, UseKind::Class);
        const auto text = n->name ? joined_literals(*n->name) : "class";
        text ? write("::", *text) : write("::", n->name);
    } else if (const auto* n = node.try_as<Call>()) {
        const auto* closure = n->callee->try_as<Function>();
        const bool enclose = closure && closure->function_kind == FunctionKind::Closure;
        enclose ? write("(", closure, ")") : name(*n->callee, UseKind::Function);
        write(n->arguments);
    } else if (const auto* n = node.try_as<Argument>()) {
        write(n->name, n->name.empty() ? "" : ": ", n->spread ? "..." : "", n->value);
    } else if (const auto* n = node.try_as<New>()) {
        instantiation(*n);
    } else if (const auto* n = node.try_as<InstanceOf>()) {
        write(n->operand, " instanceof ");
        name(*n->class_ref, UseKind::Class);
    } else if (const auto* n = node.try_as<Isset>()) {
        write("isset(", n->operand, ")");
    } else if (const auto* n = node.try_as<Include>()) {
        write(spelling(n->include_kind), "(", n->operand, ")");
    } else if (const auto* n = node.try_as<Match>()) {
        match(*n);
    } else {
        return false;
    }
    return true;
}

void Printer::string(std::string_view value) {
    const char quote = std::any_of(value.begin(), value.end(), is_control) ? '"' : '\'';
    out_ += quote;
    escaped(value, quote);
    out_ += quote;
}

void Printer::escaped(std::string_view text, char quote) {
    constexpr std::string_view kControls = "\n\r\t\f\v\x1b";
    constexpr std::string_view kLetters = "nrtfve";
    for (const char c : text) {
        if (const size_t known = kControls.find(c); known != kControls.npos) {
            out_ += {'\\', kLetters[known]};
        } else if (is_control(c)) {
            out_ += {'\\', '0', static_cast<char>('0' + c / 8), static_cast<char>('0' + c % 8)};
        } else {
            if (c == quote || c == '\\' || (c == '$' && quote != '\'')) out_ += '\\';
            out_ += c;
        }
    }
}

void Printer::interpolation(const Interpolation& node) {
    const char quote = node.is_command ? '`' : '"';
    out_ += quote;
    for (size_t i = 0; i < node.parts.size(); ++i) {
        const Node* part = node.parts[i];
        const auto* next = i + 1 < node.parts.size() ? node.parts[i + 1]->try_as<String>() : nullptr;
        const bool runs_on = next && !next->value.empty() && (next->value[0] == '[' || is_label_part(next->value[0]));
        if (const auto* text = part->try_as<String>()) {
            escaped(text->value, quote);
        } else if (part->is<Variable>() && !part->as<Variable>().name_expression && !runs_on) {
            write(part);
        } else {
            write("{", part, "}");
        }
    }
    out_ += quote;
}

void Printer::name(const Node& node, UseKind role) {
    if (node.is<Name>() && options_.resolve_name) return write(options_.resolve_name(node.as<Name>(), role));
    node.is<String>() ? write("\\", node.as<String>().value) : print(node);
}

void Printer::member_name(const Node& node) {
    if (node.is<String>()) return variable_name(node.as<String>().value);
    node.is<Variable>() ? print(node) : write("{", &node, "}");
}

void Printer::variable_name(std::string_view text) { is_label(text) ? write(text) : write("{", text, "}"); }

void Printer::instantiation(const New& node) {
    write("new ");
    if (const auto* anonymous = node.class_ref->try_as<Class>()) {
        attributes(*anonymous, false);
        write("class");
        if (!node.arguments.items.empty() || node.arguments.makes_closure) write(node.arguments);
        return class_body(*anonymous);
    }
    name(*node.class_ref, UseKind::Class);
    write(node.arguments);
}

void Printer::match(const Match& node) {
    write("match (", node.subject, ") {\n");
    ++indent_;
    for (const MatchArm* arm : node.arms) {
        start_line();
        write(arm->conditions, arm->conditions.empty() ? "default => " : " => ");
        // PHP forgets the indentation inside a result.
        const size_t indent = std::exchange(indent_, 0);
        write(arm->result, ",\n");
        indent_ = indent;
    }
    --indent_;
    start_line();
    write("}");
}

}  // namespace tusk::syntax
