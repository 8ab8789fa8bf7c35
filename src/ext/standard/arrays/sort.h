// The one sort behind `sort`, `uasort`, `array_multisort`, ArrayObject and the rest. It is stable.
#pragma once

#include <vector>

#include "ext/standard/heap_allocator.h"
#include "runtime/call.h"

namespace tusk::ext {

/// PHP's SORT_* constants.
enum SortFlag : int64_t {
    kSortRegular = 0,
    kSortNumeric = 1,
    kSortString = 2,
    kSortDescending = 3,
    kSortAscending = 4,
    kSortLocaleString = 5,
    kSortNatural = 6,
    kSortFoldCase = 8,
};

/// How two values are compared: by the flags, unless there is a callback.
struct Ordering {
    int64_t flags = kSortRegular;
    bool descending = false;
    const Callable* callback = nullptr;

    /// Negative, zero or positive.
    int operator()(const Value& a, const Value& b) const;
};

enum class SortMode : uint8_t { Renumber, ByValue, ByKey };

using Positions = std::vector<uint32_t, HeapAllocator<uint32_t>>;

/// The positions of the `operands` that are not holes, in sorted order.
Positions sorted_positions(std::span<const Value> operands, const Ordering& ordering);
/// The keys of `array` as values, at the same positions.
std::vector<Value> key_operands(const Array& array);
Arr sorted(const Array& array, SortMode mode, const Ordering& ordering);

}  // namespace tusk::ext
