// Functions that add elements to a variable's array or take them out.
#include "ext/standard/arrays/editing.stub.h"

#include "ext/standard/arrays/elements.h"
#include "ext/standard/bytes.h"
#include "runtime/array_cursor.h"

namespace tusk::ext {
namespace {

Value without_reference(Value element) {
    if (element.is_reference()) return element.deref();
    return element;
}

void splice_list(Array& list, Window window, std::span<const Value> inserted, Array* removed) {
    const size_t tail = list.size() - window.start - window.size;
    for (size_t i = window.size; i < inserted.size(); ++i) list.append(Value());
    Value* const gap = list.mutable_slots().data() + window.start;
    for (size_t i = 0; i < window.size; ++i) removed->fill(std::move(gap[i]));
    std::memmove(static_cast<void*>(gap + inserted.size()), gap + window.size, tail * sizeof(Value));
    for (size_t i = 0; i < inserted.size(); ++i) gap[i].initialize(inserted[i]);
    // All are filled before any is popped, which would skip a hole.
    for (size_t i = inserted.size(); i < window.size; ++i) gap[tail + i].initialize(Value());
    for (size_t i = inserted.size(); i < window.size; ++i) list.pop();
    list.set_cursor(0);
}

Arr spliced(const Array& array, Window window, std::span<const Value> inserted, Array* removed) {
    Arr result = Array::make(array.size() - window.size + inserted.size());
    const auto insert = [&] {
        for (const Value& value : inserted) result->append(value);
    };
    size_t index = 0;
    for (auto [key, value] : array) {
        if (index == window.start) insert();
        const bool is_removed = index >= window.start && index < window.start + window.size;
        add_renumbered(is_removed ? *removed : *result, key, value);
        ++index;
    }
    if (window.start == array.size()) insert();
    if (!array.has_cursors()) return result;

    ArrayCursor::follow(array, *result);
    ArrayCursor::remap(*result, [&](uint32_t position) {
        size_t before = 0;
        for (const Value& value : array.values()) before += array.position_of(&value) < position;
        if (before >= window.start)
            before = std::max(before, window.start + window.size) - window.size + inserted.size();
        return static_cast<uint32_t>(before);
    });
    return result;
}

/// `removed` has room for the window, and may be null if that is empty.
void splice(Value& variable, Window window, std::span<const Value> inserted, Array* removed) {
    const Array& array = variable.as_array();
    if (array.is_dense_list() && array.next_index() == array.size() && !array.has_cursors()) {
        splice_list(variable.mutable_array(), window, inserted, removed);
    } else {
        variable = spliced(array, window, inserted, removed);
    }
}

}  // namespace

int64_t php_array_push(Reference& variable, std::span<Value> values) {
    Array& array = variable.value.mutable_array();
    for (const Value& value : values) array.append(value);
    return array.size();
}

Value php_array_pop(Reference& variable) {
    return variable.value.as_array().is_empty() ? Value() : without_reference(variable.value.mutable_array().pop());
}

Value php_array_shift(Reference& variable) {
    return variable.value.as_array().is_empty() ? Value() : without_reference(variable.value.mutable_array().shift());
}

int64_t php_array_unshift(Reference& variable, std::span<Value> values) {
    splice(variable.value, {0, 0}, values, nullptr);
    return variable.value.as_array().size();
}

Arr php_array_splice(Reference& variable, int64_t offset, std::optional<int64_t> length, const Value& replacement) {
    Arr inserted = to_array(replacement);
    if (inserted->has_holes()) {
        Arr dense = Array::make(inserted->size());
        for (const Value& value : inserted->values()) dense->fill(value);
        inserted = std::move(dense);
    }
    const Window window = clamp_window(require_array(variable.value, 1).size(), offset, length);
    Arr removed = Array::make(window.size);
    splice(variable.value, window, inserted->slots(), removed.get());
    return removed;
}

}  // namespace tusk::ext
