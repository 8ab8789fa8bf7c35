// The result of a compilation, and the tables by which its exits rebuild the frames.
#pragma once

#include <vector>

#include "base/arena.h"
#include "jit/ir/snapshot.h"
#include "jit/runtime/transfers.h"

namespace tusk::jit {

class Profile;
struct Code;

/// A word at an exit.
struct Location {
    enum class Kind : uint32_t {
        /// Among the words that the back end hands to `take_exit`.
        Saved,
        Small,
        /// Among the code's constants.
        Large,
    };

    bool operator==(const Location&) const = default;

    Kind kind : 2;
    uint32_t number : 30;
};

struct Exit {
    Code* code;
    ExitPoint point;
    std::span<const Unallocated<Location>> unallocated;
    std::span<const Restored<Location>> values;
    uint32_t hits = 0;
    /// As many as it had when it last started a recording.
    uint32_t studied_hits = 0;
    uint32_t studies = 0;
};

struct Code {
    Profile* profile = nullptr;
    uint32_t position = 0;
    /// Until then, the back end may be at work on the next four.
    bool is_finished = false;
    uint32_t frame_slots = 0;
    std::span<const std::byte> bytes{};
    std::vector<Exit*> exits{};
    std::vector<uint64_t> constants{};
    /// The difference is how much it has run.
    int64_t ticks_given = 0;
    int64_t ticks_left = 0;
    /// Failed guards and paths that had not been reached, and how many of them it may have.
    uint32_t misses = 0;
    uint32_t most_misses = 0;
    /// That of the symbols, when it was built.
    uint32_t change_count = 0;
};

/// Called by the back end. It brings the frames up to date, and tells where the interpreter goes on.
Continuation take_exit(Exit* exit, Frame* outermost, const uint64_t* saved);

}  // namespace tusk::jit
