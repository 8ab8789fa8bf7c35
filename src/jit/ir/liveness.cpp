#include "jit/ir/liveness.h"

#include <algorithm>
#include <bit>

namespace tusk::jit {
namespace {

bool can_fold_into(const Node& load, const Node& user) {
    if (!load.is(Opcode::Load) || load.is_float() || !user.has_test() || user.inputs[0] != &load) return false;
    if (user.is(Opcode::LeaveIf) || user.condition >= Condition::InSet) return false;
    const Node& other = *user.inputs[1];
    if (load.width == Width::Word) return true;
    const bool is_signed = user.condition >= Condition::Less && user.condition <= Condition::Greater;
    return !is_signed && other.is_constant() && other.number >= 0 &&
           other.number <= (load.width == Width::Byte ? INT8_MAX : INT32_MAX);
}

}  // namespace

Liveness::Liveness(Graph& graph)
    : graph_(graph), facts_(graph.node_count), ranges_(graph.blocks.size()), rows_(graph.blocks.size()) {
    count_uses();
    number_values();
    words_ = value_count_ / 64 + 1;
    live_in_.resize(graph.order.size() * words_);
    live_out_.resize(live_in_.size());
    const bool has_loops = std::ranges::any_of(graph.order, &Block::loop_end);
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (size_t i = graph.order.size(); i-- > 0;) has_changed |= propagate(i) && has_loops;
    }
    index_uses();
}

void Liveness::count_uses() {
    std::vector<const Node*> work;
    const auto use_inputs = [&](const Node& node) {
        for_each_use(node, [&](const Node& input) {
            if (facts_[input.id].uses++ == 0 && input.needs_register() && !input.always_matters())
                work.push_back(&input);
        });
    };
    for (const Block* block : graph_.order) {
        for (const Node* node = block->first; node; node = node->next) {
            if (node->always_matters()) use_inputs(*node);
        }
    }
    while (!work.empty()) {
        const Node* node = work.back();
        work.pop_back();
        use_inputs(*node);
    }
}

void Liveness::number_values() {
    uint32_t position = 0;
    uint32_t row = 0;
    for (Block* block : graph_.order) {
        rows_[block->id] = row++;
        const uint32_t first = position;
        for (Node* node = block->first; node; node = node->next) {
            if (!node->always_matters() && !is_used(*node)) {
                block->remove(*node);
                continue;
            }
            ++position;
            if (node->has_result()) facts_[node->id].number = value_count_++;
            if (node->previous && facts_[node->previous->id].uses == 1 && can_fold_into(*node->previous, *node))
                facts_[node->previous->id].is_folded = true;
            for (const Node* input : node->is(Opcode::Phi) ? node->inputs : std::span<Node*>())
                facts_[input->id].destination = node;
        }
        ranges_[block->id] = {first, position - 1};
    }
}

/// Recomputes the sets of one block, and tells whether what is live at its start has changed.
bool Liveness::propagate(size_t index) {
    const Block& block = *graph_.order[index];
    const std::span out(&live_out_[index * words_], words_);
    const std::span in(&live_in_[index * words_], words_);
    const auto add = [this](std::span<uint64_t> set, const Node& value) {
        set[number_of(value) / 64] |= uint64_t{1} << (number_of(value) % 64);
    };
    const auto size_of = [](std::span<uint64_t> set) {
        int size = 0;
        for (const uint64_t word : set) size += word ? std::popcount(word) : 0;
        return size;
    };
    for (const Block* successor : block.successors) {
        for (size_t i = 0; successor && i < words_; ++i) out[i] |= row(live_in_, *successor)[i];
    }
    for_each_phi_input(block, [&](const Node&, const Node& input) {
        if (input.needs_register()) add(out, input);
    });
    const int size_before = size_of(in);
    std::ranges::copy(out, in.begin());
    for (const Node* node = block.last; node; node = node->previous) {
        if (node->has_result()) in[number_of(*node) / 64] &= ~(uint64_t{1} << (number_of(*node) % 64));
        if (!node->is(Opcode::Phi) && !is_folded(*node))
            for_each_read(*node, [&](const Node& input) { add(in, input); });
    }
    return size_of(in) != size_before;
}

void Liveness::index_uses() {
    ends_.resize(value_count_);
    for (const Block* block : graph_.order) {
        uint32_t position = range_of(*block).first;
        const auto note_use = [&](const Node& value) {
            if (value.needs_register()) uses_.push_back(uint64_t{number_of(value)} << 32 | position);
        };
        for (const Node* node = block->first; node; node = node->next, ++position) {
            if (node->is(Opcode::Phi)) continue;
            for (const Node* input : node->inputs) note_use(*input);
            for_each_read(*node, [&](const Node& value) { ends_[number_of(value)] = position; });
        }
        --position;
        for_each_phi_input(*block, [&](const Node& phi, const Node& input) {
            note_use(input);
            ends_[number_of(phi)] = position;
        });
        for (size_t i = 0; i < words_; ++i) {
            for (uint64_t word = row(live_out_, *block)[i]; word; word &= word - 1)
                ends_[i * 64 + static_cast<size_t>(std::countr_zero(word))] = position;
        }
    }
    std::ranges::sort(uses_);
}

uint32_t Liveness::next_use(const Node& value, uint32_t position) const {
    const auto found = std::ranges::lower_bound(uses_, uint64_t{number_of(value)} << 32 | position);
    return found != uses_.end() && *found >> 32 == number_of(value) ? static_cast<uint32_t>(*found) : UINT32_MAX;
}

}  // namespace tusk::jit
