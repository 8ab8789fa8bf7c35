// Everything that writes: `=`, `=&`, compound assignments and `unset`.
#include "compiler/codegen/code_generator.h"

namespace tusk::compiler {
namespace {

/// Whether `source` is the very variable that `target` writes into, as in `$a[0] = $a`.
bool is_assigned_to_itself(const ast::Node& target, const ast::Node& source) {
    const ast::Node* base = &target;
    while (base->is<ast::Index>()) base = base->as<ast::Index>().base;
    return is_plain_variable(source) && is_variable_named(*base, source.as<ast::Variable>().name);
}

}  // namespace

void CodeGenerator::check_writable(const ast::Node& target) {
    if (target.is<ast::Call>()) error("Can't use function return value in write context");
    if (is_call(target)) error("Can't use method return value in write context");
    if (is_short_circuited(target)) error("Can't use nullsafe operator in write context");
    if (is_variable_named(target, "GLOBALS"))
        error("$GLOBALS can only be modified using the $GLOBALS[$name] = $value syntax");
}

void CodeGenerator::emit_assign(const ast::Assign& node, Operand destination) {
    const ast::Node& target = *node.target;
    if (is_variable_named(target, "this")) error("Cannot re-assign $this");
    check_writable(target);
    if (node.by_reference) return emit_reference_assign(node, destination);
    if (target.is<ast::Array>()) return emit_destructuring(node, destination);
    if (is_plain_variable(target) && !destination) return emit_into(*node.value, value(target));
    const Path path = prepare(target, Access::Write);
    store(path, is_assigned_to_itself(target, *node.value) ? snapshot(*node.value) : value(*node.value), destination);
}

void CodeGenerator::store(const Path& target, Operand source, Operand destination) {
    constexpr Op kOps[] = {Op::SetDimension, Op::SetProperty, Op::SetStatic};
    if (target.links.empty() && !destination) return move(target.base, source);
    if (target.links.empty() || target.links.back().kind >= Link::Kind::Named) {
        emit(Op::Assign, destination, place(target, target.links.size(), Access::Write, PlaceUse::Object), {}, source);
        return;
    }
    const Link& last = target.links.back();
    emit(kOps[static_cast<size_t>(last.kind)], destination, container_of_last(target, Access::Write), last.key, source);
}

void CodeGenerator::assign_to(const ast::Node& target, Operand source) {
    if (is_variable_named(target, "this")) error("Cannot re-assign $this");
    check_writable(target);
    const TemporaryScope temporaries(*this);
    store(prepare(target, Access::Write), source, {});
}

Operand CodeGenerator::reference(const ast::Node& node, Operand destination) {
    if (is_short_circuited(node)) error("Cannot take reference of a nullsafe chain");
    const Operand result = top_temporary(destination);
    const TemporaryScope temporaries(*this);
    if (is_pipe(node)) {
        emit_pipe(node.as<ast::Binary>(), {.destination = result, .use = ResultUse::Reference});
    } else if (is_call(node)) {
        emit_call(node, {.destination = result, .use = ResultUse::Reference});
    } else {
        const Path path = prepare(node, Access::Write);
        emit(Op::MakeReference, result, place(path, path.links.size(), Access::Write, PlaceUse::Reference));
    }
    return result;
}

void CodeGenerator::emit_reference_assign(const ast::Assign& node, Operand destination) {
    if (is_variable_named(*node.value, "GLOBALS")) error("Cannot acquire reference to $GLOBALS");
    reject_intrinsic_result(*node.value);
    const Path target = prepare(*node.target, Access::Write);
    bind(target, reference(*node.value), destination);
}

void CodeGenerator::bind(const Path& target, Operand source, Operand destination) {
    const Link::Kind kind = target.links.empty() ? Link::Kind::Named : target.links.back().kind;
    if (kind == Link::Kind::Property || kind == Link::Kind::Static) {
        emit(kind == Link::Kind::Static ? Op::BindStaticProperty : Op::BindProperty, destination,
             container_of_last(target, Access::Write), target.links.back().key, source);
    } else {
        emit(Op::BindReference, destination, place(target, target.links.size(), Access::Write, PlaceUse::Reference), {},
             source);
    }
}

void CodeGenerator::update(const Path& target, Update update, Operand operand, Operand destination) {
    constexpr Op kOps[] = {Op::UpdateDimension, Op::UpdateProperty, Op::UpdateStatic};
    if (target.links.empty() && target.base.is_variable() && !is_step(update) && !destination) {
        emit(op_for(static_cast<BinaryOperator>(update)), target.base, target.base, operand);
    } else if (target.links.empty() || target.links.back().kind >= Link::Kind::Named) {
        emit(Op::UpdateVariable, update, destination,
             place(target, target.links.size(), Access::ReadWrite, PlaceUse::Object), {}, operand);
    } else {
        const Link& last = target.links.back();
        emit(kOps[static_cast<size_t>(last.kind)], update, destination, container_of_last(target, Access::ReadWrite),
             last.key, operand);
    }
}

void CodeGenerator::emit_compound_assign(const ast::CompoundAssign& node, Operand destination) {
    check_writable(*node.target);
    const std::optional<BinaryOperator> op = runtime_operator(node.op);
    if (!op) return emit_coalescing_assign(node, destination);
    const Path target = prepare(*node.target, Access::ReadWrite);
    const bool needs_copy = !target.links.empty() && is_assigned_to_itself(*node.target, *node.value);
    update(target, update_with(*op), needs_copy ? snapshot(*node.value) : value(*node.value), destination);
}

// The keys are evaluated once, and used for a quiet read and then, if that gives null, for a write.
void CodeGenerator::emit_coalescing_assign(const ast::CompoundAssign& node, Operand destination) {
    if (is_variable_named(*node.target, "this")) error("Cannot re-assign $this");
    const Path target = prepare(*node.target, Access::Write);
    Path peek = target;
    peek.base = peek.base.held();
    for (Link& link : peek.links) {
        if (!link.key) error("Cannot use [] for reading");
        link.key = link.key.held();
    }
    const Label is_set = make_label();
    const Label done = make_label();
    emit(Op::Coalesce, destination, read(peek, peek.links.size(), Access::Quiet)).target = is_set.id;
    store(target, is_assigned_to_itself(*node.target, *node.value) ? snapshot(*node.value) : value(*node.value),
          destination);
    jump(done);
    bind(is_set);
    free(target.base);
    for (const Link& link : target.links) free(link.key);
    bind(done);
}

void CodeGenerator::emit_unset(const ast::Node& target) {
    constexpr Op kOps[] = {Op::UnsetDimension, Op::UnsetProperty, Op::UnsetStatic};
    check_writable(target);
    if (is_variable_named(target, "this")) error("Cannot unset $this");
    if (const auto* index = target.try_as<ast::Index>(); index && !index->index) error("Cannot use [] for unsetting");
    const Path path = prepare(target, Access::Unset);
    if (path.links.empty() || path.links.back().kind >= Link::Kind::Named) {
        emit(Op::UnsetVariable, {}, place(path, path.links.size(), Access::Unset, PlaceUse::Reference));
    } else {
        emit(kOps[static_cast<size_t>(path.links.back().kind)], {}, container_of_last(path, Access::Unset),
             path.links.back().key);
    }
}

}  // namespace tusk::compiler
