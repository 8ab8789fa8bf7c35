#include "jit/runtime/sorting.h"

#include "base/merge_sort.h"
#include "jit/runtime/attempt.h"
#include "runtime/array_builder.h"

namespace tusk::jit::helpers {
namespace {

/// The items and their spare room follow it.
struct Sorting {
    using Sort = MergeSort<const Value*>;

    static Sorting& in(String& state) { return *reinterpret_cast<Sorting*>(state.data()); }
    static const Value** items_in(String& state) { return reinterpret_cast<const Value**>(&in(state) + 1); }

    void ask() { question = sort.is_done() ? SortQuestion{} : SortQuestion{sort.earlier(), sort.later()}; }

    SortQuestion question;
    Sort sort;
};

}  // namespace

String* start_sorting(const Array* source) {
    const size_t count = source->size();
    if (source->has_cursors()) return nullptr;
    return attempt([&] {
        Str state = String::allocate(sizeof(Sorting) + (count + Sorting::Sort::spare_size(count)) * sizeof(void*));
        const Value** items = Sorting::items_in(*state);
        for (size_t i = 0; i < count; ++i) items[i] = &source->slots()[i];
        (new (state->data()) Sorting{{}, Sorting::Sort({items, count}, items + count)})->ask();
        return state.leak();
    });
}

void continue_sorting(String* state, int64_t order) {
    Sorting& sorting = Sorting::in(*state);
    sorting.sort.answer(order > 0);
    sorting.ask();
}

Array* finish_sorting(const Array* source, String* state) {
    return attempt([&] {
        if (source->is_empty()) return Arr(*source).leak();
        ListBuilder list(source->size());
        for (const Value* item : std::span(Sorting::items_in(*state), source->size())) list.add(*item);
        return list.finish().leak();
    });
}

}  // namespace tusk::jit::helpers
