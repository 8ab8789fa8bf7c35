// Tests, which either branch or make a boolean, and `switch` and `match`.
#include <cmath>

#include "base/ascii.h"
#include "compiler/codegen/code_generator.h"
#include "runtime/convert.h"

namespace tusk::compiler {
namespace {

using ast::BinaryOp;

bool is_test_operator(BinaryOp op) { return op >= BinaryOp::Equal && op <= BinaryOp::Xor && op != BinaryOp::Spaceship; }

bool is_boolean(const ast::Node& node) {
    if (const auto* binary = node.try_as<ast::Binary>()) return is_test_operator(binary->op);
    if (const auto* unary = node.try_as<ast::Unary>())
        return unary->op == ast::UnaryOp::Not || unary->op == ast::UnaryOp::Empty;
    return node.is<ast::Isset>() || node.is<ast::InstanceOf>();
}

bool is_numeric(const String& text) {
    const ParsedNumber number = parse_number(text);
    return number.kind != ParsedNumber::Kind::None && !number.trailing_data;
}

}  // namespace

Instruction& CodeGenerator::emit_test(Op op, const Outcome& outcome, Operand b, Operand c) {
    Instruction& instruction = emit(op, outcome.destination, b, c);
    instruction.negated = outcome.negated;
    if (outcome.target) instruction.target = outcome.target->id;
    return instruction;
}

void CodeGenerator::settle(const Outcome& outcome, bool answer) {
    if (!outcome.target) return move(outcome.destination, constant(answer != outcome.negated));
    if (answer != outcome.negated) jump(*outcome.target);
}

/// `value`, for an operand that is read at once: `$x = ...` can then be read from `$x`.
Operand CodeGenerator::tested_value(const ast::Node& node) {
    const auto* assign = node.try_as<ast::Assign>();
    if (!assign || assign->by_reference || !is_plain_variable(*assign->target)) return value(node);
    emit_into(node, {});
    return variable(assign->target->as<ast::Variable>().name);
}

void CodeGenerator::test(const ast::Node& node, const Outcome& outcome) {
    const OriginScope origin(*this, node);
    check_stack(file_, node);
    line = node.line;
    const TemporaryScope temporaries(*this);
    if (const Value folded = folder_.fold(node);
        !folded.is_undefined() && !(folded.is_float() && std::isnan(folded.as_float()))) {
        return settle(outcome, to_bool(folded));
    }
    if (const auto* unary = node.try_as<ast::Unary>()) {
        if (unary->op == ast::UnaryOp::Not) return test(*unary->operand, outcome.inverted());
        if (unary->op == ast::UnaryOp::Empty)
            return test_presence(*unary->operand, Presence::NotEmpty, outcome.inverted());
    } else if (const auto* binary = node.try_as<ast::Binary>(); binary && is_test_operator(binary->op)) {
        return binary->op >= BinaryOp::And ? test_logical(*binary, outcome) : test_comparison(*binary, outcome);
    } else if (const auto* isset = node.try_as<ast::Isset>()) {
        return test_presence(*isset->operand, Presence::IsSet, outcome);
    } else if (const auto* instance = node.try_as<ast::InstanceOf>()) {
        const Operand object = value(*instance->operand);
        if (object.is_constant()) return settle(outcome, false);
        emit_test(Op::IsInstance, outcome, object, class_operand(*instance->class_ref, false));
        return;
    } else if (const auto* call = node.try_as<ast::Call>(); call && call->callee->is<ast::Name>() && outcome.target) {
        const ResolvedName name = file_.resolve_function(call->callee->as<ast::Name>());
        if (const std::optional<Intrinsic> intrinsic = intrinsic_for(name, call->arguments);
            intrinsic && is_predicate(*intrinsic)) {
            Instruction& instruction = emit_intrinsic(*intrinsic, name, call->arguments, {});
            instruction.negated = outcome.negated;
            instruction.target = outcome.target->id;
            return;
        }
    }
    emit_test(Op::IsTrue, outcome, tested_value(node));
}

void CodeGenerator::test_logical(const ast::Binary& node, const Outcome& outcome) {
    if (node.op == BinaryOp::Xor) {
        const Operand left = temporary();
        test(*node.left, {left, {}});
        const Operand right = temporary();
        test(*node.right, {right, {}});
        emit_test(Op::IsIdentical, outcome.inverted(), left, right);
        return;
    }
    const bool deciding = node.op == BinaryOp::Or;
    if (outcome.target && deciding != outcome.negated) {
        branch(*node.left, *outcome.target, deciding);
        return test(*node.right, outcome);
    }
    const Label decided = make_label();
    const Label done = make_label();
    branch(*node.left, decided, deciding);
    outcome.target || outcome.destination ? test(*node.right, outcome) : free(value(*node.right));
    if (outcome.destination) jump(done);
    bind(decided);
    if (outcome.destination) settle(outcome, deciding);
    bind(done);
}

void CodeGenerator::test_identical(Operand left, Operand right, const Outcome& outcome) {
    if (left.is_constant()) std::swap(left, right);
    if (right.is_constant() && value_of(right).type() <= Type::True) {
        emit_test(Op::IsType, outcome, left, Operand::number(type_bit(value_of(right).type())));
    } else {
        emit_test(Op::IsIdentical, outcome, left, right);
    }
}

void CodeGenerator::test_comparison(const ast::Binary& node, const Outcome& outcome) {
    const Operand left = folder_.fold(*node.right).is_undefined() ? value(*node.left) : tested_value(*node.left);
    const Operand right = left.is_constant() ? tested_value(*node.right) : value(*node.right);
    switch (node.op) {
        case BinaryOp::Identical: test_identical(left, right, outcome); break;
        case BinaryOp::NotIdentical: test_identical(left, right, outcome.inverted()); break;
        case BinaryOp::Equal: emit_test(Op::IsEqual, outcome, left, right); break;
        case BinaryOp::NotEqual: emit_test(Op::IsEqual, outcome.inverted(), left, right); break;
        case BinaryOp::Less: emit_test(Op::IsLess, outcome, left, right); break;
        case BinaryOp::LessEqual: emit_test(Op::IsLessOrEqual, outcome, left, right); break;
        case BinaryOp::Greater: emit_test(Op::IsLess, outcome, right, left); break;
        default: emit_test(Op::IsLessOrEqual, outcome, right, left); break;
    }
}

void CodeGenerator::test_presence(const ast::Node& operand, Presence presence, const Outcome& outcome) {
    if (!is_variable(operand)) {
        if (presence == Presence::NotEmpty) return test(operand, outcome);
        error("Cannot use isset() on the result of an expression (you can use \"null !== expression\" instead)");
    }
    if (is_variable_named(operand, "GLOBALS")) return settle(outcome, true);
    if (is_variable_named(operand, "this")) {
        function_.flags.set(FunctionFlag::UsesThis);
        emit_test(Op::RequireThis, outcome).quiet = true;
        return;
    }
    NullExit null_exit;
    const Path path = prepare(operand, Access::Quiet, &null_exit);
    if (!path.links.empty() && path.links.back().kind <= Link::Kind::Property) {
        const Link& last = path.links.back();
        const Operand container = read(path, path.links.size() - 1, Access::Quiet);
        Instruction& has = emit_test(last.kind == Link::Kind::Dimension ? Op::HasDimension : Op::HasProperty, outcome,
                                     container, last.key);
        has.mode = static_cast<uint8_t>(presence);
        has.quiet = true;
    } else if (const Operand found = read(path, path.links.size(), Access::Quiet); presence == Presence::NotEmpty) {
        emit_test(Op::IsTrue, outcome, found).quiet = true;
    } else {
        emit_test(Op::IsType, outcome.inverted(), found, Operand::number(TypeDecl::kNull)).quiet = true;
    }
    if (!null_exit) return;
    const Label done = make_label();
    jump(done);
    bind(*null_exit);
    settle(outcome, false);
    bind(done);
}

bool CodeGenerator::try_jump_table(Operand subject, std::span<const std::pair<const ast::Node*, Label>> cases,
                                   Label otherwise, bool strict) {
    constexpr size_t kFewestCases = 3;
    if (cases.size() < kFewestCases || subject.is_constant()) return false;
    Arr table = Array::make_map(cases.size());
    Type type = Type::Undefined;
    for (const auto& [node, label] : cases) {
        const Value key = folder_.fold(*node);
        if (!key.is_int() && !(key.is_string() && (strict || !is_numeric(key.as_string())))) return false;
        if (std::exchange(type, key.type()) != key.type() && !table->is_empty()) return false;
        const Key index = key.is_int() ? Key(key.as_int()) : Key::name(key.as_string());
        if (!table->contains(index)) table->add(index, label.id);
    }
    jump_by_table(subject, std::move(table), type, otherwise);
    body().code.back().quiet = !strict;
    return true;
}

void CodeGenerator::emit_case_tests(Operand subject, std::span<const std::pair<const ast::Node*, Label>> cases,
                                    Label otherwise, bool strict) {
    // A table settles all subjects of its type; only loose comparison can match others.
    if (!try_jump_table(subject, cases, otherwise, strict) || !strict) {
        const bool is_true = subject.is_constant() && value_of(subject).is_true();
        for (const auto& [node, label] : cases) {
            const TemporaryScope temporaries(*this);
            if (is_true && (!strict || is_boolean(*node))) {
                branch(*node, label, true);
            } else if (strict) {
                const uint32_t subject_line = line;
                const Operand condition = value(*node);
                line = subject_line;
                test_identical(subject, condition, {{}, label});
            } else {
                emit_test(Op::IsEqual, {{}, label}, subject, value(*node));
            }
        }
    }
    jump(otherwise);
}

void CodeGenerator::emit_match(const ast::Match& node, Operand destination) {
    const Operand subject = value(*node.subject);
    std::vector<std::pair<const ast::Node*, Label>> cases;
    std::vector<Label> arms;
    std::optional<Label> default_arm;
    for (const ast::MatchArm* arm : node.arms) {
        arms.push_back(make_label());
        for (const ast::Node* condition : arm->conditions) cases.emplace_back(condition, arms.back());
        if (!arm->conditions.empty()) continue;
        if (default_arm) file_.error(arm->line, "Match expressions may only contain one default arm");
        default_arm = arms.back();
    }
    const Label unmatched = default_arm.value_or(make_label());
    const Label done = make_label();
    emit_case_tests(subject.held(), cases, unmatched, true);
    if (!default_arm) {
        bind(unmatched);
        line = node.line;
        emit(Op::NoMatch, {}, subject.held()).quiet = !cases.empty();
    }
    for (size_t i = 0; i < arms.size(); ++i) {
        bind(arms[i]);
        emit_into(*node.arms[i]->result, destination);
        if (i + 1 < arms.size()) jump(done);
    }
    bind(done);
    free(subject);
}

void CodeGenerator::emit_switch(const ast::Switch& node) {
    const Operand subject = value(*node.subject);
    std::vector<std::pair<const ast::Node*, Label>> cases;
    std::vector<Label> bodies;
    std::optional<Label> default_case;
    for (const ast::SwitchCase* branch : node.cases) {
        if (branch->ends_with_semicolon) {
            file_.diagnose(Severity::Deprecated, branch->line,
                           "Case statements followed by a semicolon (;) are deprecated, use a colon (:) instead");
        }
        bodies.push_back(make_label());
        if (branch->value) {
            cases.emplace_back(branch->value, bodies.back());
        } else if (std::exchange(default_case, bodies.back())) {
            file_.error(branch->line, "Switch statements may only contain one default clause");
        }
    }
    const Label done = make_label();
    emit_case_tests(subject.held(), cases, default_case.value_or(done), false);
    enclosures_.push_back({Enclosure::Kind::Switch, done, done, subject});
    for (size_t i = 0; i < bodies.size(); ++i) {
        bind(bodies[i]);
        emit_block(*node.cases[i]->body);
    }
    enclosures_.pop_back();
    bind(done);
    free(subject);
}

}  // namespace tusk::compiler
