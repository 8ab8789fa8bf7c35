#pragma once

#include <cstdint>
#include <optional>

namespace tusk::jit {

struct Settings {
    /// From `tusk.jit`, `tusk.jit_stress` and `tusk.jit_log`.
    static Settings read();

    bool is_on = false;
    /// Compiles whatever has run twice, at any cost, and verifies each graph.
    bool is_eager = false;
    std::optional<uint64_t> stress_seed;
    bool prints_graphs = false;
    bool prints_statistics = false;
    bool writes_perf_map = false;

    /// Calls and rounds of loops after which recording starts.
    int64_t threshold = 600;
    /// How many more are recorded before compiling.
    uint32_t recorded_calls = 40;
    uint32_t recorded_rounds = 200;
};

}  // namespace tusk::jit
