// Allocates registers in the same forward pass that emits the code. When none is free, the value whose next use is
// furthest away goes to a spill slot. The first path to reach a block decides where its values are, and the others
// move theirs to match.
#pragma once

#include "jit/ir/liveness.h"
#include "jit/x64/machine.h"

namespace tusk::jit::x64 {

/// Where a word is.
struct Spot {
    enum class Kind : uint8_t { Register, Spilled, Constant };

    bool operator==(const Spot&) const = default;

    Kind kind;
    int64_t number;
};

struct Move {
    Spot to;
    Spot from;
};

/// Thrown if there are more live values than spill slots.
struct OutOfSlots {};

class Registers {
public:
    Registers(Assembler& assembler, const Graph& graph, const Liveness& liveness);

    void start_block(const Block& block);
    void start_node();
    /// Frees the registers of the values that are not needed after the node.
    void end_node(const Node& node);

    // What these give stays as it is until the end of the node.
    x86::Gp use(const Node& value);
    x86::Xmm use_float(const Node& value);
    /// A register or memory; for a constant of 32 bits, if `takes_immediate`, that.
    asmjit::Operand use_anywhere(const Node& value, bool takes_immediate = false);
    x86::Gp temporary() { return x86::gpq(take(false)); }
    /// Makes a register a temporary. Call it before anything else for the node.
    void reserve(x86::Gp reserved);
    /// The register for a node's result, which may be that of one of the `reusable` inputs.
    uint32_t define(const Node& node, std::initializer_list<const Node*> reusable = {});
    void define_in(const Node& node, x86::Gp target) { hold(target.id(), node); }

    Spot spot_of(const Node& value);
    /// Those that a C++ function may change and that are needed after the node.
    uint32_t registers_to_save(const Node& node) const;
    /// Spills them. Unlike saving them around the call, that costs nothing more at the next one.
    void spill_for_call(const Node& node);
    void move(const Move& move);
    /// As if all were done at once.
    void move_all(std::vector<Move>& moves);
    /// Where a float is in the pool that follows the code.
    x86::Mem pooled(int64_t bits);
    void write_pool();

    /// For a block that only the present one leads to.
    void pass_on(const Block& successor);
    /// The moves for the jump at the end of `block`, which is the present one or empty.
    std::vector<Move> moves_for_jump(const Block& block);

private:
    static constexpr int8_t kNone = -1;

    struct Assignment {
        std::array<const Node*, kRegisterCount> holders{};
        /// The registers whose value is in its spill slot too.
        uint32_t stored = 0;
        bool is_decided = false;
    };
    struct Whereabouts {
        int8_t holder = kNone;
        /// For a phi, the register that it has at the start of its block.
        int8_t home = kNone;
        int16_t slot = kNone;
        /// If it dies in the present block, where.
        uint32_t last_use = UINT32_MAX;
    };

    Whereabouts& of(const Node& value) { return values_[liveness_.number_of(value)]; }
    const Whereabouts& of(const Node& value) const { return values_[liveness_.number_of(value)]; }
    bool dies(const Node& value) const { return of(value).last_use == position_; }
    uint32_t free_registers(bool is_float) const;
    uint32_t take(bool is_float, bool lasts = false);
    uint32_t load(const Node& value);
    void hold(uint32_t target, const Node& value);
    void vacate(uint32_t target);
    void spill(uint32_t target);
    Spot slot_for(const Node& value);
    uint64_t distance_to_use(const Node& value) const;
    void decide(Assignment& assignment, const Block& from, const Block& target);

    Assembler& assembler_;
    const Liveness& liveness_;
    std::vector<Whereabouts> values_;
    std::vector<Assignment> entries_;
    Assignment current_;
    uint32_t occupied_ = 0;
    uint32_t locked_ = 0;
    uint32_t position_ = 0;
    const Block* block_ = nullptr;
    /// The loops around the present block, innermost last.
    std::vector<Liveness::Range> loops_;
    /// For each spill slot, the position after which it is free.
    std::vector<uint32_t> slot_ends_;
    std::vector<std::pair<int64_t, Label>> pool_;
};

}  // namespace tusk::jit::x64
