#include "runtime/array_cursor.h"

#include "runtime/engine.h"

namespace tusk {

ArrayCursor*& ArrayCursor::first() { return engine().array_cursors; }

ArrayCursor::ArrayCursor() : next_(std::exchange(first(), this)) {
    if (next_) next_->previous_ = this;
}

ArrayCursor::~ArrayCursor() {
    (previous_ ? previous_->next_ : first()) = next_;
    if (next_) next_->previous_ = previous_;
}

uint32_t ArrayCursor::position_in(const Array& array) {
    if (places_.size() == 1 && places_[0].array == &array) return places_[0].position;
    uint32_t position = array.cursor();
    for (const Place& place : places_) {
        if (place.array == &array) position = place.position;
    }
    move_to(array, position);
    return position;
}

void ArrayCursor::move_to(const Array& array, uint32_t position) {
    array.set_has_cursors(true);
    places_.resize(1);
    places_[0] = {&array, position};
}

void ArrayCursor::follow(const Array& original, const Array& copy) {
    for (ArrayCursor* cursor = first(); cursor; cursor = cursor->next_) {
        for (size_t i = cursor->places_.size(); i-- > 0;) {
            if (cursor->places_[i].array != &original) continue;
            cursor->places_.push_back({&copy, cursor->places_[i].position});
            copy.set_has_cursors(true);
        }
    }
}

void ArrayCursor::forget(const Array& array) noexcept {
    for (ArrayCursor* cursor = first(); cursor; cursor = cursor->next_) {
        std::erase_if(cursor->places_, [&](const Place& place) { return place.array == &array; });
    }
}

}  // namespace tusk
