#pragma once

#include <optional>

#include "jit/profile/feedback.h"
#include "jit/profile/flow.h"
#include "vm/linker.h"

namespace tusk::jit {

struct Code;

/// All that is known about a function that has been hot, or has been called by one.
class Profile {
public:
    /// Null if it has none.
    static Profile* of(const Function& function) {
        return function.entry ? LinkedCode::at(function.entry).profile : nullptr;
    }

    explicit Profile(Function& profiled) : function(profiled), feedback(profiled) {}

    const Flow& flow() { return flow_ ? *flow_ : flow_.emplace(function); }

    /// Where machine code can be entered: Enter or a Checkpoint.
    struct Entry {
        uint32_t position;
        /// Null while there is none.
        Code* code = nullptr;
        uint32_t compilations = 0;
        bool is_promoted = false;
    };

    Entry& entry_at(uint32_t position) {
        const auto found = std::ranges::find(entries, position, &Entry::position);
        return found != entries.end() ? *found : entries.emplace_back(Entry{position});
    }

    /// A stretch of recording.
    struct Session {
        /// Whether it ends with compiling, or only serves the code of others.
        bool is_hot = false;
        uint32_t ticks = 0;
        uint32_t calls = 0;
    };

    Function& function;
    FunctionFeedback feedback;
    std::vector<Entry> entries;
    std::optional<Session> session;
    /// It has been through a whole session.
    bool is_recorded = false;
    /// Code for it is being assembled.
    bool is_waiting = false;
    /// For each instruction, how often it has been recorded in this phase.
    std::vector<uint8_t> records;
    /// The interpreter's own, for the cells that now have others.
    std::vector<Handler> handlers;
    int32_t enter_shortcut = 0;

private:
    std::optional<Flow> flow_;
};

}  // namespace tusk::jit
