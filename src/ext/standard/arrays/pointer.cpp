// The internal pointer of an array.
#include "ext/standard/arrays/pointer.stub.h"

#include "ext/standard/arrays/elements.h"
#include "runtime/lazy_objects.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

/// The public properties. An object keeps its pointer into them in its table of dynamic properties.
Arr pointer_table(Object& object) {
    function_deprecated("Calling {}() on an object is deprecated", running_function_name());
    Object& holder = initialized(object);
    Arr table = select_elements(*stored_properties(holder), [](Key key, const Value&) {
        return key.is_int() || !key.as_string().view().starts_with('\0');
    });
    if (const Array* dynamic = holder.dynamic_properties()) separate(table).set_cursor(dynamic->cursor());
    return table;
}

Value value_or_false(const Array& array, uint32_t position) {
    return position < array.end_position() ? array.value_at(position).deref() : false;
}

Value key_or_null(const Array& array) {
    const uint32_t position = array.cursor();
    return position < array.end_position() ? array.key_at(position).to_value() : Value();
}

using Step = uint32_t (*)(const Array&);

[[gnu::cold]] Value move_in_object(Ref<Object> object, Step step) {
    const Arr table = pointer_table(*object);
    const uint32_t position = step(*table);
    initialized(*object).mutable_dynamic_properties().set_cursor(position);
    return value_or_false(*table, position);
}

inline Value move_pointer(Value& subject, Step step) {
    if (!subject.is_array()) return move_in_object(subject.as_object(), step);
    const uint32_t position = step(subject.as_array());
    // A shared array is copied only if its pointer really moves.
    if (position != subject.as_array().cursor()) subject.mutable_array().set_cursor(position);
    return value_or_false(subject.as_array(), position);
}

}  // namespace

Value php_current(const Value& array) {
    if (array.is_array()) return value_or_false(array.as_array(), array.as_array().cursor());
    const Arr table = pointer_table(array.as_object());
    return value_or_false(*table, table->cursor());
}

Value php_key(const Value& array) {
    return array.is_array() ? key_or_null(array.as_array()) : key_or_null(*pointer_table(array.as_object()));
}

Value php_reset(Reference& variable) {
    return move_pointer(variable.value, [](const Array& array) { return array.skip_holes(0); });
}

Value php_end(Reference& variable) {
    return move_pointer(variable.value,
                        [](const Array& array) { return array.previous_position(array.end_position()); });
}

Value php_next(Reference& variable) {
    return move_pointer(variable.value, [](const Array& array) {
        return array.cursor() < array.end_position() ? array.skip_holes(array.cursor() + 1) : array.cursor();
    });
}

Value php_prev(Reference& variable) {
    return move_pointer(variable.value, [](const Array& array) {
        return array.cursor() < array.end_position() ? array.previous_position(array.cursor()) : array.cursor();
    });
}

}  // namespace tusk::ext
