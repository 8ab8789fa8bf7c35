// What refers to an object without holding it. Such an object has ObjectFlag::WeaklyReferenced.
#pragma once

#include "runtime/native_object.h"

namespace tusk {

/// Values by object, as in WeakMap. For the cycle collector a value is held only while both table and key are.
class WeakTable : public NativeObject {
public:
    ~WeakTable() override;

    /// By the id of the key.
    const Array& values() const { return *values_; }
    static Object& key_with_id(int64_t id);

    Value* find(const Object& key) { return values_->find_mutable(key.id()); }
    void set(Object& key, Value value);
    void remove(const Object& key);
    /// For a key that is being freed.
    Value take(const Object& key) { return values_->take_at(values_->position_of(find(key))); }

    void on_create() override;
    void copy_from(NativeObject& original) override;

private:
    /// Never shared.
    Arr values_ = Array::make_map(4);
};

/// The base of WeakReference. An object has at most one.
class WeakPointer : public NativeObject {
public:
    ~WeakPointer() override;

    void point_at(Object& object);

    /// Null once it has been freed.
    Object* target = nullptr;
};

struct WeakLinks {
    WeakPointer* pointer = nullptr;
    /// Those that have the object as a key.
    std::vector<WeakTable*> tables;
    /// The object itself, if it is a table.
    WeakTable* own_table = nullptr;
};

/// Null if there are none.
WeakLinks* find_weak_links(const Object& object);

}  // namespace tusk
