// What the bytecode of a function says by itself: its loops, and which variables may still be read.
#pragma once

#include <vector>

#include "runtime/unit.h"

namespace tusk::jit {

bool falls_through(Op op);

class Flow {
public:
    /// The instructions from a Checkpoint to the last jump back to it.
    struct Loop {
        uint32_t first;
        /// Where it is entered: its test if that comes last, or else `first`.
        uint32_t header;
        uint32_t last;
        bool is_innermost;
    };

    explicit Flow(const Function& function);

    /// Null unless a loop starts here.
    const Loop* loop_at(uint32_t position) const;
    /// Before the instruction. Parameters always are, since backtraces show them.
    bool is_live(uint32_t position, uint32_t variable) const {
        return (live_[position * words_ + variable / 64] >> (variable % 64)) & 1;
    }

private:
    void find_loops();
    bool propagate(uint32_t position);

    const Body& body_;
    std::vector<Loop> loops_;
    size_t words_;
    std::vector<uint64_t> always_live_;
    std::vector<uint64_t> live_;
};

}  // namespace tusk::jit
