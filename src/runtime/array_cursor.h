#pragma once

#include <vector>

#include "runtime/array.h"

namespace tusk {

/// A position in an array that is being changed, as a by-reference `foreach` or an ArrayIterator needs one. It follows
/// its element through compaction and into copies. It holds no count, so that the array stays unique.
class ArrayCursor {
public:
    ArrayCursor();
    ArrayCursor(const ArrayCursor&) = delete;
    ArrayCursor& operator=(const ArrayCursor&) = delete;
    ~ArrayCursor();

    /// The position in `array`, which may be a hole. In an unrelated array it starts again at the internal pointer.
    uint32_t position_in(const Array& array);
    void move_to(const Array& array, uint32_t position);

    /// Tells the cursors of `array` that its elements moved; `new_position` maps an old position.
    template <class Map>
    static void remap(const Array& array, Map new_position) {
        for (ArrayCursor* cursor = first(); cursor; cursor = cursor->next_) {
            for (Place& place : cursor->places_) {
                if (place.array == &array) place.position = new_position(place.position);
            }
        }
    }
    /// Lets the cursors of `original` go on in `copy`, at the same positions.
    static void follow(const Array& original, const Array& copy);
    static void forget(const Array& array) noexcept;

private:
    struct Place {
        const Array* array;
        uint32_t position;
    };

    static ArrayCursor*& first();

    /// The array last used, and the copies made of it since.
    std::vector<Place> places_;
    ArrayCursor* previous_ = nullptr;
    ArrayCursor* next_ = nullptr;
};

}  // namespace tusk
