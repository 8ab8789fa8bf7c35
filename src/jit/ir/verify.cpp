// The rules that the back end relies on.
#include <fmt/core.h>

#include "jit/ir/graph.h"

namespace tusk::jit {
namespace {

bool takes_floats(const Node& node, size_t input) {
    if (node.is(Opcode::Phi) || (node.is(Opcode::Store) && input == 0)) return node.width == Width::Float;
    if (node.has_test()) return input < 2 && node.condition >= Condition::FloatEqual;
    return (node.op >= Opcode::FloatAdd && node.op <= Opcode::Ceiling) || node.is(Opcode::FloatToInt) ||
           node.is(Opcode::FloatToBits);
}

class Verifier {
public:
    explicit Verifier(const Graph& graph) : graph_(graph), homes_(graph.node_count) {}

    std::string run() {
        for (const Block* block : graph_.order) {
            for (const Node* node = block->first; node; node = node->next) {
                check_node(*block, *node);
                homes_[node->id] = block;
            }
            check_end(*block);
        }
        return fault_;
    }

private:
    void expect(bool holds, const Node& node, std::string_view rule) {
        if (!holds && fault_.empty()) fault_ = fmt::format("v{}: {}", node.id, rule);
    }

    void check_available(const Block& block, const Node& user, const Node& input) {
        if (!input.needs_register()) return;
        expect(input.has_result(), user, "an input has no result");
        expect(homes_[input.id] && homes_[input.id]->dominates(block), user, "an input does not dominate it");
    }

    void check_node(const Block& block, const Node& node) {
        for (size_t i = 0; i < node.inputs.size(); ++i)
            expect(node.inputs[i]->is_float() == takes_floats(node, i), node, "an input is of the wrong kind");
        expect((node.op >= Opcode::Jump) == (&node == block.last), node, "only the last node may end a block");
        if (node.is(Opcode::Phi)) {
            expect(node.inputs.size() == block.predecessor_count, node, "a phi needs an input per predecessor");
        } else {
            for_each_use(node, [&](const Node& input) { check_available(block, node, input); });
        }
    }

    void check_end(const Block& block) {
        if (!block.last && fault_.empty()) fault_ = fmt::format("b{} is empty", block.id);
        if (!block.last || !block.last->is(Opcode::Jump)) return;
        for (const Node* phi = block.successors[0]->first; phi && phi->is(Opcode::Phi); phi = phi->next)
            check_available(block, *phi, *phi->inputs[static_cast<size_t>(block.last->number)]);
    }

    const Graph& graph_;
    std::vector<const Block*> homes_;
    std::string fault_;
};

}  // namespace

std::string verify(const Graph& graph) { return Verifier(graph).run(); }

}  // namespace tusk::jit
