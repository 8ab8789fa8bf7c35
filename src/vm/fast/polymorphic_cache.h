// The cache behind the inline caches, for instructions that meet more than one class.
#pragma once

#include "runtime/cell.h"
#include "runtime/engine.h"

namespace tusk {

struct PolymorphicEntry {
    const Cell* cell;
    const Class* cls;
    /// Null if the instruction has to take its generic form for this class.
    const void* member;
};

}  // namespace tusk

namespace tusk::vm::fast {

constexpr size_t kPolymorphicEntries = 8192;

/// The cache must exist.
inline PolymorphicEntry& entry_for(Engine& vm, const Cell* cell, const Class& cls) {
    const uintptr_t mixed =
        reinterpret_cast<uintptr_t>(cell) / sizeof(Cell) * 5 + reinterpret_cast<uintptr_t>(&cls) / 16;
    return vm.polymorphic_cache.get()[mixed % kPolymorphicEntries];
}

/// The Property or Function that an instruction means in a class; `resolve` finds it when the cache does not have it.
template <class Member, class Resolve>
Member* find_member(Engine& vm, const Cell* cell, const Class& cls, Resolve resolve) {
    if (!vm.polymorphic_cache) [[unlikely]] {
        vm.polymorphic_cache.reset(
            static_cast<PolymorphicEntry*>(std::calloc(kPolymorphicEntries, sizeof(PolymorphicEntry))));
        if (!vm.polymorphic_cache) throw std::bad_alloc();
    }
    PolymorphicEntry& entry = entry_for(vm, cell, cls);
    if (entry.cell != cell || entry.cls != &cls) [[unlikely]] {
        entry = {cell, &cls, resolve()};
    }
    return static_cast<Member*>(const_cast<void*>(entry.member));
}

}  // namespace tusk::vm::fast
