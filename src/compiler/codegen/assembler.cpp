#include "compiler/codegen/assembler.h"

#include <algorithm>

#include "runtime/frame.h"

namespace tusk::compiler {

Value make_literal(const Value& value) {
    if (value.is_string()) return Value::literal(intern(value.as_string()));
    return value.is_array() ? Value::literal(value.as_array().make_immortal()) : value;
}

Label Assembler::make_label() {
    labels_.push_back(Instruction::kNoTarget);
    return {static_cast<uint32_t>(labels_.size() - 1)};
}

Instruction& Assembler::bind_checkpoint(Label label) {
    bind(label);
    return emit(Op::Checkpoint, {}, Operand::number(temporary_count_));
}

void Assembler::jump_by_table(Operand subject, Arr cases, Type type, Label otherwise) {
    const Operand table = constant(Value());
    tables_.push_back({table.index, std::move(cases)});
    emit(Op::Switch, {}, subject, table, Operand::number(type)).target = otherwise.id;
}

void Assembler::add_range(LiveRange::Kind kind, uint32_t begin, Operand temporary, uint32_t target_label) {
    body_.ranges.push_back({kind, begin, position(), temporary.index, target_label});
}

Operand Assembler::variable(std::string_view name) {
    constexpr size_t kMostSearched = 64;
    std::vector<String*>& names = body_.variables;
    String* interned = &intern(name);
    const auto searched = std::span(names).first(std::min(names.size(), kMostSearched));
    auto index = static_cast<uint32_t>(std::ranges::find(searched, interned) - searched.begin());
    if (index == kMostSearched) index = variable_index_.try_emplace(interned, names.size()).first->second;
    if (index == names.size()) names.push_back(interned);
    return Operand::variable(index);
}

uint32_t Assembler::hidden_variable() {
    body_.variables.push_back(nullptr);
    return static_cast<uint32_t>(body_.variables.size() - 1);
}

Operand Assembler::constant(const Value& value) {
    body_.constants.push_back(make_literal(value));
    return {Operand::Kind::Constant, static_cast<uint32_t>(body_.constants.size() - 1)};
}

Operand Assembler::list(std::span<const Operand> operands) {
    std::vector<Operand>& lists = body_.operand_lists;
    const auto start = static_cast<uint32_t>(lists.size());
    lists.insert(lists.end(), operands.begin(), operands.end());
    lists.emplace_back();
    return {Operand::Kind::List, start};
}

Operand Assembler::temporary(uint32_t count) {
    temporary_count_ += count;
    most_temporaries_ = std::max(most_temporaries_, temporary_count_);
    return Operand::temporary(temporary_count_ - count);
}

const Body& Assembler::finish() {
    for (Instruction& instruction : body_.code) {
        if (instruction.target != Instruction::kNoTarget) instruction.target = labels_[instruction.target];
    }
    for (Instruction& instruction : body_.code) {
        // Straight to where a jump would go on to.
        const bool is_plain = instruction.target != Instruction::kNoTarget && instruction.op != Op::CallFinally;
        if (is_plain && body_.code[instruction.target].op == Op::Jump)
            instruction.target = body_.code[instruction.target].target;
    }
    for (LiveRange& range : body_.ranges) {
        if (range.target != Instruction::kNoTarget) range.target = labels_[range.target];
    }
    for (JumpTable& table : tables_) {
        for (Value& target : table.cases->mutable_slots()) {
            if (target.is_int()) target = labels_[static_cast<size_t>(target.as_int())];
        }
        body_.constants[table.constant] = make_literal(table.cases);
    }
    body_.frame_slots = Frame::kHeaderSlots + static_cast<uint32_t>(body_.variables.size()) + most_temporaries_;
    return body_;
}

}  // namespace tusk::compiler
