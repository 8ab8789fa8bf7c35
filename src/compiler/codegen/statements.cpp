// The dispatch over all statements, conditionals and loops.
#include <algorithm>

#include "compiler/codegen/code_generator.h"

namespace tusk::compiler {

using ast::Kind;

void CodeGenerator::emit_block(const ast::Block& block) {
    for (const ast::Node* statement : block.statements) emit_statement(*statement);
}

void CodeGenerator::emit_statement(const ast::Node& node) {
    const OriginScope origin(*this, node);
    check_stack(file_, node);
    const TemporaryScope temporaries(*this);
    line = node.line;
    switch (node.kind) {
        case Kind::Block: return emit_block(node.as<ast::Block>());
        case Kind::Label: return emit_label(node.as<ast::Label>().name);
        case Kind::ExpressionStatement: emit_into(*node.as<ast::ExpressionStatement>().expression, {}); break;
        case Kind::Echo: emit(Op::Echo, {}, value(*node.as<ast::Echo>().value)); break;
        case Kind::If: emit_if(node.as<ast::If>()); break;
        case Kind::While:
            emit_loop({&node.as<ast::While>().condition, 1}, {}, *node.as<ast::While>().body, true);
            break;
        case Kind::DoWhile:
            emit_loop({&node.as<ast::DoWhile>().condition, 1}, {}, *node.as<ast::DoWhile>().body, false);
            break;
        case Kind::For: {
            const auto& loop = node.as<ast::For>();
            for (const ast::Node* initializer : loop.initializers) emit_into(*initializer, {});
            emit_loop(loop.conditions, loop.steps, *loop.body, true);
            break;
        }
        case Kind::Foreach: emit_foreach(node.as<ast::Foreach>()); break;
        case Kind::Switch: emit_switch(node.as<ast::Switch>()); break;
        case Kind::Break: emit_break(node.as<ast::Break>().depth, false); break;
        case Kind::Continue: emit_break(node.as<ast::Continue>().depth, true); break;
        case Kind::Return: emit_return(node.as<ast::Return>().value); break;
        case Kind::Try: emit_try(node.as<ast::Try>()); break;
        case Kind::Goto:
            gotos_.push_back({make_label(), enclosures_, node.as<ast::Goto>().label, line});
            jump(gotos_.back().label);
            break;
        case Kind::Global: emit_global(*node.as<ast::Global>().variable); break;
        case Kind::StaticVariable: emit_static_variable(node.as<ast::StaticVariable>()); break;
        case Kind::Unset: emit_unset(*node.as<ast::Unset>().target); break;
        default: emit_declaration(node, false);
    }
    if (file_.ticks > 0 && body().code.back().op != Op::Tick) emit(Op::Tick, {}, Operand::number(file_.ticks));
}

void CodeGenerator::emit_if(const ast::If& node) {
    const Label done = make_label();
    for (const ast::IfBranch* arm : node.branches) {
        const Label next = make_label();
        if (arm->condition) branch(*arm->condition, next, false);
        emit_block(*arm->body);
        if (arm != node.branches.back()) jump(done);
        bind(next);
    }
    bind(done);
}

// The test is at the bottom, so that each round takes one branch.
void CodeGenerator::emit_loop(ast::List<> conditions, ast::List<> steps, const ast::Block& block, bool tests_first) {
    const Label start = make_label();
    const Label next = make_label();
    const Label check = make_label();
    const Label done = make_label();
    if (tests_first) jump(check);
    bind_checkpoint(start);
    enclosures_.push_back({Enclosure::Kind::Loop, done, next, {}});
    emit_block(block);
    enclosures_.pop_back();
    bind(next);
    for (const ast::Node* step : steps) emit_into(*step, {});
    bind(check);
    for (const ast::Node* condition : conditions) {
        condition == conditions.back() ? branch(*condition, start, true) : emit_into(*condition, {});
    }
    if (conditions.empty()) jump(start);
    bind(done);
}

void CodeGenerator::emit_foreach(const ast::Foreach& node) {
    if (node.key_by_reference) error("Key element cannot be a reference");
    if (node.key && node.key->is<ast::Array>()) error("Cannot use list as key element");
    const auto* pattern = node.value->try_as<ast::Array>();
    const bool by_reference = node.by_reference || (pattern && has_references(*pattern));
    const Label start = make_label();
    const Label next = make_label();
    const Label done = make_label();

    const Operand state = temporary(2);
    {
        const TemporaryScope temporaries(*this);
        const ast::Node* base = node.subject;
        while (base->is<ast::Index>()) base = base->as<ast::Index>().base;
        const bool has_place = (is_variable(*base) || is_call(*base)) && !is_short_circuited(*node.subject);
        const Operand subject = by_reference && has_place ? reference(*node.subject) : value(*node.subject);
        emit(Op::ForeachStart, state, subject, Operand::number(by_reference)).target = next.id;
    }
    const uint32_t head_line = line;
    const bool is_direct = !by_reference && is_plain_variable(*node.value);
    Operand element;
    Operand key;
    {
        const TemporaryScope temporaries(*this);
        element = is_direct ? value(*node.value) : temporary();
        if (node.key) key = is_direct && is_plain_variable(*node.key) ? value(*node.key) : temporary();
        bind_checkpoint(start);
        if (pattern) {
            destructure(*pattern, element);
            free(element);
        } else if (by_reference) {
            if (is_variable_named(*node.value, "this")) error("Cannot re-assign $this");
            check_writable(*node.value);
            bind(prepare(*node.value, Access::Write), element, {});
        } else if (!is_direct) {
            assign_to(*node.value, element);
        }
        if (key.is_temporary()) assign_to(*node.key, key);
    }
    enclosures_.push_back({Enclosure::Kind::Loop, done, next, state});
    emit_block(*node.body);
    enclosures_.pop_back();

    bind(next);
    line = head_line;
    emit(Op::ForeachAdvance, {}, state.held());
    emit(Op::ForeachFetch, element, state.held(), key).target = start.id;
    bind(done);
    free(state);
}

void CodeGenerator::emit_global(const ast::Variable& node) {
    if (is_variable_named(node, "this")) error("Cannot use $this as global variable");
    if (is_plain_variable(node)) {
        emit(Op::BindGlobal, variable(node.name), constant(node.name));
    } else if (node.name_expression) {
        need_scope();
        const Operand name = snapshot(*node.name_expression);
        const Operand shared = temporary();
        emit(Op::MakeReference, shared,
             place({{}, {{Link::Kind::Global, name.held(), line}}}, 1, Access::Write, PlaceUse::Reference));
        bind({{}, {{Link::Kind::Named, name, line}}}, shared, {});
    }
}

void CodeGenerator::emit_static_variable(const ast::StaticVariable& node) {
    if (node.name == "this") error("Cannot use $this as static variable");
    std::vector<Body::StaticVariable>& statics = body().static_variables;
    const Operand target = variable(node.name);
    const bool is_captured = target.index >= function_.parameters.size() &&
                             target.index < function_.parameters.size() + body().captures.size() &&
                             !body().captures[target.index - function_.parameters.size()].is_implicit;
    if (is_captured || std::ranges::count(statics, &intern(node.name), &Body::StaticVariable::name)) {
        error("Duplicate declaration of static variable ${}", node.name);
    }
    const Value literal = node.value ? folder_.fold(*node.value) : Value();
    const Operand number = Operand::number(statics.size());
    statics.push_back({&intern(node.name), literal.is_undefined() ? Value() : make_literal(literal)});

    const Label done = make_label();
    emit(Op::BindStatic, target, number).target = done.id;
    emit(Op::InitializeStatic, target, number, node.value ? value(*node.value) : constant(Value()));
    bind(done);
}

}  // namespace tusk::compiler
