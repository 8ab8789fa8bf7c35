#include "ext/spl/array_storage.h"

#include "ext/standard/arrays/sort.h"
#include "runtime/compare.h"
#include "runtime/engine.h"
#include "runtime/lazy_objects.h"
#include "runtime/properties.h"
#include "runtime/reference.h"

namespace tusk::ext {
namespace {

constexpr std::string_view kAccessRefusal = "Cannot access offset of type {} on {}";

Key key_of(const Value& normalized) {
    return normalized.is_int() ? Key(normalized.as_int()) : Key::name(normalized.as_string());
}
bool is_plain_key(const Value& key) { return key.is_int() || key.is_string(); }
Key plain_key(const Value& key) { return key.is_int() ? Key(key.as_int()) : Key::of(key.as_string()); }
bool is_hidden(Key key) { return key.is_string() && key.as_string().view().starts_with('\0'); }

/// The slot with this mangled name, or null.
Value* slot_named(Object& object, const String& name) {
    for (const Property* property : object.cls().slots) {
        if (*property->mangled_name == name) return &object.slot(property->slot);
    }
    return nullptr;
}

class StorageIteration : public Iteration {
public:
    StorageIteration(ArrayStorage& storage, bool by_reference) : storage_(storage), by_reference_(by_reference) {}

    void rewind() override { storage_->rewind(); }
    bool valid() override { return storage_->current(); }
    Value current() override {
        const Value* element = storage_->current();
        return !element ? Value() : by_reference_ ? storage_->current_reference() : element->deref();
    }
    Value key() override { return storage_->key(); }
    void next() override { storage_->next(); }
    void trace(Tracer& tracer) const override { tracer(storage_); }

private:
    Ref<ArrayStorage> storage_;
    bool by_reference_;
};

}  // namespace

ArrayStorage& ArrayStorage::owner() {
    ArrayStorage* storage = this;
    while (storage->forwards_) storage = &storage->backing_.as_object().as<ArrayStorage>();
    return *storage;
}

Object& ArrayStorage::backing_object() {
    // Machine code may know the object's properties.
    engine().speculation.decline_if_trying();
    ArrayStorage& end = owner();
    return end.backing_.is_null() ? end : initialized(end.backing_.as_object());
}

void ArrayStorage::set_backing(const Value& backing) {
    Object* object = backing.is_object() ? &backing.as_object() : nullptr;
    ArrayStorage* other = object ? from(*object) : nullptr;
    if (object && object->cls().kind == ClassKind::Enum) {
        throw_exception("InvalidArgumentException", "Enums are not compatible with {}", cls().display_name());
    }
    bool is_refused =
        object && !other && object->native() && object->native()->properties_for(PropertyPurpose::ArrayCast);
    for (ArrayStorage* link = other; link && link->forwards_ && other != this && !is_refused;) {
        link = &link->backing_.as_object().as<ArrayStorage>();
        is_refused = link == this;  // it would be a circle
    }
    if (is_refused) {
        throw_exception("InvalidArgumentException", "Overloaded object of type {} is not compatible with {}",
                        object->cls().display_name(), cls().display_name());
    }
    forwards_ = other && other != this;
    cursor_.reset();
    property_position_ = 0;
    backing_ = other == this ? Value() : backing;
}

void ArrayStorage::require_not_sorting() {
    if (owner().is_sorting_) throw_error("Modification of ArrayObject during sorting is prohibited");
}

Value ArrayStorage::normalized(const Value& key, std::string_view refusal) {
    const std::optional<Key> converted = to_key(key.deref());
    if (!converted) throw_type_error("{}", fmt::format(fmt::runtime(refusal), type_name(key.deref()), "ArrayObject"));
    return is_over_object() ? to_string(converted->to_value()) : converted->to_value();
}

Value* ArrayStorage::find(const Value& key, std::string_view refusal) {
    if (is_plain_key(key) && backing_.is_array()) return const_cast<Value*>(backing_.as_array().find(plain_key(key)));
    const Value name = normalized(key, refusal);
    if (!is_over_object()) return const_cast<Value*>(owner().backing_.as_array().find(key_of(name)));
    Object& object = backing_object();
    if (Value* slot = slot_named(object, *to_string(name))) return slot->is_undefined() ? nullptr : slot;
    return object.dynamic_properties() ? const_cast<Value*>(object.dynamic_properties()->find(key_of(name))) : nullptr;
}

Value& ArrayStorage::place(const Value* key) {
    const Value name = key ? normalized(*key, kAccessRefusal) : Value();
    require_not_sorting();
    if (!is_over_object()) {
        Array& array = owner().backing_.mutable_array();
        return key ? array.find_or_add(key_of(name)) : array.append(Value());
    }
    if (!key) throw_error("Cannot append properties to objects, use {}::offsetSet() instead", base_name());
    Object& object = backing_object();
    const Str text = to_string(name);
    Value* slot = slot_named(object, *text);
    return slot ? *slot : object.mutable_dynamic_properties().find_or_add(Key::name(*text));
}

Value ArrayStorage::get(const Value& key) {
    if (const Value* element = is_plain_key(key) ? find(key, kAccessRefusal) : nullptr) return element->deref();
    const Value name = normalized(key, kAccessRefusal);
    if (const Value* element = find(name, kAccessRefusal)) return element->deref();
    if (name.is_int()) {
        warning("Undefined array key {}", name.as_int());
    } else {
        warning(R"(Undefined array key "{}")", name.as_string());
    }
    return {};
}

void ArrayStorage::set(const Value* key, const Value& value) {
    Value stored = value.deref();
    if (key && is_plain_key(*key) && backing_.is_array() && !is_sorting_)
        return backing_.mutable_array().set(plain_key(*key), std::move(stored));
    if (key && key->is_null()) key = nullptr;
    // The engine relies on the types of slots, so a typed one is written by the ordinary rules.
    if (key && key->is_string() && is_over_object()) {
        Object& object = backing_object();
        if (const Value* slot = slot_named(object, key->as_string())) {
            const Property& property = *object.cls().slots[static_cast<size_t>(slot - object.slots())];
            if (property.type.is_declared()) coerce_for(property, stored, false);
            return assign(place(key), std::move(stored));
        }
    }
    place(key) = std::move(stored);
}

void ArrayStorage::remove(const Value& key) {
    const Value name = normalized(key, "Cannot unset offset of type {} on {}");
    require_not_sorting();
    if (!is_over_object()) {
        owner().backing_.mutable_array().remove(key_of(name));
    } else if (const Value* slot = slot_named(backing_object(), *to_string(name))) {
        Object& object = backing_object();
        const Property& property = *object.cls().slots[static_cast<size_t>(slot - object.slots())];
        if (!slot->is_undefined()) unset_property(object, *property.name, property.owner);
    } else {
        backing_object().mutable_dynamic_properties().remove(key_of(name));
    }
}

Arr ArrayStorage::elements() {
    return is_over_object() ? with_array_keys(*stored_properties(backing_object())) : owner().backing_.as_array();
}

int64_t ArrayStorage::size() {
    if (!is_over_object()) return owner().backing_.as_array().size();
    const Arr properties = elements();
    int64_t count = 0;
    for (auto [key, value] : *properties) count += !is_hidden(key);
    return count;
}

void ArrayStorage::sort(SortMode mode, const Ordering& ordering) {
    require_not_sorting();
    const Ref<ArrayStorage> end(owner());
    const auto finish = [](ArrayStorage* storage) { storage->is_sorting_ = false; };
    const std::unique_ptr<ArrayStorage, decltype(finish)> scope(end.get(), finish);
    end->is_sorting_ = true;
    if (!is_over_object()) {
        end->backing_ = sorted(end->backing_.as_array(), mode, ordering);
    } else if (const Ref<Object> object(backing_object()); object->dynamic_properties()) {
        object->set_dynamic_properties(sorted(*object->dynamic_properties(), mode, ordering));
    }
}

uint32_t ArrayStorage::skip_hidden_properties() {
    const Object& object = backing_object();
    const auto slot_count = static_cast<uint32_t>(object.cls().slots.size());
    uint32_t& at = property_position_;
    while (at < slot_count &&
           (object.slot(at).is_undefined() || is_hidden(Key::name(*object.cls().slots[at]->mangled_name))))
        ++at;
    const Array* dynamic = object.dynamic_properties();
    while (at >= slot_count && dynamic && at - slot_count < dynamic->end_position() &&
           (dynamic->value_at(at - slot_count).is_undefined() || is_hidden(dynamic->key_at(at - slot_count)))) {
        ++at;
    }
    return at;
}

void ArrayStorage::move_to(uint32_t position) {
    property_position_ = position;
    if (is_over_object()) return;
    if (!cursor_) cursor_.emplace();
    cursor_->move_to(owner().backing_.as_array(), position);
}

const Value* ArrayStorage::current() {
    if (const Value& backing = owner().backing_; backing.is_array()) {
        const Array& array = backing.as_array();
        if (!cursor_) move_to(0);
        const uint32_t at = array.skip_holes(cursor_->position_in(array));
        return at < array.end_position() ? &array.value_at(at) : nullptr;
    }
    size_t at = skip_hidden_properties();
    const Object& object = backing_object();
    if (at < object.cls().slots.size()) return &object.slot(at);
    at -= object.cls().slots.size();
    const Array* table = object.dynamic_properties();
    return table && at < table->end_position() ? &table->slots()[at] : nullptr;
}

Value ArrayStorage::current_reference() {
    if (const uint32_t at = property_position_; is_over_object() && at < backing_object().cls().slots.size()) {
        const Property& property = *backing_object().cls().slots[at];
        if (property.is_readonly)
            throw_error("Cannot acquire reference to readonly property {}::${}", *property.owner->name, *property.name);
        return Ref<Reference>(
            make_property_reference(backing_object().slot(at), property.type.is_declared() ? &property : nullptr));
    }
    const Value name = key();
    return Ref<Reference>(make_reference(place(&name)));
}

Value ArrayStorage::key() {
    const Value* element = current();
    if (!element) return {};
    if (const Value& backing = owner().backing_; backing.is_array())
        return backing.as_array().key_at(backing.as_array().position_of(element)).to_value();
    const uint32_t at = property_position_;
    const Object& object = backing_object();
    const auto slot_count = static_cast<uint32_t>(object.cls().slots.size());
    return at < slot_count ? *object.cls().slots[at]->name
                           : object.dynamic_properties()->key_at(at - slot_count).to_value();
}

void ArrayStorage::next() {
    if (const Value* element = current(); element && is_over_object()) {
        ++property_position_;
    } else if (element) {
        const Array& array = owner().backing_.as_array();
        cursor_->move_to(array, array.position_of(element) + 1);
    }
}

// A clone of an iterator goes over the same elements.
void ArrayStorage::copy_from(NativeObject& object) {
    auto& original = object.as<ArrayStorage>();
    options = original.options;
    iterator_class = original.iterator_class;
    if (original.backing_.is_null()) {
        backing_ = Value();
    } else {
        set_backing(cls().magic.get_iterator ? Value(original.elements()) : Value(original));
    }
}

Arr ArrayStorage::properties_for(PropertyPurpose purpose) {
    using enum PropertyPurpose;
    const bool shows_elements = purpose == ArrayCast || purpose == Export || purpose == Json;
    return shows_elements && !(options & kStandardProperties) ? elements() : nullptr;
}

std::optional<int> ArrayStorage::compare(const Value& value) {
    ArrayStorage* other = value.is_object() ? from(value.as_object()) : nullptr;
    if (!other) return std::nullopt;
    check_native_stack();
    const int order = compare_arrays(*elements(), *other->elements());
    return order != 0 ? order : &cls() == &other->cls() ? compare_properties(*this, *other) : 1;
}

Ref<Iteration> ArrayStorage::iterate(bool by_reference) {
    return iterates_natively(cls()) ? make_internal<StorageIteration>(true, *this, by_reference) : nullptr;
}

Value ArrayStorage::read_dimension(const Value* key, bool for_write) {
    if (is_overridden(cls().magic.offset_get)) return NativeObject::read_dimension(key, for_write);
    if (!for_write) return key ? get(*key) : Value();
    return Ref<Reference>(make_reference(place(key)));
}

void ArrayStorage::write_dimension(const Value* key, const Value& value) {
    is_overridden(cls().magic.offset_set) ? NativeObject::write_dimension(key, value) : set(key, value);
}

bool ArrayStorage::has_dimension(const Value& key, Presence presence) {
    const bool reads_by_method = presence == Presence::NotEmpty && is_overridden(cls().magic.offset_get);
    if (is_overridden(cls().magic.offset_exists)) {
        if (!NativeObject::has_dimension(key, Presence::IsSet)) return false;
        if (presence != Presence::NotEmpty) return true;
        if (reads_by_method) return to_bool(read_dimension(&key, false));
    }
    const Value* element = find(key, "Cannot access offset of type {} in isset or empty");
    if (!element || presence == Presence::Exists) return element;
    if (reads_by_method) return to_bool(read_dimension(&key, false));
    return presence == Presence::NotEmpty ? to_bool(*element) : !element->deref().is_null();
}

void ArrayStorage::unset_dimension(const Value& key) {
    is_overridden(cls().magic.offset_unset) ? NativeObject::unset_dimension(key) : remove(key);
}

bool ArrayStorage::stands_for_element(const String& name) const {
    return (options & kArrayAsProperties) && !(dynamic_properties() && dynamic_properties()->contains(Key::name(name)));
}

std::optional<Value> ArrayStorage::read_undeclared(String& name, bool for_write) {
    const Value key = name;
    return stands_for_element(name) ? std::optional(read_dimension(&key, for_write)) : std::nullopt;
}

bool ArrayStorage::write_undeclared(String& name, const Value& value) {
    if (!stands_for_element(name)) return false;
    const Value key = name;
    write_dimension(&key, value);
    return true;
}

std::optional<bool> ArrayStorage::has_undeclared(String& name, Presence presence) {
    return stands_for_element(name) ? std::optional(has_dimension(name, presence)) : std::nullopt;
}

bool ArrayStorage::unset_undeclared(String& name) {
    if (!stands_for_element(name)) return false;
    unset_dimension(name);
    return true;
}

}  // namespace tusk::ext
