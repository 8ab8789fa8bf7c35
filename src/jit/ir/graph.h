// The graph of one compilation: machine-level operations in SSA form, in blocks that are laid out as they will run.
// All that is particular to PHP has been decided by the builder, so a back end needs only what is here.
#pragma once

#include <array>
#include <deque>
#include <string>

#include "base/arena.h"
#include "jit/ir/snapshot.h"

namespace tusk::jit {

enum class Opcode : uint8_t {
#define NODE(name, result, matters) name,
#include "jit/ir/nodes.def"
#undef NODE
};

/// In pairs of opposites.
enum class Condition : uint8_t {
    Equal,
    NotEqual,
    Less,
    GreaterOrEqual,
    LessOrEqual,
    Greater,
    Below,
    AboveOrEqual,
    BelowOrEqual,
    Above,
    /// `a & b`
    AnyBits,
    NoBits,
    /// The low byte of `a` is `b`.
    HasType,
    LacksType,
    /// Bit `a % 32` of `b`.
    InSet,
    NotInSet,
    FloatEqual,
    FloatNotEqual,
    FloatLess,
    FloatNotLess,
    FloatLessOrEqual,
    FloatNotLessOrEqual,
};

constexpr Condition opposite(Condition condition) { return static_cast<Condition>(static_cast<int>(condition) ^ 1); }

/// Narrow loads are extended with zeros.
enum class Width : uint8_t { Byte, Half, Word, Float };

/// What a Release looks at if the value survives it.
enum ReleaseCheck : uint8_t {
    /// The collector has to hear of it.
    kMayBeRoot = 1,
    /// If a release before it has been deferred, so is this one.
    kMayBeDeferred = 2,
};

struct Block;

struct Node {
    Opcode op;
    Condition condition = Condition::Equal;
    Width width = Width::Word;
    uint8_t shift = 0;
    uint32_t id = 0;
    int64_t number = 0;
    std::span<Node*> inputs;
    const Snapshot* exit = nullptr;
    Node* previous = nullptr;
    Node* next = nullptr;

    bool is(Opcode wanted) const { return op == wanted; }
    bool is_constant() const { return op <= Opcode::FloatConstant; }
    bool is_constant(int64_t value) const { return op == Opcode::Constant && number == value; }
    bool needs_register() const { return op >= Opcode::Phi; }
    bool is_float() const { return width == Width::Float && op != Opcode::Store; }
    bool has_test() const;
    bool has_result() const;
    bool always_matters() const;
};

/// Constants are the same if their values are. Either may be null.
inline bool same(const Node* a, const Node* b) {
    return a == b || (a && b && a->is_constant() && a->op == b->op && a->number == b->number);
}

struct Block {
    /// In the order of creation.
    uint32_t id = 0;
    uint32_t depth = 0;
    const Block* dominator = nullptr;
    /// Phis first.
    Node* first = nullptr;
    Node* last = nullptr;
    /// For a Branch, where it goes if true and if false.
    std::array<Block*, 2> successors{};
    uint32_t predecessor_count = 0;
    /// For the header of a loop: the block that jumps back to it, if any does.
    const Block* loop_end = nullptr;

    void append(Node& node);
    void remove(Node& node);
    bool dominates(const Block& other) const;
};

struct Graph {
    Node& make_node(Opcode op, std::span<Node* const> inputs = {});
    Block& make_block(const Block* dominator);

    Arena arena;
    std::deque<Block> blocks;
    /// Those in use. A loop's blocks are together, and all other jumps go forward.
    std::vector<Block*> order;
    uint32_t node_count = 0;
    /// How many slots of the VM stack the outermost frame and those inlined into it take.
    uint32_t frame_slots = 0;
    /// Something has been left undone to save time.
    bool could_be_better = false;
};

/// Calls `visit` with each input of a node and each value in its exit.
template <class Visit>
void for_each_use(const Node& node, Visit visit) {
    for (Node* input : node.inputs) visit(*input);
    if (node.exit) node.exit->for_each_node(visit);
}

std::string print(const Graph& graph);
/// The first broken rule, or nothing.
std::string verify(const Graph& graph);

}  // namespace tusk::jit
