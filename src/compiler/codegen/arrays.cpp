// Array literals and destructuring.
#include <algorithm>

#include "compiler/codegen/code_generator.h"
#include "runtime/convert.h"

namespace tusk::compiler {
namespace {

bool is_plain_list(const ast::Array& array) {
    return std::ranges::all_of(array.items, [](const ast::ArrayItem* item) {
        return item && !item->key && !item->by_reference && !item->spread;
    });
}

bool can_be_assigned(const ast::Node& target) {
    const ast::Node* base = &target;
    while (base->is<ast::Index>() || base->is<ast::Property>()) {
        base = base->is<ast::Index>() ? base->as<ast::Index>().base : base->as<ast::Property>().object;
    }
    return (is_variable(*base) || is_call(*base)) && !is_short_circuited(target);
}

}  // namespace

bool has_references(const ast::Array& pattern) {
    return std::ranges::any_of(pattern.items, [](const ast::ArrayItem* item) {
        return item &&
               (item->by_reference || (item->value->is<ast::Array>() && has_references(item->value->as<ast::Array>())));
    });
}

/// One instruction for a list, or for a record whose keys are known.
bool CodeGenerator::try_emit_whole_array(const ast::Array& node, Operand destination) {
    constexpr size_t kMostItems = 32;
    if (node.items.size() > kMostItems) return false;
    Arr model = Array::make(node.items.size());
    for (const ast::ArrayItem* item : node.items) {
        const Value key = item->key ? folder_.fold(*item->key) : Value(model->next_index());
        if (item->by_reference || item->spread || !(key.is_int() || key.is_string()) ||
            model->contains(require_key(key)))
            return false;
        model->add(require_key(make_literal(key)), {});
    }
    if (model->has_holes()) return false;

    // A variable can be read late if nothing after it runs code.
    size_t first_inert = node.items.size();
    while (first_inert > 0) {
        const ast::Node& element = *node.items[first_inert - 1]->value;
        if (!is_plain_variable(element) && folder_.fold(element).is_undefined()) break;
        --first_inert;
    }
    std::vector<Operand> values;
    for (const ast::ArrayItem* item : node.items) {
        values.push_back(values.size() < first_inert ? snapshot(*item->value) : value(*item->value));
    }
    model->is_dense_list() ? emit(Op::NewList, destination, list(values))
                           : emit(Op::NewRecord, destination, list(values), constant(model));
    return true;
}

void CodeGenerator::emit_array(const ast::Array& node, Operand destination) {
    if (node.syntax == ast::ArraySyntax::List) error("Cannot use list() as standalone expression");
    for (const ast::ArrayItem* item : node.items) {
        if (!item) error("Cannot use empty array elements in arrays");
        line = item->line;
    }
    if (try_emit_whole_array(node, destination)) return;

    const Operand array = top_temporary(destination);
    emit(Op::NewList, array, list({}));
    for (const ast::ArrayItem* item : node.items) {
        const TemporaryScope temporaries(*this);
        const Operand key = item->key ? value(*item->key) : Operand();
        if (item->by_reference) check_writable(*item->value);
        const Operand element = item->by_reference ? reference(*item->value) : value(*item->value);
        emit(item->spread ? Op::SpreadElements : Op::AddElement, {}, array.held(), key, element);
    }
    move(destination, array);
}

void CodeGenerator::check_pattern(const ast::Array& pattern) {
    if (pattern.syntax == ast::ArraySyntax::Long) error("Cannot assign to array(), use [] instead");
    const auto first = std::ranges::find_if(pattern.items, [](const ast::ArrayItem* item) { return item != nullptr; });
    if (first == pattern.items.end()) error("Cannot use empty list");
    const bool is_keyed = (*first)->key;
    for (const ast::ArrayItem* item : pattern.items) {
        if (!item && is_keyed) error("Cannot use empty array entries in keyed array assignment");
        if (!item) continue;
        if (item->spread) error("Spread operator is not supported in assignments");
        if ((item->key != nullptr) != is_keyed) error("Cannot mix keyed and unkeyed array entries in assignments");
        if (const auto* nested = item->value->try_as<ast::Array>()) {
            if (nested->syntax != ast::ArraySyntax::Long && nested->syntax != pattern.syntax)
                error("Cannot mix [] and list()");
        } else if (!can_be_assigned(*item->value)) {
            error("Assignments can only happen to writable values");
        }
    }
}

/// Leaves `source` unconsumed. For a pattern with references, it must be a reference.
void CodeGenerator::destructure(const ast::Array& pattern, Operand source) {
    check_pattern(pattern);
    for (size_t i = 0; i < pattern.items.size(); ++i) {
        const ast::ArrayItem* item = pattern.items[i];
        if (!item) continue;
        const TemporaryScope temporaries(*this);
        const Operand key = item->key ? value(*item->key) : constant(i);
        const ast::Node& target = *item->value;
        const auto* nested = target.try_as<ast::Array>();
        const bool by_reference = item->by_reference || (nested && has_references(*nested));
        const bool is_direct = !by_reference && is_plain_variable(target);
        const Operand element = is_direct ? value(target) : temporary();
        if (by_reference) {
            emit(Op::DimensionPlace, Access::Write, element, source.held(), key);
            emit(Op::MakeReference, element, element);
        } else {
            emit(Op::GetListElement, element, source.held(), key);
        }
        if (nested) {
            destructure(*nested, element);
            free(element);
        } else if (by_reference) {
            check_writable(target);
            bind(prepare(target, Access::Write), element, {});
        } else if (!is_direct) {
            assign_to(target, element);
        }
    }
}

/// `[$a, $b] = [$b, $a]` needs no array.
bool CodeGenerator::try_emit_parallel_assignment(const ast::Array& pattern, const ast::Node& source) {
    const auto* literal = source.try_as<ast::Array>();
    if (!literal || literal->syntax == ast::ArraySyntax::List || literal->items.size() != pattern.items.size() ||
        !is_plain_list(*literal) || !is_plain_list(pattern) || has_references(pattern)) {
        return false;
    }
    if (std::ranges::any_of(pattern.items, [](const ast::ArrayItem* item) { return item->value->is<ast::Array>(); }))
        return false;
    check_pattern(pattern);
    std::vector<Operand> values;
    for (const ast::ArrayItem* item : literal->items) values.push_back(snapshot(*item->value));
    for (size_t i = 0; i < values.size(); ++i) assign_to(*pattern.items[i]->value, values[i]);
    return true;
}

void CodeGenerator::emit_destructuring(const ast::Assign& node, Operand destination) {
    const auto& pattern = node.target->as<ast::Array>();
    if (!destination && try_emit_parallel_assignment(pattern, *node.value)) return;
    const bool by_reference = has_references(pattern);
    if (by_reference && !is_variable(*node.value) && !is_call(*node.value))
        error("Cannot assign reference to non referenceable value");
    const Operand source = by_reference ? reference(*node.value) : snapshot(*node.value);
    if (by_reference && is_call(*node.value))
        emit(Op::MakeReference, source, source, Operand::number(Referent::CallResult));
    destructure(pattern, source);
    by_reference&& destination ? move(destination, source.held()) : move(destination, source);
    if (by_reference && destination) free(source);
}

}  // namespace tusk::compiler
