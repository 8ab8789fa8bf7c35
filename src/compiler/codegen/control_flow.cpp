// Leaving statements early (`break`, `continue`, `return`, `goto`), and `try`.
#include <algorithm>

#include "compiler/codegen/code_generator.h"

namespace tusk::compiler {
namespace {

Operand pending_return_of(Operand finally_state) { return Operand::temporary(finally_state.index + 1); }

}  // namespace

/// Frees what these hold and runs their `finally` blocks, innermost first.
void CodeGenerator::leave(std::span<const Enclosure> enclosures, Operand keeping) {
    for (size_t i = enclosures.size(); i-- > 0;) {
        const Enclosure& enclosure = enclosures[i];
        if (enclosure.kind == Enclosure::Kind::TryWithFinally) {
            emit(Op::CallFinally, enclosure.temporary).target = enclosure.exit.id;
            if (pending_return_of(enclosure.temporary) != keeping) free(pending_return_of(enclosure.temporary));
            continue;
        }
        free(enclosure.temporary);
        if (enclosure.kind == Enclosure::Kind::Finally) free(pending_return_of(enclosure.temporary));
    }
}

void CodeGenerator::emit_break(const ast::Node* depth_node, bool is_continue) {
    const std::string_view keyword = is_continue ? "continue" : "break";
    if (depth_node && depth_node->kind > ast::Kind::String)
        error("'{}' operator with non-integer operand is no longer supported", keyword);
    const int64_t depth = !depth_node ? 1 : (depth_node->is<ast::Int>() ? depth_node->as<ast::Int>().value : 0);
    if (depth < 1) error("'{}' operator accepts only positive integers", keyword);

    std::vector<size_t> loops;
    for (size_t i = enclosures_.size(); i-- > 0;) {
        if (enclosures_[i].kind <= Enclosure::Kind::Switch) loops.push_back(i);
    }
    if (loops.empty()) error("'{}' not in the 'loop' or 'switch' context", keyword);
    if (std::cmp_greater(depth, loops.size())) error("Cannot '{}' {} levels", keyword, depth);
    const Enclosure& target = enclosures_[loops[static_cast<size_t>(depth - 1)]];
    const std::span inner(&target + 1, enclosures_.data() + enclosures_.size() - (&target + 1));
    if (std::ranges::count(inner, Enclosure::Kind::Finally, &Enclosure::kind))
        error("jump out of a finally block is disallowed");

    if (is_continue && target.kind == Enclosure::Kind::Switch) {
        const std::string level = depth == 1 ? "" : fmt::format(" {}", depth);
        const std::string hint =
            std::cmp_less(depth, loops.size()) ? fmt::format(". Did you mean to use \"continue {}\"?", depth + 1) : "";
        file_.diagnose(Severity::CompileWarning, line,
                       "\"continue{0}\" targeting switch is equivalent to \"break{0}\"{1}", level, hint);
    }
    leave(inner);
    jump(is_continue ? target.next : target.exit);
}

void CodeGenerator::check_return(const ast::Node* expression) {
    const TypeDecl& type = function_.return_type;
    const std::string_view kind = file_.current_class ? "method" : "function";
    if (type.mask & TypeDecl::kNever) error("A never-returning {} must not return", kind);
    if ((type.mask & TypeDecl::kVoid) && expression) {
        error("A void {} must not return a value{}", kind,
              folder_.fold(*expression).is_null() ? " (did you mean \"return;\" instead of \"return null;\"?)" : "");
    }
    if (!(type.mask & TypeDecl::kVoid) && !expression) {
        error("A {} with return type must return a value{}", kind,
              type.allows(Type::Null) ? " (did you mean \"return null;\" instead of \"return;\"?)" : "");
    }
}

void CodeGenerator::emit_return(const ast::Node* expression) {
    const bool is_generator = function_.is(FunctionFlag::Generator);
    const TypeDecl& type = function_.return_type;
    if (type.is_declared() && !is_generator) check_return(expression);
    const bool by_reference = function_.is(FunctionFlag::ReturnsReference) && !is_generator;

    // Each arm can return by itself, which saves a move and a jump.
    if (const auto* ternary = expression ? expression->try_as<ast::Ternary>() : nullptr;
        ternary && ternary->if_true && !ternary->condition->is<ast::Ternary>() && !by_reference &&
        enclosures_.empty()) {
        const Label otherwise = make_label();
        branch(*ternary->condition, otherwise, false);
        emit_return(ternary->if_true);
        bind(otherwise);
        return emit_return(ternary->if_false);
    }

    const TemporaryScope temporaries(*this);
    Operand result = constant(Value());
    if (expression)
        result = by_reference && (is_variable(*expression) || is_call(*expression) || is_pipe(*expression))
                     ? reference(*expression)
                     : value(*expression);
    bool verifies = !is_generator && !type.is_mixed() && !(type.mask & TypeDecl::kVoid) &&
                    !(result.is_constant() && type.allows(value_of(result).type()));
    const auto outermost_try = std::ranges::find(enclosures_, Enclosure::Kind::TryWithFinally, &Enclosure::kind);
    if (outermost_try != enclosures_.end()) {
        const Operand pending = pending_return_of(outermost_try->temporary);
        free(pending);
        move(pending, result);
        result = pending;
    }
    // A wrong type throws inside the `try`. A reference may change in the `finally`, so is checked again.
    if (verifies && !enclosures_.empty() &&
        (outermost_try != enclosures_.end() ||
         std::ranges::count(enclosures_, Enclosure::Kind::Finally, &Enclosure::kind))) {
        if (!result.is_temporary()) {
            const Operand copy = temporary();
            move(copy, std::exchange(result, copy));
        }
        emit(Op::VerifyReturn, {}, result.held());
        verifies = by_reference;
    }
    leave(enclosures_, result);

    Op op = by_reference ? Op::ReturnReference : Op::Return;
    if (is_generator) op = Op::ReturnFromGenerator;
    if (function_.is(FunctionFlag::Script)) op = Op::ReturnFromScript;
    emit(op, {}, result, Operand::number(verifies));
}

void CodeGenerator::emit_try(const ast::Try& node) {
    if (!node.finally && node.catches.empty()) error("Cannot use try without catch or finally");
    if (!node.finally) return emit_catches(node);

    const Operand state = temporary(2);
    const Label finally = make_label();
    const Label done = make_label();
    const uint32_t begin = position();
    enclosures_.push_back({Enclosure::Kind::TryWithFinally, finally, finally, state});
    node.catches.empty() ? emit_block(*node.body) : emit_catches(node);
    add_range(LiveRange::Kind::Finally, begin, state, finally.id);
    line = node.finally->line;
    leave({&enclosures_.back(), 1});
    jump(done);

    enclosures_.back() = {Enclosure::Kind::Finally, done, done, state};
    bind(finally);
    const uint32_t finally_begin = position();
    emit_block(*node.finally);
    add_range(LiveRange::Kind::InFinally, finally_begin, state);
    enclosures_.pop_back();
    emit(Op::EndFinally, {}, state);
    bind(done);
}

void CodeGenerator::emit_catches(const ast::Try& node) {
    const Operand exception = temporary();
    const Label handler = make_label();
    const Label done = make_label();
    const uint32_t begin = position();
    emit_block(*node.body);
    add_range(LiveRange::Kind::Catch, begin, exception, handler.id);
    jump(done);

    bind(handler);
    for (const ast::Catch* clause : node.catches) {
        const Label matched = make_label();
        const Label next = make_label();
        line = clause->line;
        for (const ast::Name* type : clause->types) {
            if (class_fetch_of(*type)) error("Bad class name in the catch statement");
            const Outcome outcome = type == clause->types.back() ? Outcome{{}, next, true} : Outcome{{}, matched};
            emit_test(Op::IsInstance, outcome, exception.held(), class_operand(*type));
        }
        bind(matched);
        if (clause->variable == "this") error("Cannot re-assign $this");
        move(clause->variable.empty() ? Operand() : variable(clause->variable), exception);
        emit_block(*clause->body);
        jump(done);
        bind(next);
    }
    emit(Op::Throw, {}, exception);
    bind(done);
}

void CodeGenerator::emit_label(std::string_view name) {
    if (std::ranges::count(goto_labels_, name, &GotoEnd::name)) error("Label '{}' already defined", name);
    goto_labels_.push_back({make_label(), enclosures_, name, line});
    bind_checkpoint(goto_labels_.back().label).quiet = true;
}

// A `goto` jumps to the end of the function, where its label is known and so is what it has to leave.
void CodeGenerator::resolve_gotos() {
    for (const GotoEnd& from : gotos_) {
        line = from.line;
        const auto to = std::ranges::find(goto_labels_, from.name, &GotoEnd::name);
        if (to == goto_labels_.end()) error("'goto' to undefined label '{}'", from.name);
        const auto [first_left, first_entered] =
            std::ranges::mismatch(from.enclosures, to->enclosures,
                                  [](const Enclosure& a, const Enclosure& b) { return a.exit.id == b.exit.id; });
        for (const Enclosure& entered : std::span(first_entered, to->enclosures.end())) {
            if (entered.kind <= Enclosure::Kind::Switch) error("'goto' into loop or switch statement is disallowed");
            if (entered.kind == Enclosure::Kind::Finally) error("jump into a finally block is disallowed");
        }
        const std::span left(first_left, from.enclosures.end());
        if (std::ranges::count(left, Enclosure::Kind::Finally, &Enclosure::kind))
            error("jump out of a finally block is disallowed");
        bind(from.label);
        leave(left);
        jump(to->label);
    }
}

}  // namespace tusk::compiler
