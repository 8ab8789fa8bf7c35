// What instructions have met. The interpreter records it only for a short while, once a function is hot.
#pragma once

#include <deque>

#include "base/flags.h"
#include "jit/profile/types.h"
#include "runtime/cell.h"
#include "runtime/frame.h"
#include "runtime/unit.h"

namespace tusk::jit {

/// The values that were in one place.
struct Observed {
    void add(const Value& value);
    void add_replaced(const Value& variable);
    bool was_always_direct() const { return !was_reference; }
    bool was_always_reference() const { return was_reference && !was_direct; }
    /// Null unless all the objects had one class.
    const Class* only_class() const { return had_several_classes ? nullptr : cls(); }

    /// That of the last object.
    const Class* cls() const { return std::bit_cast<const Class*>(uintptr_t{class_address}); }

    /// In one word with the rest, as there are five of these for each instruction.
    uintptr_t class_address : 48 = 0;
    /// Seen through references.
    Types types : 12 = 0;
    bool was_direct : 1 = false;
    bool was_reference : 1 = false;
    bool was_typed_reference : 1 = false;
    bool had_several_classes : 1 = false;
};

enum class Sighting : uint8_t {
    List = 1 << 0,
    Map = 1 << 1,
    /// An array that had to be copied.
    Shared = 1 << 2,
    /// Several sets of keys or arrays, or one that does not last.
    OtherKeys = 1 << 3,
    OtherPosition = 1 << 4,
    Generator = 1 << 5,
    /// Something that the interpreter's fast paths do not cover either.
    Unusual = 1 << 6,
    MoreTargets = 1 << 7,
};

struct Feedback {
    static constexpr size_t kMostTargets = 4;

    std::span<const void* const> known_targets() const { return {targets, target_count}; }

    /// How often it has run, by estimate.
    uint32_t count = 0;
    /// The position of a constant key.
    uint32_t position = 0;
    /// The operands. `a` is what the destination held before.
    Observed a, b, c, d;
    /// The element or property, or else the result.
    Observed part;
    /// Classes for a member, functions for a call or the callback of a builtin, the key table for a constant key, and
    /// the array for another.
    const void* targets[kMostTargets] = {};
    uint16_t hits[kMostTargets] = {};
    /// How many keys of that table the array had.
    uint32_t key_count = 0;
    uint8_t target_count = 0;
    Flags<Sighting> sightings;
    /// How often an operand in its list has been something new.
    uint8_t item_changes = 0;
    /// Code that trusted this kept failing, and the failures taught nothing.
    bool is_misleading = false;
};

/// The feedback of each instruction of a function. About half of them never run, and those share an empty one.
class Sites {
public:
    explicit Sites(size_t count) : numbers_(count) {}

    const Feedback& operator[](size_t position) const { return reached_[numbers_[position]]; }
    Feedback& to_change(size_t position) {
        if (!numbers_[position]) {
            numbers_[position] = static_cast<uint32_t>(reached_.size());
            reached_.emplace_back();
        }
        return reached_[numbers_[position]];
    }
    uint32_t reached_count() const { return static_cast<uint32_t>(reached_.size() - 1); }

private:
    std::vector<uint32_t> numbers_;
    std::deque<Feedback> reached_{1};
};

struct FunctionFeedback {
    explicit FunctionFeedback(const Function& function)
        : sites(function.body->code.size()),
          list_items(function.body->operand_lists.size()),
          parameters(function.parameter_count) {}

    /// Call before and after the frame runs the instruction; the second only if it has gone on in the same frame.
    void record_before(Frame& frame, uint32_t position);
    void record_after(Frame& frame, uint32_t position);
    /// Changes when anything but a count changes in what an instruction is built from.
    uint32_t digest(uint32_t position) const;

    Sites sites;
    std::vector<Observed> list_items;
    std::vector<Observed> parameters;
    uint32_t fewest_arguments = UINT32_MAX;
    uint32_t most_arguments = 0;
};

}  // namespace tusk::jit
