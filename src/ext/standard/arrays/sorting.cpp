// The functions that sort, or that rely on sorting.
#include "ext/standard/arrays/sorting.stub.h"

#include "base/merge_sort.h"
#include "ext/standard/arrays/elements.h"
#include "ext/standard/arrays/sort.h"
#include "runtime/array_cursor.h"

namespace tusk::ext {
namespace {

Value sort_variable(Reference& variable, SortMode mode, const Ordering& ordering) {
    const Arr original(variable.value.as_array());
    if (original->is_empty()) return true;
    Arr result = sorted(*original, mode, ordering);
    if (original->has_cursors() && result.get() != original.get()) ArrayCursor::follow(*original, *result);
    assign(variable, std::move(result));
    return true;
}

/// One of the arrays of `array_multisort`.
struct Column {
    Value* argument;
    Arr array;
    Ordering ordering;
    Positions positions;
    bool has_direction = false;
    bool has_flags = false;
};

void read_sort_flag(std::vector<Column>& columns, const Value& flag, uint32_t position) {
    if (!flag.is_int()) throw_argument_type_error(position, "must be an array or a sort flag");
    const int64_t kind = flag.as_int() & ~kSortFoldCase;
    if (kind < kSortRegular || kind > kSortNatural) throw_argument_value_error(position, "must be a valid sort flag");
    const bool is_direction = kind == kSortAscending || kind == kSortDescending;
    if (columns.empty() ||
        std::exchange(is_direction ? columns.back().has_direction : columns.back().has_flags, true)) {
        throw_argument_type_error(position, "must be an array or a sort flag that has not already been specified");
    }
    if (is_direction) {
        columns.back().ordering.descending = flag.as_int() == kSortDescending;
    } else {
        columns.back().ordering.flags = flag.as_int();
    }
}

}  // namespace

Value php_sort(Reference& array, int64_t flags) { return sort_variable(array, SortMode::Renumber, {flags}); }
Value php_rsort(Reference& array, int64_t flags) { return sort_variable(array, SortMode::Renumber, {flags, true}); }
Value php_asort(Reference& array, int64_t flags) { return sort_variable(array, SortMode::ByValue, {flags}); }
Value php_arsort(Reference& array, int64_t flags) { return sort_variable(array, SortMode::ByValue, {flags, true}); }
Value php_ksort(Reference& array, int64_t flags) { return sort_variable(array, SortMode::ByKey, {flags}); }
Value php_krsort(Reference& array, int64_t flags) { return sort_variable(array, SortMode::ByKey, {flags, true}); }
Value php_natsort(Reference& array) { return php_asort(array, kSortNatural); }
Value php_natcasesort(Reference& array) { return php_asort(array, kSortNatural | kSortFoldCase); }

Value php_usort(Reference& array, const Callable& callback) {
    return sort_variable(array, SortMode::Renumber, {.callback = &callback});
}
Value php_uasort(Reference& array, const Callable& callback) {
    return sort_variable(array, SortMode::ByValue, {.callback = &callback});
}
Value php_uksort(Reference& array, const Callable& callback) {
    return sort_variable(array, SortMode::ByKey, {.callback = &callback});
}

Value php_array_multisort(Value& first, std::span<Value> rest) {
    std::vector<Column> columns;
    for (uint32_t index = 0; index <= rest.size(); ++index) {
        Value& argument = index == 0 ? first : rest[index - 1];
        if (argument.deref().is_array()) {
            columns.push_back({&argument, argument.deref().as_array(), {}, {}});
        } else {
            read_sort_flag(columns, argument.deref(), index + 1);
        }
    }
    const uint32_t size = columns[0].array->size();
    for (Column& column : columns) {
        if (column.array->size() != size) throw_value_error("Array sizes are inconsistent");
        for (const Value& value : column.array->values()) column.positions.push_back(column.array->position_of(&value));
    }
    Positions rows(size);
    for (uint32_t row = 0; row < size; ++row) rows[row] = row;
    merge_sort(std::span(rows), [&](uint32_t a, uint32_t b) {
        for (const Column& column : columns) {
            const std::span<const Value> values = column.array->slots();
            const int order = column.ordering(values[column.positions[a]], values[column.positions[b]]);
            if (order != 0) return order > 0;
        }
        return false;
    });
    for (const Column& column : columns) {
        Arr result = Array::make(size);
        for (const uint32_t row : rows) {
            const uint32_t position = column.positions[row];
            add_renumbered(*result, column.array->key_at(position), column.array->value_at(position));
        }
        assign(*column.argument, std::move(result));
    }
    return true;
}

Arr php_array_unique(const Array& array, int64_t flags) {
    if (array.size() <= 1) return array;
    if (flags == kSortString) {
        TextSet seen(array.size());
        return select_elements(array, [&](Key, const Value& value) { return seen.add(value); });
    }
    const Ordering ordering{flags};
    const Positions positions = sorted_positions(array.slots(), ordering);
    Arr result = array.copy();
    uint32_t kept = positions[0];
    for (uint32_t position : std::span(positions).subspan(1)) {
        if (ordering(array.value_at(kept), array.value_at(position)) != 0) {
            kept = position;
            continue;
        }
        if (kept > position) std::swap(kept, position);
        result->remove(array.key_at(position));
    }
    return result;
}

}  // namespace tusk::ext
