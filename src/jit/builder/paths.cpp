// Blocks, and the paths that wait for an instruction.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {

bool Builder::is_unreached(uint32_t position) const {
    return here_->feedback.sites[position].count == 0 && here_->body.code[position].op != Op::Checkpoint;
}

void Builder::start_block(Block& block) {
    graph_.order.push_back(block_ = &block);
    is_placed_ = true;
}

void Builder::end_block(Opcode op, std::initializer_list<Node*> inputs) {
    if (!is_live()) return;
    if (!std::exchange(is_placed_, true)) graph_.order.push_back(block_);
    if (op != Opcode::Branch) emit(op, inputs);
    block_ = nowhere_;
}

void Builder::jump_to(Block& target) {
    Block& block = *block_;
    block.successors[0] = &target;
    end_block(Opcode::Jump);
    block.last->number = target.predecessor_count++;
}

Edge Builder::fork(Test test) {
    const std::optional<bool> outcome = decide(test);
    Edge taken{state_, versions_, nowhere_, true};
    if (outcome == true) std::swap(taken.block, block_), taken.is_placed = is_placed_;
    if (outcome || !is_live()) return taken;

    Block& branching = *block_;
    emit(Opcode::Branch, test);
    end_block(Opcode::Branch);
    for (Block*& successor : branching.successors) (successor = &graph_.make_block(&branching))->predecessor_count = 1;
    taken.block = block_ = branching.successors[0];
    taken.is_placed = false;
    assume(test);
    start_block(*branching.successors[1]);
    assume(!test);
    return taken;
}

Edge Builder::suspend() { return {std::move(state_), versions_, std::exchange(block_, nowhere_), is_placed_}; }

void Builder::resume(Edge edge) {
    swap_with(edge);
    if (!is_live() || (is_placed_ && graph_.order.back() == block_)) return;
    if (!is_placed_) return start_block(*block_);
    // Others have been laid out after it, and what it now gets may depend on the order.
    Block& rest = graph_.make_block(block_);
    jump_to(rest);
    start_block(rest);
}

void Builder::swap_with(Edge& edge) {
    std::swap(state_, edge.state);
    std::swap(versions_, edge.versions);
    std::swap(block_, edge.block);
    std::swap(is_placed_, edge.is_placed);
}

void Builder::finish(uint32_t next) {
    if (!is_live()) return releases_.clear();
    emit_releases();
    check_deferred(next);
}

void Builder::go_to(uint32_t target) {
    finish(target);
    if (!is_live()) return;
    Edge& edge = here_->pending.emplace_back(suspend());
    edge.target = target;
    edge.weight = site().count;
}

bool Builder::arrive(uint32_t position) {
    std::vector<Edge>& pending = here_->pending;
    const bool is_awaited = std::ranges::count(pending, position, &Edge::target);
    if (is_awaited) go_to(position);
    here_->position = position;
    if (!is_awaited) return is_live();

    const auto others = std::ranges::partition(pending, [&](const Edge& edge) { return edge.target != position; });
    for (Edge& edge : others) {
        swap_with(edge);
        drop_dead_variables(position);
        swap_with(edge);
    }
    merge(others);
    pending.erase(others.begin(), others.end());
    return true;
}

/// Paths that lead where the walk does not go, such as back to a label, go on in the interpreter.
void Builder::abandon_pending(uint32_t first, uint32_t last, uint32_t except) {
    std::erase_if(here_->pending, [&](Edge& edge) {
        if (edge.target < first || edge.target > last || edge.target == except) return false;
        swap_with(edge);
        write_frames(cell_at(edge.target));
        store(Width::Word, engine(), At::kRunningFrame, slot_address(here_->base), Area::Volatile);
        end_block(Opcode::Leave, {address(cell_at(edge.target))});
        swap_with(edge);
        return true;
    });
}

void Builder::drop_dead_variables(uint32_t position) {
    if (here_->is_open() || position == 0) return;
    for (uint32_t i = 0; i < here_->body.variables.size(); ++i) {
        Slot& variable = slot(here_->variable(i));
        if (variable.value.is_empty() || variable.value.may_be_counted() || here_->flow.is_live(position, i)) continue;
        remove(here_->variable(i));
    }
}

}  // namespace tusk::jit
