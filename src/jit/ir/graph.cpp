#include "jit/ir/graph.h"

namespace tusk::jit {
namespace {

enum class Result : uint8_t { Nothing, Word, Float, Either };

struct Properties {
    Result result;
    bool matters;
};

constexpr Properties kProperties[] = {
#define NODE(name, result, matters) {Result::result, matters},
#include "jit/ir/nodes.def"
#undef NODE
};

const Properties& properties_of(Opcode op) { return kProperties[static_cast<size_t>(op)]; }

}  // namespace

bool Node::has_test() const {
    using enum Opcode;
    return op == Flag || op == Select || op == Guard || op == HelperIf || op == LeaveIf || op == Branch;
}

bool Node::has_result() const { return properties_of(op).result != Result::Nothing; }
/// What follows an overflow check relies on it even if it does not use the number.
bool Node::always_matters() const { return properties_of(op).matters || exit; }

void Block::append(Node& node) {
    node.previous = last;
    (last ? last->next : first) = &node;
    last = &node;
}

void Block::remove(Node& node) {
    (node.previous ? node.previous->next : first) = node.next;
    (node.next ? node.next->previous : last) = node.previous;
}

bool Block::dominates(const Block& other) const {
    const Block* block = &other;
    while (block->depth > depth) block = block->dominator;
    return block == this;
}

Node& Graph::make_node(Opcode op, std::span<Node* const> inputs) {
    Node& node = *arena.make<Node>();
    node.op = op;
    node.id = node_count++;
    node.inputs = arena.copy(inputs);
    if (properties_of(op).result == Result::Float) node.width = Width::Float;
    return node;
}

Block& Graph::make_block(const Block* dominator) {
    Block& block = blocks.emplace_back();
    block.id = static_cast<uint32_t>(blocks.size() - 1);
    block.dominator = dominator;
    block.depth = dominator ? dominator->depth + 1 : 0;
    return block;
}

}  // namespace tusk::jit
