// Where machine code finds the fields of the runtime's types.
#pragma once

#include "runtime/cell.h"
#include "runtime/closure.h"
#include "runtime/engine.h"
#include "vm/generator.h"

namespace tusk {

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winvalid-offsetof"

struct FieldOffsets {
    static constexpr int kTag = offsetof(Value, tag_);
    static constexpr int kCount = offsetof(Counted, refcount);
    static constexpr int kGcBits = offsetof(Collectable, gc_bits);

    /// With flags above it.
    static constexpr int kStringHash = offsetof(String, bits_);
    static constexpr int kStringSize = offsetof(String, size_);
    static constexpr int kStringData = sizeof(String);

    static constexpr int kValues = offsetof(Array, values_);
    static constexpr int kKeys = offsetof(Array, keys_);
    static constexpr int kUsed = offsetof(Array, used_);
    static constexpr int kSize = offsetof(Array, size_);
    static constexpr int kCapacity = offsetof(Array, capacity_);
    static constexpr int kNextIndex = offsetof(Array, next_index_);
    static constexpr int kFrontGap = offsetof(Array, front_gap_);
    static constexpr int kInlineCapacity = offsetof(Array, inline_capacity_);
    static constexpr uint32_t kMostInline = Array::kMostInline;
    static int64_t next_index_of(const Array& array) { return array.next_index_; }

    /// The first key of a table; they are as large as values.
    static constexpr int kFirstKey = sizeof(KeyTable);
    static constexpr int kKeyHash = offsetof(KeyTable::Entry, bits);
    static constexpr uint32_t kStringKeyBit = KeyTable::kStringBit;
    static size_t block_size_of(const KeyTable& keys) { return KeyTable::block_size(keys.capacity()); }

    static constexpr int kReferenced = offsetof(Reference, value);
    static constexpr int kTypeSources = offsetof(Reference, type_sources);

    static constexpr int kObjectFlags = offsetof(Object, flags);
    static constexpr int kObjectId = offsetof(Object, id_);
    static constexpr int kClass = offsetof(Object, class_);
    static constexpr int kDynamicProperties = offsetof(Object, dynamic_);
    static constexpr int kClassNumber = offsetof(Class, number);
    static constexpr int kClassName = offsetof(Class, name);

    // From the Object header, which is what a value points to.
    static constexpr int kClosureFunction = offsetof(Closure, function) - kNativeHeaderOffset;
    static constexpr int kClosureSelf = offsetof(Closure, self) - kNativeHeaderOffset;
    static constexpr int kClosureVariables = offsetof(Closure, variables_) - kNativeHeaderOffset;

    static constexpr int kIsPlainlySuspended = offsetof(vm::Generator, is_plainly_suspended_);
    static constexpr int kGeneratorValue = offsetof(vm::Generator, current_);
    static constexpr int kGeneratorKey = offsetof(vm::Generator, key_);

    static constexpr int kCompiled = offsetof(Function, compiled);
    static constexpr int kReferenceArguments = offsetof(Function, reference_arguments);

    static constexpr int kArgumentCount = offsetof(Frame, argument_count);
    static constexpr int kPc = offsetof(Frame, pc);
    static constexpr int kCallerDistance = offsetof(Frame, caller_distance);

    // From the Engine.
    static constexpr int kRunningFrame = offsetof(Engine, frame);
    static constexpr int kStackLimit = offsetof(Engine, stack_limit);
    static constexpr int kIsInterrupted = offsetof(Engine, timed_out);
    static constexpr int kHeapUsed = offsetof(Engine, heap.used_);
    static constexpr int kFreeLists = offsetof(Engine, heap.free_lists_);
    static constexpr int kCharacters = offsetof(Engine, characters);
    static constexpr int kFirstFreeId = offsetof(Engine, objects.first_free_);
    /// A vector starts with the pointer to its elements.
    static constexpr int kObjectTable = offsetof(Engine, objects.entries_);
    static constexpr int kRootCount = offsetof(Engine, collector.root_count_);
    static constexpr int kRootTrigger = offsetof(Engine, collector.trigger_);
    static constexpr int kHasDeferred = offsetof(Engine, speculation.has_deferred);
    static constexpr int kAssertions = offsetof(Engine, ini.assertions);

    /// Machine code takes and returns ids itself.
    static uint32_t add_free_id(ObjectStore& store) {
        store.grow();
        return store.first_free_;
    }
    static void restore_id(ObjectStore& store, Object& object, uint32_t id) {
        store.remove(object);
        object.id_ = id;
        store.entries_[id] = reinterpret_cast<uintptr_t>(&object);
    }
};

#pragma clang diagnostic pop

namespace jit {
using At = FieldOffsets;
}

}  // namespace tusk
