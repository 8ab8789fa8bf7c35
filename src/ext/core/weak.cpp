#include "ext/core/internal_iterator.h"
#include "runtime/array_cursor.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/reference.h"
#include "runtime/weak_links.h"

namespace tusk::ext {
namespace {

class WeakReference : public WeakPointer {
public:
    Value get() const { return target ? Value(*target) : Value(); }

    Arr properties_for(PropertyPurpose purpose) override {
        if (purpose != PropertyPurpose::Debug) return nullptr;
        Arr info = Array::make();
        info->set_name("object", get());
        return info;
    }
};

class WeakMapIteration : public Iteration {
public:
    WeakMapIteration(WeakTable& map, bool by_reference) : map_(map), by_reference_(by_reference) { rewind(); }

    void rewind() override { cursor_.move_to(values(), 0); }
    bool valid() override { return position() < values().end_position(); }
    Value key() override {
        return valid() ? Value(WeakTable::key_with_id(values().key_at(position()).as_int())) : Value();
    }
    Value current() override {
        if (!valid()) return {};
        Value& value = *map_->find(key().as_object());
        if (by_reference_) return Ref<Reference>(make_reference(value));
        return value.deref();
    }
    void next() override {
        if (valid()) cursor_.move_to(values(), position() + 1);
    }
    void trace(Tracer& tracer) const override { tracer(map_); }

private:
    const Array& values() const { return map_->values(); }
    uint32_t position() { return values().skip_holes(cursor_.position_in(values())); }

    Ref<WeakTable> map_;
    ArrayCursor cursor_;
    bool by_reference_;
};

class WeakMap : public WeakTable {
public:
    Value read_dimension(const Value* key, bool for_write) override {
        const Object& object = checked(key);
        Value* value = find(object);
        if (!value) throw_error("Object {}#{} not contained in WeakMap", object.cls().display_name(), object.id());
        if (!for_write) return value->deref();
        unwrap_last_written();
        last_written_ = object.id();
        return Ref<Reference>(make_reference(*value));
    }
    void write_dimension(const Value* key, const Value& value) override { set(checked(key), value); }
    bool has_dimension(const Value& key, Presence presence) override {
        const Value* value = find(checked(&key));
        return value && (presence == Presence::NotEmpty ? to_bool(*value) : !value->deref().is_null());
    }
    void unset_dimension(const Value& key) override { remove(checked(&key)); }

    Ref<Iteration> iterate(bool by_reference) override {
        return make_internal<WeakMapIteration>(true, *this, by_reference);
    }

    Arr properties_for(PropertyPurpose purpose) override {
        if (purpose != PropertyPurpose::Debug) return nullptr;
        unwrap_last_written();
        Arr pairs = Array::make(values().size());
        for (auto [id, value] : values()) {
            Array& pair = pairs->fill(Array::make()).mutable_array();
            pair.set_name("key", key_with_id(id.as_int()));
            pair.set_name("value", value);
        }
        return pairs;
    }

private:
    static Object& checked(const Value* key) {
        if (!key) throw_error("Cannot append to WeakMap");
        if (!key->deref().is_object()) throw_type_error("WeakMap key must be an object");
        return key->deref().as_object();
    }

    /// A nested write goes through a reference, which must not show afterwards.
    void unwrap_last_written() {
        const uint32_t id = std::exchange(last_written_, 0);
        if (!values().contains(id)) return;
        Value& value = *find(key_with_id(id));
        value = value.as_element();
    }

    uint32_t last_written_ = 0;
};

}  // namespace
}  // namespace tusk::ext

#include "ext/core/weak.stub.h"

namespace tusk::ext {

static void WeakReference___construct(WeakReference&) {
    throw_error("Direct instantiation of WeakReference is not allowed, use WeakReference::create instead");
}

static Value WeakReference_create(Class& called, Object& object) {
    if (const WeakLinks* links = find_weak_links(object); links && links->pointer) return *links->pointer;
    Ref<WeakReference> reference = make_native<WeakReference>(called);
    reference->point_at(object);
    return reference;
}

static Value WeakReference_get(WeakReference& self) { return self.get(); }

static Value WeakMap_offsetGet(WeakMap& self, const Value& object) { return self.read_dimension(&object, false); }
static void WeakMap_offsetSet(WeakMap& self, const Value& object, const Value& value) {
    self.write_dimension(&object, value);
}
static bool WeakMap_offsetExists(WeakMap& self, const Value& object) {
    return self.has_dimension(object, Presence::IsSet);
}
static void WeakMap_offsetUnset(WeakMap& self, const Value& object) { self.unset_dimension(object); }
static int64_t WeakMap_count(WeakMap& self) { return self.values().size(); }
static Value WeakMap_getIterator(WeakMap& self) { return make_internal_iterator(self.iterate(false)); }

}  // namespace tusk::ext
