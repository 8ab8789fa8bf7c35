// What the interpreter needs to take over from machine code: the frames, and each slot that memory does not have.
#pragma once

#include <cstdint>
#include <span>

namespace tusk {
class Array;
struct Class;
struct Function;
}  // namespace tusk

namespace tusk::jit {

struct Node;

enum class ExitReason : uint8_t {
    /// A value was not what the feedback promised.
    Guard,
    /// The code had never run.
    Unreached,
    /// This request has not yet declared or evaluated what an earlier one had.
    Undeclared,
    // The rest are no fault of the code.
    /// Quickly built code has run so long that it is worth building well.
    Promotion,
    Interrupt,
    Collection,
    Destructor,
    Stress,
};

/// Slots count from the start of the outermost frame.
struct FrameSnapshot {
    Function* function;
    uint32_t base;
    uint32_t position;
    uint32_t argument_count;

    bool operator==(const FrameSnapshot&) const = default;
};

/// `Source` says where a word is: a node while compiling, and afterwards a register, a spill slot or a constant.
template <class Source>
struct Restored {
    static constexpr uint16_t kNone = UINT16_MAX;

    Source payload;
    Source tag;
    /// A slot of the frames or, with `holder`, of that object or array.
    uint16_t slot;
    uint16_t holder = kNone;
    /// If set, the payload is that object or array.
    uint16_t unallocated = kNone;
    /// Its count has not been taken.
    bool is_borrowed = false;

    bool operator==(const Restored&) const = default;
};

/// An object or array that machine code has done without.
template <class Source>
struct Unallocated {
    /// Null for an array.
    Class* cls;
    /// Has the keys of a record.
    const Array* model;
    uint32_t size;
    Source id;
};

struct ExitPoint {
    static constexpr uint32_t kNone = UINT32_MAX;

    ExitReason reason;
    /// Where the innermost frame goes on. Its `position` is the instruction before, if that has released something.
    uint32_t next;
    /// The slot of a result that the innermost frame is about to get from a call.
    uint32_t result_slot = kNone;
    /// The slots from here on are of work that the interpreter starts again.
    uint32_t first_abandoned_slot = kNone;
    /// For a guard: of the instruction's feedback when it was built.
    uint32_t digest = 0;
    /// Outermost first; none if the outermost is returning.
    std::span<const FrameSnapshot> frames;
};

struct Snapshot {
    ExitPoint point;
    std::span<const Unallocated<Node*>> unallocated;
    std::span<const Restored<Node*>> values;

    template <class Visit>
    void for_each_node(Visit visit) const {
        for (const Unallocated<Node*>& item : unallocated) visit(*item.id);
        for (const Restored<Node*>& value : values) {
            visit(*value.payload);
            visit(*value.tag);
        }
    }
};

}  // namespace tusk::jit
