// A stable sort that stays in bounds whatever its comparator answers, as one written in PHP may answer anything.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

namespace tusk::ext {
namespace merge_sort_detail {

constexpr size_t kLongestInsertion = 16;

/// From the seventh item on, the search takes two steps at a time, which saves comparisons.
template <class Item, class After>
void insertion_sort(Item* items, size_t count, After& after) {
    for (size_t next = 1; next < count; ++next) {
        const Item item = items[next];
        if (!after(items[next - 1], item)) continue;
        const size_t stride = next < 6 ? 1 : 2;
        size_t place = next - 1;
        while (place >= stride && after(items[place - stride], item)) place -= stride;
        if (stride == 2 && place > 0 && after(items[place - 1], item)) --place;
        for (size_t i = next; i > place; --i) items[i] = items[i - 1];
        items[place] = item;
    }
}

template <class Item, class After>
void sort_run(Item* items, size_t count, Item* spare, size_t shortest, After& after) {
    if (count <= shortest) return insertion_sort(items, count, after);
    const size_t half = count / 2;
    sort_run(items, half, spare, shortest, after);
    sort_run(items + half, count - half, spare, shortest, after);
    if (!after(items[half - 1], items[half])) return;

    const Item* left = spare;
    const Item* const left_end = std::copy_n(items, half, spare);
    const Item* right = items + half;
    const Item* const right_end = items + count;
    while (left != left_end && right != right_end) {
        const bool takes_right = after(*left, *right);
        *items++ = *(takes_right ? right : left);
        right += takes_right;
        left += !takes_right;
    }
    std::copy(left, left_end, items);
}

}  // namespace merge_sort_detail

/// `after(a, b)` says whether `a`, which comes first so far, belongs after `b`.
template <class Item, class After>
void merge_sort(std::span<Item> items, After after) {
    using namespace merge_sort_detail;
    if (items.size() <= kLongestInsertion) return insertion_sort(items.data(), items.size(), after);
    std::vector<Item> spare(items.size() / 2);
    sort_run(items.data(), items.size(), spare.data(), 4, after);
}

}  // namespace tusk::ext
