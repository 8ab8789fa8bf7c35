// Blocks, and the paths between them.
#include "jit/x64/emitter.h"

#include "jit/offsets.h"

namespace tusk::jit::x64 {

Emitter::Emitter(CodeMemory& memory, const Trampolines& trampolines, Graph& graph, Code& code, Arena& arena)
    : Assembler(memory),
      trampolines_(trampolines),
      graph_(graph),
      code_(code),
      arena_(arena),
      liveness_(graph),
      registers_(*this, graph, liveness_),
      labels_(graph.blocks.size()) {}

bool Emitter::run() {
    const Label entry = newLabel();
    const Label restart = newLabel();
    for (const Block* block : graph_.order) labels_[block->id] = newLabel();
    bind(entry);
    push(x86::rax);  // aligns the stack for helpers
    cmp(x86::rsp, x86::ptr(x86::rbp, kStackFloor));
    jb(restart);
    try {
        while (next_block_ < graph_.order.size()) emit_block(*graph_.order[next_block_++]);
    } catch (const OutOfSlots&) {
        return false;
    }
    emit_rare_paths();
    bind(restart);
    lea(kScratch, x86::ptr(entry));
    go(x86::Inst::kIdJmp, trampolines_.restart);
    registers_.write_pool();

    for (const auto& [stand_in, label] : continuations_)
        stand_in->next.cache = const_cast<void*>(Assembler::address_of(label));
    code_.frame_slots = graph_.frame_slots;
    code_.bytes = finish();
    return !code_.bytes.empty();
}

void Emitter::emit_block(const Block& block) {
    constexpr uint32_t kLoopAlignment = 32;
    if (!labels_[block.id].isValid()) return;
    if (block.loop_end) align(asmjit::AlignMode::kCode, kLoopAlignment);
    bind(labels_[block.id]);
    registers_.start_block(block);
    for (const Node* node = block.first; node; node = node->next) {
        registers_.start_node();
        if (node->is(Opcode::Phi) || liveness_.is_folded(*node)) continue;
        if (node->is(Opcode::Jump)) return emit_jump(block);
        if (node->is(Opcode::Branch)) return emit_branch(block, *node);
        emit_node(*node);
        registers_.end_node(*node);
    }
}

void Emitter::emit_node(const Node& node) {
    using enum Opcode;
    switch (node.op) {
        case Load: return emit_load(node);
        case Store: return emit_store(node);
        case Add:
        case Subtract:
        case Multiply:
        case And:
        case Or:
        case Xor: return emit_arithmetic(node);
        case ShiftLeft:
        case ShiftRight: return emit_shift(node);
        case Divide:
        case Remainder: return emit_division(node);
        case Flag:
        case Select: return emit_select(node);
        case Retain:
        case Release: return emit_count(node);
        case Helper:
        case HelperIf: return emit_helper(node);
        case Guard: {
            const x86::CondCode holds = emit_test(node);
            j(x86::negateCond(holds), exit_for(node));
            return;
        }
        case CheckStack:
            lea(kScratch,
                x86::ptr(kFrame, static_cast<int32_t>((graph_.frame_slots + Frame::kHeaderSlots) * sizeof(Value))));
            cmp(kScratch, x86::ptr(kEngine, At::kStackLimit));
            ja(exit_for(node));
            return;
        default: return node.op < Flag ? emit_float(node) : emit_transfer(node);
    }
}

bool Emitter::comes_next(const Label& label) const {
    size_t next = next_block_;
    while (next < graph_.order.size() && !labels_[graph_.order[next]->id].isValid()) ++next;
    return next < graph_.order.size() && labels_[graph_.order[next]->id] == label;
}

void Emitter::emit_jump(const Block& block) {
    std::vector<Move> moves = registers_.moves_for_jump(block);
    registers_.move_all(moves);
    if (const Label& target = labels_[block.successors[0]->id]; !comes_next(target)) jmp(target);
}

/// A branch goes straight past a block that only jumps on.
Label Emitter::label_for_edge(const Block& successor, bool may_detour) {
    if (successor.first->is(Opcode::Jump)) {
        std::vector<Move> moves = registers_.moves_for_jump(successor);
        const Label target = labels_[successor.successors[0]->id];
        if (moves.empty() || may_detour) labels_[successor.id].reset();
        if (moves.empty()) return target;
        if (may_detour) return detours_.emplace_back(Detour{newLabel(), std::move(moves), target}).start;
    }
    registers_.pass_on(successor);
    return labels_[successor.id];
}

void Emitter::emit_branch(const Block& block, const Node& node) {
    const x86::CondCode holds = emit_test(node);
    const Label if_true = label_for_edge(*block.successors[0], true);
    const Label if_false = label_for_edge(*block.successors[1], false);
    if (comes_next(if_true)) {
        j(x86::negateCond(holds), if_false);
        return;
    }
    j(holds, if_true);
    if (!comes_next(if_false)) jmp(if_false);
}

void Emitter::emit_rare_paths() {
    for (Detour& detour : detours_) {
        bind(detour.start);
        registers_.move_all(detour.moves);
        jmp(detour.target);
    }
    for (SlowPath& path : slow_paths_) {
        bind(path.start);
        emit_call(path.call);
        jmp(path.back);
    }
    for (const Departure& departure : departures_) {
        bind(departure.start);
        registers_.move({{Spot::Kind::Register, kScratch.id()}, departure.argument});
        go(x86::Inst::kIdJmp, departure.trampoline);
    }
}

}  // namespace tusk::jit::x64
