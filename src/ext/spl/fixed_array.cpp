#include "ext/core/internal_iterator.h"
#include "ext/spl/support.h"
#include "runtime/properties.h"
#include "runtime/symbols.h"

namespace tusk::ext {

class FixedArray : public NativeObject {
public:
    static int64_t index_from(const Value& argument) {
        if (argument.is_int()) [[likely]] {
            return argument.as_int();
        }
        const Value& key = argument.deref();
        if (int64_t index = 0; key.is_string() && parse_canonical_int(key.as_string(), index)) return index;
        if (key.is_number() || key.is_bool() || key.is_resource()) return require_key(key).as_int();
        throw_type_error("Cannot access offset of type {} on SplFixedArray", type_name(key));
    }

    uint32_t checked(const Value* key) const {
        if (!key) throw_error("[] operator not supported for SplFixedArray");
        const auto index = static_cast<uint64_t>(index_from(*key));
        if (index >= elements->size()) throw_exception("OutOfBoundsException", "Index invalid or out of range");
        return static_cast<uint32_t>(index);
    }

    Value get(const Value* key) const {
        const uint32_t index = checked(key);
        return elements->value_at(index);
    }

    void set(const Value* key, const Value& value) {
        const uint32_t index = checked(key);
        separate(elements).mutable_at(index) = value.deref();
    }

    bool has(const Value& key, Presence presence) const {
        const int64_t index = index_from(key);
        const Value* element = elements->find(index);
        return element && (presence == Presence::NotEmpty ? to_bool(*element) : !element->is_null());
    }

    void resize(int64_t wanted) {
        if (wanted < 0) throw_argument_value_error(1, "must be greater than or equal to 0");
        const auto size = static_cast<size_t>(wanted);
        if (size < elements->size()) {
            elements = Array::list(elements->slots().first(size));
            return;
        }
        Array& array = separate(elements);
        if (size / 2 > array.size()) array.reserve(size);
        while (array.size() < size) array.append(Value());
    }

    /// The elements, and then the properties.
    Arr everything() {
        Arr table = elements;
        const Arr properties = stored_properties(*this);
        for (auto [name, value] : *properties) separate(table).set(name, value);
        return table;
    }

    void trace(Tracer& tracer) const override { tracer(elements); }
    void copy_from(NativeObject& original) override { elements = original.as<FixedArray>().elements; }
    Arr properties_for(PropertyPurpose purpose) override {
        return purpose == PropertyPurpose::ObjectVars || purpose == PropertyPurpose::Serialize ? nullptr : everything();
    }
    Ref<Iteration> iterate(bool by_reference) override;

    Value read_dimension(const Value* key, bool for_write) override {
        return is_overridden(cls().magic.offset_get) ? NativeObject::read_dimension(key, for_write) : get(key);
    }
    void write_dimension(const Value* key, const Value& value) override {
        is_overridden(cls().magic.offset_set) ? NativeObject::write_dimension(key, value) : set(key, value);
    }
    bool has_dimension(const Value& key, Presence presence) override {
        return is_overridden(cls().magic.offset_exists) ? NativeObject::has_dimension(key, Presence::IsSet)
                                                        : has(key, presence);
    }

    /// A dense list without references.
    Arr elements = Array::empty();
};

}  // namespace tusk::ext

#include "ext/spl/fixed_array.stub.h"

namespace tusk::ext {
namespace {

class FixedIteration : public Iteration {
public:
    explicit FixedIteration(FixedArray& array) : array_(array) {}

    void rewind() override { index_ = 0; }
    bool valid() override { return index_ < array_->elements->size(); }
    Value current() override {
        const Value index = index_;
        return array_->get(&index);
    }
    Value key() override { return index_; }
    void next() override { ++index_; }
    void trace(Tracer& tracer) const override { tracer(array_); }

private:
    Ref<FixedArray> array_;
    int64_t index_ = 0;
};

Arr values_of(const Array& array) {
    Arr values = Array::make(array.size());
    for (const Value& value : array.values()) values->fill(value.deref());
    return values;
}

}  // namespace

Ref<Iteration> FixedArray::iterate(bool by_reference) {
    refuse_by_reference(by_reference);
    return make_internal<FixedIteration>(true, *this);
}

void SplFixedArray___construct(FixedArray& self, int64_t size) {
    if (size < 0 || self.elements->is_empty()) self.resize(size);
}

void SplFixedArray___wakeup(FixedArray& self) {
    if (!self.elements->is_empty() || !self.dynamic_properties()) return;
    self.elements = values_of(*self.dynamic_properties());
    self.set_dynamic_properties(nullptr);
}

Arr SplFixedArray___serialize(FixedArray& self) { return self.everything(); }

void SplFixedArray___unserialize(FixedArray& self, const Array& data) {
    if (!self.elements->is_empty()) return;
    const Arr properties = Array::make();
    for (auto [key, value] : data)
        key.is_int() ? separate(self.elements).append(value.deref()) : properties->add(key, value);
    restore_properties(self, *properties);
}

Value SplFixedArray_fromArray(Class&, const Array& array, bool preserve_keys) {
    Ref<FixedArray> result = make_native<FixedArray>(builtin_class("SplFixedArray"));
    if (!preserve_keys || array.is_dense_list()) {
        result->elements = values_of(array);
        return result;
    }
    int64_t highest = -1;
    for (auto [key, value] : array) {
        if (key.is_string() || key.as_int() < 0)
            throw_exception("InvalidArgumentException", "array must contain only positive integer keys");
        highest = std::max(highest, key.as_int());
    }
    if (highest == INT64_MAX) throw_exception("InvalidArgumentException", "integer overflow detected");
    result->resize(highest + 1);
    for (auto [key, value] : array) result->elements->set(key, value.deref());
    return result;
}

Value SplFixedArray_setSize(FixedArray& self, int64_t size) {
    self.resize(size);
    return true;
}

int64_t SplFixedArray_count(FixedArray& self) { return self.elements->size(); }
Arr SplFixedArray_toArray(FixedArray& self) { return self.elements; }
bool SplFixedArray_offsetExists(FixedArray& self, const Value& index) { return self.has(index, Presence::IsSet); }
Value SplFixedArray_offsetGet(FixedArray& self, const Value& index) { return self.get(&index); }
void SplFixedArray_offsetSet(FixedArray& self, const Value& index, const Value& value) { self.set(&index, value); }
void SplFixedArray_offsetUnset(FixedArray& self, const Value& index) { self.set(&index, Value()); }
Value SplFixedArray_getIterator(FixedArray& self) { return make_internal_iterator(self.iterate(false)); }

}  // namespace tusk::ext
