// Removes the nodes that nothing needs, and finds where each value is live and used.
#pragma once

#include "jit/ir/graph.h"

namespace tusk::jit {

/// Nodes have positions, which count up through the blocks in order.
class Liveness {
public:
    struct Range {
        uint32_t first;
        uint32_t last;
    };

    explicit Liveness(Graph& graph);

    /// The values that need a place are numbered densely.
    uint32_t value_count() const { return value_count_; }
    uint32_t number_of(const Node& value) const { return facts_[value.id].number; }
    bool is_used(const Node& node) const { return facts_[node.id].uses > 0; }
    /// A load that the test after it does itself.
    bool is_folded(const Node& node) const { return facts_[node.id].is_folded; }
    /// The phi that a value goes into, if any.
    const Node* destination_of(const Node& value) const { return facts_[value.id].destination; }

    Range range_of(const Block& block) const { return ranges_[block.id]; }
    /// A block's own phis are not.
    bool is_live_in(const Block& block, const Node& value) const { return has(row(live_in_, block), number_of(value)); }
    bool is_live_out(const Block& block, const Node& value) const {
        return has(row(live_out_, block), number_of(value));
    }
    /// The last position at which it is live on any path.
    uint32_t end_of(const Node& value) const { return ends_[number_of(value)]; }
    /// The first position from `position` on where it is an input; exits do not count. UINT32_MAX if there is none.
    uint32_t next_use(const Node& value, uint32_t position) const;

    /// Calls `visit` with the values that a node reads where it stands.
    template <class Visit>
    void for_each_read(const Node& node, Visit visit) const {
        for_each_use(node, [&](const Node& input) {
            if (!input.needs_register()) return;
            if (!is_folded(input)) return visit(input);
            for (const Node* part : input.inputs) {
                if (part->needs_register()) visit(*part);
            }
        });
    }
    /// Calls `visit` with each phi that a block's final jump feeds, and its input.
    template <class Visit>
    static void for_each_phi_input(const Block& block, Visit visit) {
        if (!block.last->is(Opcode::Jump)) return;
        for (const Node* phi = block.successors[0]->first; phi->is(Opcode::Phi); phi = phi->next)
            visit(*phi, *phi->inputs[static_cast<size_t>(block.last->number)]);
    }

private:
    struct Facts {
        uint32_t uses = 0;
        uint32_t number = 0;
        bool is_folded = false;
        const Node* destination = nullptr;
    };

    static bool has(const uint64_t* set, uint32_t number) { return (set[number / 64] >> (number % 64)) & 1; }
    const uint64_t* row(const std::vector<uint64_t>& sets, const Block& block) const {
        return &sets[rows_[block.id] * words_];
    }

    void count_uses();
    void number_values();
    bool propagate(size_t index);
    void index_uses();

    Graph& graph_;
    std::vector<Facts> facts_;
    std::vector<Range> ranges_;
    std::vector<uint32_t> rows_;
    uint32_t value_count_ = 0;
    size_t words_ = 0;
    std::vector<uint64_t> live_in_;
    std::vector<uint64_t> live_out_;
    std::vector<uint32_t> ends_;
    /// Sorted pairs of a value's number and a position.
    std::vector<uint64_t> uses_;
};

}  // namespace tusk::jit
