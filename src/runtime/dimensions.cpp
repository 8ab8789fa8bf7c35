#include "runtime/dimensions.h"

#include "runtime/array_access.h"
#include "runtime/call.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/frame.h"
#include "runtime/reference.h"

namespace tusk {
namespace {

void warn_undefined(Key key) {
    if (key.is_int()) return warning("Undefined array key {}", key.as_int());
    warning("Undefined array key \"{}\"", key.as_string());
}

/// Nothing only where `quiet` and the key is a string that is no integer.
std::optional<int64_t> to_string_offset(const Value& key, bool quiet) {
    if (key.is_int()) return key.as_int();
    if (key.is_string()) {
        const ParsedNumber number = parse_number(key.as_string());
        if (number.kind == ParsedNumber::Kind::Int) {
            if (number.trailing_data) warning("Illegal string offset \"{}\"", key.as_string());
            return number.int_value;
        }
        if (quiet) return std::nullopt;
    } else if (key.type() <= Type::Float) {
        if (!quiet) warning("String offset cast occurred");
        return key.is_float() ? float_to_int(key.as_float()) : to_int(key);
    }
    throw_type_error("Cannot access offset of type {} on string", type_name(key));
}

const char* byte_at(const String& text, int64_t offset) {
    const auto position = static_cast<size_t>(offset) + (offset < 0 ? text.size() : 0);
    return position < text.size() ? text.data() + position : nullptr;
}

Value read_byte(const String& text, const Value& key, bool quiet) {
    const std::optional<int64_t> offset = to_string_offset(key, quiet);
    if (const char* byte = offset ? byte_at(text, *offset) : nullptr) return Value::literal(String::character(*byte));
    if (quiet || !offset) return {};
    warning("Uninitialized string offset {}", *offset);
    return String::empty();
}

bool has_byte(const String& text, const Value& key, Presence presence) {
    int64_t offset = 0;
    if (key.is_string()) {
        const ParsedNumber number = parse_number(key.as_string());
        if (number.kind != ParsedNumber::Kind::Int || number.trailing_data) return false;
        offset = number.int_value;
    } else if (key.type() <= Type::Float) {
        offset = key.is_float() ? float_to_int_implicitly(key.as_float()) : to_int(key);
    } else {
        return false;
    }
    const char* byte = byte_at(text, offset);
    return byte && (presence != Presence::NotEmpty || *byte != '0');
}

Value write_byte(Value& container, const Value* key, const Value& value) {
    if (!key) throw_error("[] operator not supported for strings");
    const int64_t offset = to_string_offset(key->deref(), false).value_or(0);
    if (!container.deref().is_string()) return {};
    const auto size = static_cast<int64_t>(container.deref().as_string().size());
    if (offset < -size) {
        warning("Illegal string offset {}", offset);
        return {};
    }
    const Str bytes = to_string(value);
    if (bytes->is_empty()) throw_error("Cannot assign an empty string to a string offset");
    if (bytes->size() > 1) warning("Only the first byte will be assigned to the string offset");
    check_pending();

    Value& target = container.deref();
    if (!target.is_string()) return {};
    const auto position = static_cast<size_t>(offset < 0 ? offset + size : offset);
    const std::string_view old = target.as_string();
    if (!target.as_string().is_unique() || position >= old.size()) {
        Str copy = String::allocate(std::max(old.size(), position + 1));
        std::fill(copy->data() + old.copy(copy->data(), old.size()), copy->data() + copy->size(), ' ');
        target = std::move(copy);
    }
    target.as_string().data()[position] = (*bytes)[0];
    target.as_string().forget_hash();
    return String::character((*bytes)[0]);
}

Value read_from_object(Object& object, const Value* key, bool for_write) {
    const Ref<Object> held = object;
    const Value argument = key ? key->deref() : Value();
    if (key) key = &argument;
    return object.native() ? object.native()->read_dimension(key, for_write) : call_offset_get(object, key);
}

bool object_has(Object& object, const Value& key, Presence presence) {
    return object.native() ? object.native()->has_dimension(key, presence) : call_offset_exists(object, key, presence);
}

void deprecate_false() { deprecated("Automatic conversion of false to array is deprecated"); }

/// Turns null and false into an array.
void make_array(Value& container) {
    if (container.is_reference() && container.as_reference().type_sources) {
        for (const Property* property : container.as_reference().type_sources->properties) {
            if (property->type.allows(Type::Array)) continue;
            throw_type_error("Cannot auto-initialize an array inside a reference held by {}",
                             describe_typed(*property));
        }
    }
    const bool was_false = container.deref().is_false();
    container.deref() = Array::make();
    if (was_false) deprecate_false();
}

/// Null if an error handler has meanwhile put something else in the place of the array.
Value* element_for_write(Value& container, const Value* key, Access access) {
    if (container.deref().type() <= Type::False) make_array(container);
    if (!key) return container.deref().is_array() ? &container.deref().mutable_array().append({}) : nullptr;

    const Value held_key = key->deref();
    const Key index = require_key(held_key);
    if (access == Access::ReadWrite && container.deref().is_array() && !container.deref().as_array().contains(index)) {
        warn_undefined(index);
    }
    if (!container.deref().is_array() || has_pending()) return nullptr;
    Array& array = container.deref().mutable_array();
    return access == Access::Unset ? array.find_mutable(index) : &array.find_or_add(index);
}

bool becomes_array(const Value& container) { return container.is_array() || container.type() <= Type::False; }

}  // namespace

Value read_dimension(const Value& operand, const Value& key_operand, Access access) {
    const Value container = operand.deref();
    const Value key = key_operand.deref();
    const bool quiet = access == Access::Quiet;
    if (container.is_array()) {
        const Key index = require_key(key);
        if (const Value* element = container.as_array().find(index)) return element->deref();
        if (!quiet) warn_undefined(index);
    } else if (container.is_string()) {
        return read_byte(container.as_string(), key, quiet);
    } else if (container.is_object()) {
        if (quiet && !object_has(container.as_object(), key, Presence::IsSet)) return {};
        return read_from_object(container.as_object(), &key, false).deref();
    } else if (!quiet) {
        warning("Trying to access array offset on {}", value_name(container));
    }
    return {};
}

Value read_list_element(const Value& operand, const Value& key) {
    const Value& container = operand.deref();
    if (container.is_array() || container.is_object()) return read_dimension(container, key);
    if (!container.is_null_or_undefined()) warning("Cannot use {} as array", type_name(container));
    return {};
}

bool has_dimension(const Value& operand, const Value& key_operand, Presence presence) {
    const Value container = operand.deref();
    const Value key = key_operand.deref();
    if (container.is_string()) return has_byte(container.as_string(), key, presence);
    if (container.is_object()) return object_has(container.as_object(), key, presence);
    if (!container.is_array()) return false;
    const std::optional<Key> index = to_key(key);
    if (!index) throw_type_error("Cannot access offset of type {} in isset or empty", type_name(key));
    const Value* element = container.as_array().find(*index);
    return element && (presence == Presence::NotEmpty ? to_bool(*element) : !element->deref().is_null());
}

Value write_dimension(Value& container, const Value* key, Value value, Value* stored) {
    const Value& target = container.deref();
    if (becomes_array(target)) {
        Value* element = element_for_write(container, key, Access::Write);
        if (!element) return {};
        if (!element->is_reference()) return replace(*element, std::move(value), stored);
        const Ref<Reference> reference = element->as_reference();
        coerce_for(*reference, value, caller_is_strict());
        return replace(reference->value, std::move(value), stored);
    }
    if (target.is_string()) {
        value = write_byte(container, key, value);
    } else if (target.is_object()) {
        const Ref<Object> object = target.as_object();
        const Value argument = key ? key->deref() : Value();
        if (key) key = &argument;
        object->native() ? object->native()->write_dimension(key, value) : call_offset_set(*object, key, value);
    } else {
        throw_error("Cannot use a scalar value as an array");
    }
    if (stored) *stored = std::move(value);
    return {};
}

void unset_dimension(Value& container, const Value& key_operand) {
    const Value key = key_operand.deref();
    const Value& target = container.deref();
    if (target.is_array()) {
        const std::optional<Key> index = key.is_null() ? Key::name(String::empty()) : to_key(key);
        if (!index) throw_type_error("Cannot unset offset of type {} on array", type_name(key));
        if (container.deref().is_array() && container.deref().as_array().contains(*index)) {
            container.deref().mutable_array().remove(*index);
        }
    } else if (target.is_object()) {
        const Ref<Object> object = target.as_object();
        object->native() ? object->native()->unset_dimension(key) : call_offset_unset(*object, key);
    } else if (target.is_string()) {
        throw_error("Cannot unset string offsets");
    } else if (target.is_false()) {
        deprecate_false();
    } else if (!target.is_null_or_undefined()) {
        throw_error("Cannot unset offset in a non-array variable");
    }
}

Value& dimension_place(Value& container, const Value* key, Access access, Value& temporary,
                       std::string_view string_error) {
    const Value& target = container.deref();
    if (access == Access::Unset && target.type() <= Type::False) {
        if (target.is_false()) deprecate_false();
    } else if (becomes_array(target)) {
        if (Value* element = element_for_write(container, key, access)) return *element;
    } else if (target.is_object()) {
        const Class& cls = target.as_object().cls();
        temporary = read_from_object(target.as_object(), key, true);
        if (!temporary.is_reference() && !temporary.is_object()) {
            notice("Indirect modification of overloaded element of {} has no effect", cls.display_name());
        }
    } else if (target.is_string()) {
        if (!key) throw_error("[] operator not supported for strings");
        to_string_offset(key->deref(), false);
        throw_error("{}", string_error);
    } else {
        throw_error("{}", access == Access::Unset ? "Cannot unset offset in a non-array variable"
                                                  : "Cannot use a scalar value as an array");
    }
    return temporary;
}

int64_t count_of(const Value& operand, std::string_view function_name) {
    const Value& countable = operand.deref();
    if (countable.is_array()) return countable.as_array().size();
    if (countable.is_object() && countable.as_object().cls().magic.count) {
        Function& method = *countable.as_object().cls().magic.count;
        if (!method.native || method.parameter_count > 0) return to_int(call_method(countable.as_object(), method));
        // A builtin container is asked without a call that backtraces would show, as in PHP.
        Frame unseen{};
        unseen.function = &method;
        unseen.self = countable;
        return to_int(method.native(unseen));
    }
    throw_type_error("{}(): Argument #1 ($value) must be of type Countable|array, {} given", function_name,
                     value_name(countable));
}

}  // namespace tusk
