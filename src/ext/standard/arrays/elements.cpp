#include "ext/standard/arrays/elements.h"

#include <algorithm>
#include <functional>

namespace tusk::ext {

bool survives_renumbering(const Array& array) {
    if (!array.keys()) return is_fresh_list(array);
    if (array.has_holes() || array.cursor() != 0 || array.next_index() != 0) return false;
    for (auto [key, value] : array) {
        if (key.is_int()) return false;
    }
    return true;
}

Arr list_of(std::span<const Value> slots) {
    size_t unusual = 0;
    for (const Value& value : slots) unusual += value.is_undefined() || value.is_reference();
    if (unusual == 0) return Array::list(slots);
    Arr list =
        Array::make(static_cast<size_t>(std::count_if(slots.begin(), slots.end(), std::not_fn(&Value::is_undefined))));
    for (const Value& value : slots) {
        if (!value.is_undefined()) list->fill(value.as_element());
    }
    return list;
}

Arr elements_at(const Array& array, std::span<const uint32_t> positions) {
    if (positions.empty()) return Array::empty();
    if (positions.size() == array.size() && survives_renumbering(array)) return array;
    const size_t span = size_t{positions.back()} + 1;
    if (!array.keys() && positions.size() * 4 >= span) {
        // A list with holes needs no hashing. They are made last, since one at the end would shorten it.
        Arr list = Array::make(span);
        for (const uint32_t position : positions) {
            while (list->size() < position) list->fill(Value::undefined());
            list->fill(array.value_at(position).as_element());
        }
        for (uint32_t position = 0; list->size() > positions.size(); ++position) {
            if (list->value_at(position).is_undefined()) list->take_at(position);
        }
        return list;
    }
    constexpr size_t kLargestRecord = 8;
    const bool is_record = positions.size() <= kLargestRecord && array.keys() && array.keys()->is_immortal();
    Arr result = is_record ? Array::make(positions.size()) : Array::make_map(positions.size());
    for (const uint32_t position : positions)
        result->add(array.key_at(position), array.value_at(position).as_element());
    return result;
}

}  // namespace tusk::ext
