// Turns a graph into x86-64 code. What is rare goes after the blocks, so that the usual path runs straight through.
#pragma once

#include "jit/x64/registers.h"

namespace tusk::jit::x64 {

class Emitter : private Assembler {
public:
    Emitter(CodeMemory& memory, const Trampolines& trampolines, Graph& graph, Code& code, Arena& arena);

    bool run();

private:
    struct HelperCall {
        const void* function;
        std::vector<Move> arguments;
        uint32_t saved;
        /// Invalid if the result is not wanted.
        x86::Gp result;
    };
    struct SlowPath {
        Label start;
        Label back;
        HelperCall call;
    };
    struct Detour {
        Label start;
        std::vector<Move> moves;
        Label target;
    };
    /// A jump to a trampoline, with this in the scratch register.
    struct Departure {
        Label start;
        Spot argument;
        const void* trampoline;
    };

    // emitter.cpp
    void emit_block(const Block& block);
    void emit_node(const Node& node);
    void emit_jump(const Block& block);
    void emit_branch(const Block& block, const Node& node);
    Label label_for_edge(const Block& successor, bool may_detour);
    bool comes_next(const Label& label) const;
    void emit_rare_paths();

    // operations.cpp
    x86::Mem address_of(const Node& node, std::span<Node* const> parts);
    void emit_load(const Node& node);
    void emit_store(const Node& node);
    void emit_arithmetic(const Node& node);
    void emit_shift(const Node& node);
    void emit_division(const Node& node);
    void divide_by_constant(const Node& node, x86::Gp dividend, int64_t divisor);
    void emit_float(const Node& node);
    x86::CondCode emit_test(const Node& node);
    void emit_select(const Node& node);
    void emit_count(const Node& node);

    // calls.cpp
    HelperCall prepare_call(const Node& node, const void* function, std::span<Node* const> arguments, x86::Gp result);
    void emit_call(HelperCall& call);
    void emit_helper(const Node& node);
    void emit_transfer(const Node& node);
    void emit_return();
    Label depart(Spot argument, const void* trampoline);
    Label exit_for(const Node& node);
    Location locate(const Node& value);

    const Trampolines& trampolines_;
    const Graph& graph_;
    Code& code_;
    Arena& arena_;
    Liveness liveness_;
    Registers registers_;
    /// By block; invalid for an empty one that has been bypassed.
    std::vector<Label> labels_;
    size_t next_block_ = 0;
    std::vector<SlowPath> slow_paths_;
    std::vector<Detour> detours_;
    std::vector<Departure> departures_;
    std::vector<std::pair<StandIn*, Label>> continuations_;
    std::vector<Restored<Location>> located_;
    Label last_exit_;
};

}  // namespace tusk::jit::x64
