// An object is this header and its declared slots; the class is its shape. Other properties go in an optional array.
#pragma once

#include "runtime/array.h"
#include "runtime/class.h"

namespace tusk {

class NativeObject;
class Tracer;

enum class ObjectFlag : uint32_t {
    /// Its destructor has run, or must not.
    Destructed = 1 << 0,
    WeaklyReferenced = 1 << 1,
    /// An uninitialised lazy object, or an initialised proxy.
    Lazy = 1 << 2,
    /// Its class has property hooks, so a slot may not be all there is to a property.
    Hooked = 1 << 3,
    /// A magic accessor or clone has run on it, so it may have a PropertyGuard.
    InMagic = 1 << 4,
};

/// Why a slot is undefined; kept in its payload.
enum class EmptySlot : uint8_t {
    /// By `unset`, so that magic methods apply.
    Unset,
    /// A typed property that has had no value yet.
    Uninitialized,
    Lazy,
};

inline Value empty_slot(EmptySlot reason) { return Value::from_bits(static_cast<uint64_t>(reason), 0); }
inline EmptySlot why_empty(const Value& slot) { return static_cast<EmptySlot>(slot.payload()); }

class Object : public Collectable {
public:
    Object() : Collectable(Kind::Object) {}
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;

    /// An instance with default properties and no constructor call. Throws for abstract classes and the like.
    static Ref<Object> make(Class& cls);
    /// The same without the checks, for a class that has been initialised.
    static Ref<Object> allocate(Class& cls);

    Class& cls() const { return *class_; }
    /// What `spl_object_id` gives.
    uint32_t id() const { return id_; }
    bool instance_of(const Class& type) const { return class_->is_subtype_of(type); }
    /// For builtin classes, as in `instance_of("Countable")`. It never autoloads.
    bool instance_of(std::string_view class_name) const;

    Value* slots() const {
        return reinterpret_cast<Value*>(reinterpret_cast<std::byte*>(const_cast<Object*>(this)) + class_->slots_offset);
    }
    Value& slot(size_t index) const { return slots()[index]; }

    /// Null if there have never been any. Its keys are all strings, numeric ones too: use `Key::name`.
    const Array* dynamic_properties() const { return dynamic_.get(); }
    Array& mutable_dynamic_properties();
    void set_dynamic_properties(Arr properties);

    /// Null for a plain object.
    NativeObject* native();
    /// The native type that the class is known to have.
    template <class T>
    T& as() {
        return static_cast<T&>(*this);
    }

    /// For the heap's and the collector's use.
    bool needs_destructor() const { return (class_->magic.destructor || class_->native) && has_destructor_to_run(); }
    void trace_beyond_slots(Tracer& tracer);
    void run_destructor() noexcept;
    void release_contents() noexcept;
    void free_block() noexcept;

    Flags<ObjectFlag> flags;

private:
    friend struct FieldOffsets;
    friend class ObjectStore;

    bool has_destructor_to_run() const;

    uint32_t id_ = 0;
    Class* class_ = nullptr;
    Arr dynamic_;
};

/// `new Name(...arguments)` for native code.
Ref<Object> construct(Class& cls, std::span<const Value> arguments = {});
Ref<Object> make_std_class();

/// `clone $object`, with the checks of visibility from `scope`, `__clone`, and PHP 8.5's properties to change.
Ref<Object> clone_object(Object& object, const Class* scope, const Array* changes = nullptr);

}  // namespace tusk
