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

/// The Property or Function that an instruction means in a class; `resolve` finds it when the cache does not have it.
template <class Member, class Resolve>
Member* find_member(Engine& vm, const Cell* cell, const Class& cls, Resolve resolve) {
    constexpr unsigned kBits = 13;
    if (!vm.polymorphic_cache) [[unlikely]] {
        vm.polymorphic_cache.reset(
            static_cast<PolymorphicEntry*>(std::calloc(size_t{1} << kBits, sizeof(PolymorphicEntry))));
        if (!vm.polymorphic_cache) throw std::bad_alloc();
    }
    const uint64_t mixed =
        (reinterpret_cast<uintptr_t>(cell) + reinterpret_cast<uintptr_t>(&cls) * 509) * 0x9e3779b97f4a7c15;
    PolymorphicEntry& entry = vm.polymorphic_cache.get()[mixed >> (64 - kBits)];
    if (entry.cell != cell || entry.cls != &cls) [[unlikely]] {
        entry = {cell, &cls, resolve()};
    }
    return static_cast<Member*>(const_cast<void*>(entry.member));
}

}  // namespace tusk::vm::fast
