// Functions that call back for each element.
#include "ext/standard/arrays/callbacks.stub.h"

#include "ext/standard/arrays/elements.h"
#include "runtime/array_cursor.h"
#include "runtime/lazy_objects.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

constexpr int64_t kFilterByBoth = 1;
constexpr int64_t kFilterByKey = 2;

Arr map_one(const Callable& callback, const Array& array) {
    if (array.has_holes()) {
        Arr result = Array::make(array.size());
        for (auto [key, value] : array) result->add(key, callback(value));
        return result;
    }
    Arr result = Array::make_like(array);
    for (const Value& value : array.slots()) result->fill(callback(value));
    return result;
}

Arr map_many(const Callable& callback, const Array& first, std::span<Value> rest) {
    std::vector<Array::ValueRange> sources{first.values()};
    uint32_t longest = first.size();
    for (size_t i = 0; i < rest.size(); ++i) {
        const Array& array = require_array(rest[i], i + 3);
        sources.push_back(array.values());
        longest = std::max(longest, array.size());
    }
    Arr result = Array::make(longest);
    while (result->size() < longest) {
        Arr row = Array::make(sources.size());
        for (Array::ValueRange& source : sources) {
            const bool has_more = source != source.end();
            row->fill(has_more ? *source : Value());
            if (has_more) ++source;
        }
        result->fill(callback ? callback.call(row->slots()) : Value(std::move(row)));
    }
    return result;
}

/// The first element for which the callback gives `wanted`, or null.
const Value* find_first(const Array& array, const Callable& callback, bool wanted) {
    for (auto [key, value] : array) {
        if (to_bool(callback(value, key.to_value())) == wanted) return &value;
    }
    return nullptr;
}

/// Like a `foreach` by reference, a walk sees the changes that its callback makes.
class Walk {
public:
    Walk(const Callable& callback, const Value* extra, bool is_recursive)
        : callback_(callback), extra_(extra), is_recursive_(is_recursive) {}

    void over(Reference& subject) const {
        if (subject.value.is_object()) return over_properties(Ref<Object>(initialized(subject.value.as_object())));
        check_native_stack();
        const RecursionGuard guard(subject);
        if (is_recursive_ && guard.recursed()) throw_error("Recursion detected");
        ArrayCursor cursor;
        cursor.move_to(subject.value.mutable_array(), 0);
        while (subject.value.is_array()) {
            Array& array = subject.value.mutable_array();
            const uint32_t position = array.skip_holes(cursor.position_in(array));
            if (position >= array.end_position()) return;
            cursor.move_to(array, position + 1);
            Value& element = array.mutable_at(position);
            if (needs_reference(element)) make_reference(element);
            visit(element, array.key_at(position).to_value());
        }
        if (!subject.value.is_object()) throw_type_error("Iterated value is no longer an array or object");
        over_properties(subject.value.as_object());
    }

private:
    bool needs_reference(const Value& element) const {
        return callback_.function->takes_by_reference(0) || (is_recursive_ && element.is_array());
    }

    void over_properties(const Ref<Object>& object) const {
        for (const Property* property : object->cls().slots) {
            Value& slot = object->slot(property->slot);
            if (slot.is_undefined()) continue;
            if (property->is_readonly) {
                throw_error("Cannot acquire reference to readonly property {}::${}", *property->owner->name,
                            *property->name);
            }
            make_property_reference(slot, property->type.is_declared() ? property : nullptr);
            visit(slot, *property->mangled_name);
        }
        if (!object->dynamic_properties()) return;
        const Arr names(*object->dynamic_properties());
        for (auto [key, value] : *names) {
            Value* element = object->mutable_dynamic_properties().find_mutable(key);
            if (element) visit(Ref<Reference>(make_reference(*element)), key.to_value());
        }
    }

    void visit(const Value& element, Value key) const {
        const Value arguments[] = {element, std::move(key), extra_ ? *extra_ : Value()};
        if (is_recursive_ && element.deref().is_array()) return over(arguments[0].as_reference());
        callback_.call(std::span(arguments).first(extra_ ? 3 : 2));
    }

    const Callable& callback_;
    const Value* extra_;
    bool is_recursive_;
};

}  // namespace

Arr php_array_map(const Callable& callback, const Array& array, std::span<Value> rest) {
    if (!rest.empty()) return map_many(callback, array, rest);
    return callback && !array.is_empty() ? map_one(callback, array) : Arr(array);
}

Arr php_array_filter(const Array& array, const Callable& callback, int64_t mode) {
    if (array.is_empty()) return Array::empty();
    if (!callback) return select_elements(array, [](Key, const Value& value) { return to_bool(value); });
    return select_elements(array, [&](Key key, const Value& value) {
        if (mode == kFilterByKey) return to_bool(callback(key.to_value()));
        return to_bool(mode >= kFilterByBoth ? callback(value, key.to_value()) : callback(value));
    });
}

Value php_array_reduce(const Array& array, const Callable& callback, const Value& initial) {
    Value carry = initial;
    for (const Value& value : array.values()) {
        const Value arguments[] = {std::move(carry), value};
        carry = callback.call(arguments);
    }
    return carry;
}

Value php_array_find(const Array& array, const Callable& callback) {
    const Value* found = find_first(array, callback, true);
    return found ? found->deref() : Value();
}

Value php_array_find_key(const Array& array, const Callable& callback) {
    const Value* found = find_first(array, callback, true);
    return found ? array.key_at(array.position_of(found)).to_value() : Value();
}

bool php_array_any(const Array& array, const Callable& callback) { return find_first(array, callback, true); }
bool php_array_all(const Array& array, const Callable& callback) { return !find_first(array, callback, false); }

Value php_array_walk(Reference& array, const Callable& callback, const Value* extra) {
    Walk(callback, extra, false).over(array);
    return true;
}

Value php_array_walk_recursive(Reference& array, const Callable& callback, const Value* extra) {
    Walk(callback, extra, true).over(array);
    return true;
}

}  // namespace tusk::ext
