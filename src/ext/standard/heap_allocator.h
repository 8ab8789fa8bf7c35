#pragma once

#include "runtime/heap.h"

namespace tusk::ext {

/// Puts a standard container on the script's heap, under `memory_limit`.
template <class T>
struct HeapAllocator {
    using value_type = T;

    HeapAllocator() = default;
    template <class U>
    HeapAllocator(const HeapAllocator<U>&) {}

    T* allocate(size_t count) { return static_cast<T*>(heap().allocate(count * sizeof(T))); }
    void deallocate(T* block, size_t count) { heap().free(block, count * sizeof(T)); }
    bool operator==(const HeapAllocator&) const = default;
};

}  // namespace tusk::ext
