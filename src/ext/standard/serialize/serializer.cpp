#include "ext/standard/serialize/serializer.h"

#include <algorithm>

#include "base/scoped_value.h"
#include "ext/standard/serialize/incomplete_class.h"
#include "runtime/convert.h"
#include "runtime/engine.h"
#include "runtime/lazy_objects.h"
#include "runtime/members.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

/// The keys of a larger literal are not worth keeping in encoded form.
constexpr uint32_t kLargestRecord = 64;

/// Gives back a count that was only held for a while, which the cycle collector need not hear of.
void unpin(const Collectable& value) noexcept {
    if (--value.refcount == 0) destroy(const_cast<Collectable*>(&value));
}

class Pin {
public:
    explicit Pin(const Collectable& value) : value_(value) { value.retain(); }
    Pin(const Pin&) = delete;
    Pin& operator=(const Pin&) = delete;
    ~Pin() { unpin(value_); }

private:
    const Collectable& value_;
};

void check_depth() {
    if (__builtin_frame_address(0) < engine().native_stack_limit) check_native_stack();
}

bool holds(const Array& array, const Reference& reference) {
    return std::ranges::any_of(array.slots(), [&](const Value& element) {
        return element.is_reference() && &element.as_reference() == &reference;
    });
}

void warn_of_bad_sleep(const Class& cls) {
    function_warning(
        "{}::__sleep() should return an array only containing the names of instance-variables to serialize", *cls.name);
}

/// The property itself if it is a reference. In the table that `__sleep` fills, even a lone one counts as shared.
const Value& as_stored(const Object& object, Key mangled, const Value& value) {
    const Value* stored = object.dynamic_properties() ? object.dynamic_properties()->find(mangled) : nullptr;
    for (const Property* property : object.cls().slots) {
        if (*property->mangled_name == mangled.as_string()) stored = &object.slot(property->slot);
    }
    return stored && stored->is_reference() ? *stored : value;
}

/// Copies the property that `__sleep` named from `all` to `chosen`.
void choose_property(const Object& object, const String& name, const Array& all, Array& chosen) {
    const Class& cls = object.cls();
    const std::string nul(1, '\0');
    for (const std::string& prefix : {std::string(), nul + cls.name->c_str() + nul, nul + '*' + nul}) {
        const Str mangled = String::concat(prefix, name);
        const Key key = Key::name(*mangled);
        if (const Value* value = all.find(key)) {
            if (chosen.contains(key))
                return function_warning("\"{}\" is returned from __sleep() multiple times", name.c_str());
            chosen.add(key, as_stored(object, key, *value));
            return;
        }
        const auto is_unset_typed = [&](const Property* property) {
            return *property->mangled_name == *mangled && property->type.is_declared();
        };
        if (std::ranges::any_of(cls.slots, is_unset_typed)) return;
    }
    function_warning("\"{}\" returned as member variable from __sleep() but does not exist", name.c_str());
}

[[gnu::always_inline]] inline void write_string(OutputBuffer::Cursor& cursor, const String& string) {
    serial::Writer writer(cursor);
    // The heap and the arena round each block up, except for a sanitizer.
    static_assert(Heap::kGranule == decltype(writer)::kPadding && sizeof(String) % Heap::kGranule == 0);
    Heap::kLargestSmall > 0 ? writer.write_padded_string(string) : writer.write_string(string);
}

}  // namespace

inline uint64_t& Serializer::Session::number_of(Object& object) {
    if (object.id() >= object_numbers.size()) object_numbers.resize(engine().objects.end_id() * size_t{2});
    return object_numbers[object.id()];
}

inline const Encoded* Serializer::Session::keys_of(const KeyTable& table) {
    auto& recent = recent_keys[reinterpret_cast<uintptr_t>(&table) * 0x9e3779b97f4a7c15 >> 56];
    if (recent.first != &table || recent.second.size() != table.size()) recent = {&table, encode_keys(table)};
    return recent.second.data();
}

std::span<const Encoded> Serializer::Session::encode_keys(const KeyTable& table) {
    std::vector<Encoded>& tokens = encoded_keys[&table];
    tokens.reserve(table.capacity());  // the table may gain keys while an array that has it is being written
    for (auto i = static_cast<uint32_t>(tokens.size()); i < table.size(); ++i) {
        const Key key = table.key_at(i);
        tokens.push_back(key.is_int() ? Encoded(fmt::format("i:{};", key.as_int()))
                                      : Encoded::string_token(key.as_string()));
    }
    return tokens;
}

void Serializer::Session::reset() noexcept {
    count = 0;
    for (const Object* object : objects) {
        object_numbers[object->id()] = 0;
        unpin(*object);
    }
    objects.clear();
    if (reference_numbers.empty()) return;
    for (const auto& [reference, number] : std::exchange(reference_numbers, {})) unpin(*reference);
}

[[gnu::always_inline]] inline void Serializer::write_value(OutputBuffer::Cursor& cursor, const Value& value) {
    serial::Writer writer(cursor);
    ++session_.count;
    if (value.is_string()) return write_string(cursor, value.as_string());
    if (value.is_int()) return writer.write_int(value.as_int());
    if (value.is_bool()) return writer.write_bool(value.is_true());
    if (value.is_null()) return writer.write_null();
    if (value.is_array()) {
        writer.begin_array(value.as_array().size());
        if (value.as_array().is_empty()) return writer.end();
    }
    cursor.pause();
    value.is_array() ? write_pairs(value.as_array()) : write_other(value);
    cursor.resume();
}

void Serializer::write(const Value& value) {
    OutputBuffer::Cursor cursor(output_);
    write_value(cursor, value);
    cursor.pause();
}

void Serializer::write_other(const Value& value) {
    switch (value.type()) {
        case Type::Float:
            return writer_.write_float_text(format_double(value.as_float(), engine().ini.serialize_precision).view());
        case Type::Object: return write_object(value.as_object(), false);
        case Type::Reference: return write_reference(value.as_reference());
        case Type::Resource: return writer_.write_int(0);
        default: return writer_.write_null();
    }
}

void Serializer::write_reference(Reference& reference) {
    // One that nothing else shares is a plain value, though it may still lead back to its own array.
    if (reference.is_unique()) {
        const Value value = reference.value;
        if (value.is_array() && holds(value.as_array(), reference)) return writer_.write_null();
        --session_.count;
        return write(value);
    }
    if (reference.value.is_object()) return write_object(reference.value.as_object(), true);
    const auto [known, is_new] = session_.reference_numbers.try_emplace(&reference, session_.count);
    --session_.count;
    if (!is_new) return writer_.write_reference(known->second);
    reference.retain();
    write(reference.value);
}

[[gnu::always_inline]] inline void Serializer::write_record(const Encoded* key, std::span<const Value> values) {
    OutputBuffer::Cursor cursor(output_);
    for (const Value& value : values) {
        (key++)->write_to(cursor);
        write_value(cursor, value);
    }
    serial::Writer(cursor).end();
    cursor.pause();
}

void Serializer::write_pairs(const Array& pairs) {
    check_depth();
    const Pin pin(pairs);
    if (const KeyTable* keys = pairs.keys();
        pairs.is_record() && keys->size() <= kLargestRecord && !pairs.has_holes()) {
        return write_record(session_.keys_of(*keys), pairs.slots());
    }
    OutputBuffer::Cursor cursor(output_);
    for (auto [key, value] : pairs) {
        key.is_int() ? serial::Writer(cursor).write_int(key.as_int()) : write_string(cursor, key.as_string());
        write_value(cursor, value);
    }
    serial::Writer(cursor).end();
    cursor.pause();
}

void Serializer::write_object(Object& object, bool by_reference) {
    uint64_t& number = session_.number_of(object);
    if (number == Session::kNull) return writer_.write_null();
    if (number) {
        session_.count -= by_reference;
        return by_reference ? writer_.write_reference(number) : writer_.write_same_object(number);
    }
    session_.objects.push_back(&object);
    number = session_.count;
    object.retain();

    const ClassPlan& plan = session_.plans.of(object.cls());
    switch (plan.form) {
        case ClassPlan::Form::Properties: return write_properties(object, plan);
        case ClassPlan::Form::Enum: return writer_.write_enum(*plan.cls.name, enum_case_name(object));
        case ClassPlan::Form::Magic: return write_magic(object, plan);
        case ClassPlan::Form::Custom: return write_custom(object);
        case ClassPlan::Form::Sleep: return write_asleep(object, plan);
        case ClassPlan::Form::Incomplete: return write_incomplete(object);
        case ClassPlan::Form::Refused:
            throw_exception("Exception", "Serialization of '{}' is not allowed", plan.cls.display_name());
    }
}

void Serializer::write_properties(Object& object, const ClassPlan& plan) {
    const std::span<const Value> slots(object.slots(), plan.keys.size());
    if (object.dynamic_properties() || plan.cls.native || is_lazy(object) ||
        std::ranges::any_of(slots, &Value::is_undefined)) {
        return write_as_object(*plan.cls.name, *properties_for(object, PropertyPurpose::Serialize));
    }
    check_depth();
    plan.header.write_to(output_);
    write_record(plan.keys.data(), slots);
}

void Serializer::write_as_object(std::string_view class_name, const Array& properties) {
    writer_.begin_object(class_name, properties.size());
    write_pairs(properties);
}

void Serializer::write_magic(Object& object, const ClassPlan& plan) {
    const Value data = call_method(object, *plan.serialize);
    if (!data.is_array()) throw_type_error("{}::__serialize() must return an array", *plan.cls.name);
    write_as_object(*plan.cls.name, data.as_array());
}

void Serializer::write_custom(Object& object) {
    const ScopedValue offer(state<Sessions<Session>>().offered, &session_);
    const Value payload = call_method(object, "serialize");
    if (payload.is_string()) return writer_.write_custom(*object.cls().name, payload.as_string());
    if (!payload.is_null())
        throw_exception("Exception", "{}::serialize() must return a string or NULL", *object.cls().name);
    session_.number_of(object) = Session::kNull;
    writer_.write_null();
}

void Serializer::write_asleep(Object& object, const ClassPlan& plan) {
    const Value names = call_method(object, *plan.sleep);
    if (!names.is_array()) {
        warn_of_bad_sleep(plan.cls);
        return writer_.write_null();
    }
    const Arr chosen = Array::make(names.as_array().size());
    {
        const Arr all = properties_for(object, PropertyPurpose::Serialize);
        for (const Value& name : names.as_array().values()) {
            if (!name.deref().is_string()) warn_of_bad_sleep(plan.cls);
            choose_property(object, *to_string(name), *all, *chosen);
            check_pending();
        }
    }
    write_as_object(*plan.cls.name, *chosen);
}

void Serializer::write_incomplete(Object& object) {
    const auto& incomplete = object.as<IncompleteObject>();
    const Arr properties = incomplete.properties->copy();
    properties->remove(Key::name(intern(IncompleteObject::kNameProperty)));
    write_as_object(incomplete.missing_class() ? *incomplete.missing_class() : *object.cls().name, *properties);
}

}  // namespace tusk::ext
