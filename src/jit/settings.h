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

    /// Recording and compiling may take one part in so many.
    int share_of_time = 60;
    /// For megabytes of code, which would otherwise overflow the processor's table of pages.
    bool uses_huge_pages = false;

    // Time is counted in ticks: calls of a function, and rounds of its loops.

    /// When recording starts.
    int64_t threshold = 1200;
    /// A session has phases, in each of which an instruction is recorded only the first few times that it runs. So it
    /// lasts long enough to see rare paths, and costs little.
    uint32_t phases = 4;
    uint32_t ticks_per_phase = 24;
    uint8_t records_per_phase = 1;
    /// How often a function looks whether its code has been assembled.
    int64_t patience = 48;
    /// When the first code is replaced by a thorough one.
    int64_t promotion = 50000;
};

}  // namespace tusk::jit
