#pragma once

#include "jit/ir/writer.h"
#include "jit/profile/profile.h"
#include "jit/runtime/transfers.h"

namespace tusk::jit {

/// The shared machine code that a graph refers to.
struct Stubs {
    // Handlers that lead from the interpreter to machine code: for Enter, for a Checkpoint with the code in its
    // `second_cache`, and for the second cell of a StandIn with the code in its `cache`.
    Handler enter_function;
    Handler enter_loop;
    Handler resume;
    /// Called like a compiled function. The first runs a starter, and the second is for a function without code.
    const void* start;
    const void* start_function;
};

struct Request {
    Profile& profile;
    /// 0, or that of a Checkpoint.
    uint32_t position;
    const Stubs& stubs;
    /// If set, guards also fail at random, and this is the generator's state.
    uint64_t* stress_seed;
    /// If set, the code is built quickly, with little inlining, and counts this down to its promotion.
    int64_t* ticks_left;
};

/// Whether some call to it might be.
bool can_be_inlined(const Function& function);

/// False if the graph would be too large.
bool build_graph(Graph& graph, KnownNodes& known, const Request& request);

}  // namespace tusk::jit
