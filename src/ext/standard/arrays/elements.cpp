#include "ext/standard/arrays/elements.h"

namespace tusk::ext {

bool survives_renumbering(const Array& array) {
    if (!array.keys()) return is_fresh_list(array);
    if (array.has_holes() || array.cursor() != 0 || array.next_index() != 0) return false;
    const KeyTable& keys = *array.keys();
    for (uint32_t position = 0; position < array.size(); ++position) {
        if (keys.key_at(position).is_int()) return false;
    }
    return true;
}

Arr list_of(std::span<const Value> slots, size_t count) {
    ListBuilder list(count);
    list.add_all(slots);
    return list.finish();
}

Arr elements_at(const Array& array, std::span<const uint32_t> positions) {
    if (positions.empty()) return Array::empty();
    if (positions.size() == array.size() && survives_renumbering(array)) return array;
    const Value* const slots = array.slots().data();
    const size_t span = size_t{positions.back()} + 1;
    if (!array.keys() && positions.size() * 4 >= span) {
        // A list with holes needs no hashing.
        ListBuilder list(span);
        for (const uint32_t position : positions) {
            list.skip_to(position);
            list.add(slots[position].as_element());
        }
        return list.finish();
    }
    constexpr size_t kLargestRecord = 8;
    if (positions.size() <= kLargestRecord && array.is_record()) {
        Arr record = Array::make(positions.size());
        for (const uint32_t position : positions) record->add(array.key_at(position), slots[position].as_element());
        return record;
    }
    MapBuilder map(positions.size());
    for (const uint32_t position : positions) map.add_from(array, position, slots[position].as_element());
    return map.finish();
}

}  // namespace tusk::ext
