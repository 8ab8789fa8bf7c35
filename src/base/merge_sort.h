// A stable sort that stays in bounds whatever its comparator answers, as one written in PHP may answer anything.
//
// It asks one question at a time, so that machine code can drive it with the comparator inlined.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <vector>

namespace tusk {

template <class Item>
class MergeSort {
public:
    static constexpr size_t kLongestInsertion = 16;

    static size_t spare_size(size_t count) { return count <= kLongestInsertion ? 0 : count / 2; }

    // NOLINTNEXTLINE(*-member-init): the runs are written before they are read
    MergeSort(std::span<Item> items, Item* spare)
        : spare_(spare), shortest_(items.size() <= kLongestInsertion ? kLongestInsertion : 4) {
        runs_[0] = {items.data(), items.size(), 0};
        proceed();
    }

    bool is_done() const { return step_ == Step::Done; }
    /// The question is whether this item, which comes first so far, belongs after `later()`.
    const Item& earlier() const { return *earlier_; }
    const Item& later() const { return *later_; }

    [[gnu::always_inline]] void answer(bool is_after) {
        if (step_ != Step::Merging) return answer_otherwise(is_after);
        *merged_++ = *(is_after ? later_ : earlier_);
        later_ += is_after;
        earlier_ += !is_after;
        if (earlier_ != earlier_end_ && later_ != later_end_) return;
        std::copy(earlier_, earlier_end_, merged_);
        end_run();
    }

private:
    enum class Step : uint8_t { Neighbour, Stride, Between, Halves, Merging, Done };

    struct Run {
        Item* items;
        size_t count;
        uint8_t started_halves;
    };

    Run& run() { return runs_[depth_ - 1]; }

    void ask(Step step, size_t earlier, size_t later) {
        step_ = step;
        earlier_ = run().items + earlier;
        later_ = run().items + later;
    }

    /// Goes on to the next item that is to be inserted, or the next halves that are to be merged.
    void proceed() {
        while (depth_ > 0) {
            Run& whole = run();
            const size_t half = whole.count / 2;
            if (whole.count <= shortest_) {
                if (next_ < whole.count) return ask(Step::Neighbour, next_ - 1, next_);
                next_ = 1;
                --depth_;
            } else if (whole.started_halves == 2) {
                return ask(Step::Halves, half - 1, half);
            } else {
                const bool is_first = whole.started_halves++ == 0;
                runs_[depth_++] = is_first ? Run{whole.items, half, 0} : Run{whole.items + half, whole.count - half, 0};
            }
        }
        step_ = Step::Done;
    }

    void end_run() {
        --depth_;
        proceed();
    }

    void answer_otherwise(bool is_after) {
        if (step_ == Step::Halves) return is_after ? start_merging() : end_run();
        if (step_ == Step::Neighbour) place_ = next_;
        // From the seventh item on, the search takes two steps at a time, which saves comparisons.
        const size_t stride = next_ < 6 ? 1 : 2;
        if (is_after) place_ = static_cast<size_t>(earlier_ - run().items);
        if (is_after && step_ != Step::Between && place_ >= stride) return ask(Step::Stride, place_ - stride, next_);
        const bool has_skipped_one = stride == 2 && place_ > 0 && place_ < next_ && step_ != Step::Between;
        if (has_skipped_one) return ask(Step::Between, place_ - 1, next_);

        Item* items = run().items;
        const Item item = items[next_];
        for (size_t i = next_++; i > place_; --i) items[i] = items[i - 1];
        items[place_] = item;
        proceed();
    }

    void start_merging() {
        step_ = Step::Merging;
        merged_ = run().items;
        earlier_ = spare_;
        earlier_end_ = std::copy_n(merged_, run().count / 2, spare_);
        later_end_ = merged_ + run().count;
    }

    Step step_ = Step::Done;
    const Item* earlier_ = nullptr;
    const Item* later_ = nullptr;
    // While merging.
    const Item* earlier_end_ = nullptr;
    const Item* later_end_ = nullptr;
    Item* merged_ = nullptr;
    // While inserting: the item, and where it goes as far as is known.
    size_t next_ = 1;
    size_t place_ = 0;
    Item* spare_;
    size_t shortest_;
    size_t depth_ = 1;
    /// Each is a half of the one before.
    std::array<Run, 40> runs_;
};

/// `after(a, b)` says whether `a`, which comes first so far, belongs after `b`.
template <class Item, class After>
void merge_sort(std::span<Item> items, After after) {
    std::vector<Item> spare(MergeSort<Item>::spare_size(items.size()));
    for (MergeSort<Item> sort(items, spare.data()); !sort.is_done();) sort.answer(after(sort.earlier(), sort.later()));
}

}  // namespace tusk
