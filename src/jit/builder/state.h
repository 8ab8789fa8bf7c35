// What the builder knows about the frames at one point of the code.
//
// Counts are taken as late as possible, and most often never. A value is *borrowed* if the interpreter would hold a
// count for it and we have not taken that yet. Something else keeps it alive: a holder that owns the same node, or the
// container in its anchor. The count is taken just before that could change, or when the frames are written out.
//
// A new object or array starts *unallocated*: its fields are holders like any slot, and it gets memory only if it
// escapes. Exactly one holder owns it.
#pragma once

#include <vector>

#include "jit/ir/writer.h"
#include "jit/profile/types.h"

namespace tusk::jit {

/// The first slot of a frame, which holds a Function and no value.
constexpr Types kFunctionWord = kPointer << 1;

struct Anchor {
    /// Null for what lasts: a constant, a static property, the outermost `$this`.
    Node* container;
    /// Where in the container the value is. Volatile stands for anywhere.
    Area area;
    /// What the container is borrowed from.
    const Anchor* outer;
};

/// A PHP value.
struct Known {
    bool is_empty() const { return types == 0; }
    bool is_unallocated() const { return payload && payload->is(Opcode::Unallocated); }
    bool has_payload() const { return !is_within(types, kWithoutPayload | kUndefined); }
    bool may_be_counted() const {
        return (types & kOnHeap) && !(tag && tag->is_constant() && !(tag->number & Value::kCounted));
    }
    /// The string or array, if it is the same one each time.
    template <class T>
    const T* constant() const {
        const bool is_it = types == (std::same_as<T, String> ? kString : kArray) && payload->is_constant();
        return is_it ? std::bit_cast<const T*>(payload->number) : nullptr;
    }

    /// In a slot, either may be null if it is to be loaded from the frame.
    Node* payload = nullptr;
    Node* tag = nullptr;
    /// If it is an object, it is an instance of this.
    const Class* cls = nullptr;
    const Anchor* anchor = nullptr;
    /// None for a slot that is not in use.
    Types types = 0;
    /// For an address: what it points into.
    Area area = Area::Volatile;
    /// `cls` is its class.
    bool is_exact : 1 = false;
    bool is_borrowed : 1 = false;
    /// It is in the `$this` slot of a frame, where a tag without a count does not mean a literal.
    bool is_receiver : 1 = false;
    /// A receiver that a lower slot holds for as long as the frame lasts, so that it needs no count.
    bool is_pinned : 1 = false;
    /// A copy of `$this`; see `note_escape`.
    bool is_this : 1 = false;
};

/// A tag, or one of these.
using TagFact = uint16_t;
constexpr TagFact kSomeUncountedTag = 0xff;
constexpr TagFact kAnyTag = Value::kCounted | 0xff;

struct Slot {
    Known value;
    /// What the frame has in this place.
    TagFact stored_tag = kSomeUncountedTag;
    /// The frame has this very value, with its count.
    bool is_stored = false;
};

struct UnallocatedValue {
    Node* node;
    Unallocated<Node*> shape;
    std::vector<Known> fields;
};

struct State {
    /// Those of the outermost frame, and of the inlined ones where they would be.
    std::vector<Slot> slots;
    std::vector<UnallocatedValue> unallocated;
    /// How many inlined frames have their header in memory.
    uint32_t linked_frames = 0;
    /// A release may have deferred a destructor.
    bool has_released = false;
};

/// A path that waits to be continued. Its block has no end yet.
struct Edge {
    State state;
    Versions versions;
    Block* block;
    bool is_placed;
    uint32_t target = 0;
    /// How often the interpreter came this way.
    uint32_t weight = 0;
};

/// What is common to the values that a slot has on several paths.
struct Summary {
    static Summary of(const Slot& slot);
    void join(const Summary& other);
    bool operator==(const Summary&) const = default;

    const Class* cls = nullptr;
    /// None until the first has been joined.
    Types types = 0;
    TagFact tag = kAnyTag;
    TagFact stored_tag = kSomeUncountedTag;
    bool is_exact = false;
    bool is_empty = true;
};

/// What a loop was found to change, the last time that it was built.
struct LoopPlan {
    /// Without types for a slot that does not vary.
    std::vector<Summary> slots;
    uint64_t changed_areas = 0;
    static_assert(kAreaCount <= 64);

    /// If it calls PHP code, its slots stay in the frame.
    bool has_calls() const { return changed_areas & uint64_t{1} << static_cast<int>(Area::Immutable); }
};

}  // namespace tusk::jit
