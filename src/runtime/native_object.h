// Objects with C++ state. A stub names the type with #[Native('T')]; PHP subclasses inherit it.
#pragma once

#include <optional>

#include "bytecode/instruction.h"
#include "runtime/object.h"

namespace tusk {

class Iteration;

/// Collects, for the cycle collector, the values that something holds a count of.
class Tracer {
public:
    explicit Tracer(std::vector<Collectable*>& children) : children_(children) {}

    void operator()(const Value& value) {
        if (value.is_collectable()) children_.push_back(value.collectable());
    }
    template <class T>
    void operator()(const Ref<T>& owner) {
        if (owner) children_.push_back(owner.get());
    }

private:
    std::vector<Collectable*>& children_;
};

/// Who asks for an object's properties.
enum class PropertyPurpose : uint8_t { Debug, ArrayCast, Serialize, Export, Json, ObjectVars };

class NativeObject : public Object {
public:
    virtual ~NativeObject() = default;

    /// Must report each array, object and reference that the C++ members hold a count of, once per count.
    virtual void trace(Tracer&) const {}
    /// Runs once the class and slots are set, before any constructor.
    virtual void on_create() {}
    /// Runs on a clone, with the original, which has the same type.
    virtual void copy_from(NativeObject&) {}
    /// Clean-up that may run PHP code, at the time of a destructor.
    virtual bool needs_finalizing() const { return false; }
    virtual void finalize() {}
    /// Why `new` is refused, or empty.
    virtual std::string construction_error() const { return {}; }

    /// What dumps, casts and the like see in place of the ordinary properties, with mangled names; null for those.
    virtual Arr properties_for(PropertyPurpose) { return nullptr; }
    /// `*this <=> other` (1 if uncomparable); nothing for the ordinary rules.
    virtual std::optional<int> compare(const Value&) { return std::nullopt; }
    /// A cast to Type::True (bool), Int, Float or String; nothing for the ordinary rules.
    virtual std::optional<Value> cast(Type) { return std::nullopt; }
    /// `left op right`, one of which is this object, as a number class defines it; nothing for the ordinary rules.
    /// `++` and `--` add and subtract 1, and `~` is `^ -1`.
    virtual std::optional<Value> operate(BinaryOperator, const Value& /*left*/, const Value& /*right*/) {
        return std::nullopt;
    }
    /// Used by `foreach` in place of the Iterator methods; null for those.
    virtual Ref<Iteration> iterate(bool by_reference);

    // `$object[$key]`. The defaults call the ArrayAccess methods. A null key stands for `[]`.
    /// With `for_write`, a reference as the result lets nested writes take effect.
    virtual Value read_dimension(const Value* key, bool for_write);
    virtual void write_dimension(const Value* key, const Value& value);
    virtual bool has_dimension(const Value& key, Presence presence);
    virtual void unset_dimension(const Value& key);

    // Properties that the class does not declare. Nothing, or false, means that the ordinary rules go on.
    virtual std::optional<Value> read_undeclared(String&, bool /*for_write*/) { return std::nullopt; }
    virtual bool write_undeclared(String&, const Value&) { return false; }
    virtual std::optional<bool> has_undeclared(String&, Presence) { return std::nullopt; }
    virtual bool unset_undeclared(String&) { return false; }
};

/// In a NativeObject, the Object header follows the pointer to the virtual table.
constexpr size_t kNativeHeaderOffset = sizeof(void*);

struct NativeLayout {
    size_t size;
    NativeObject* (*construct)(void* block);
    /// Without that, its objects are all true.
    bool has_own_casts = true;

    template <class T>
    static constexpr NativeLayout of() {
        constexpr bool kInheritsCasts =
            requires { requires std::same_as<decltype(&T::cast), decltype(&NativeObject::cast)>; };
        return {(sizeof(T) + 15) / 16 * 16, [](void* block) -> NativeObject* { return new (block) T(); },
                !kInheritsCasts};
    }
};

/// An instance of a class whose native type is T, without a constructor call.
template <class T>
Ref<T> make_native(Class& cls) {
    return Ref<T>::adopt(static_cast<T*>(Object::make(cls).leak()));
}

/// Completes an object that PHP code never sees. It takes an id only where PHP's counterpart does.
void adopt_internal(NativeObject& object, const NativeLayout& layout, bool takes_id);

template <class T, class... Args>
Ref<T> make_internal(bool takes_id, Args&&... args) {
    static constexpr NativeLayout kLayout{(sizeof(T) + 15) / 16 * 16, nullptr};
    T* object = new (heap().allocate(kLayout.size)) T(std::forward<Args>(args)...);
    adopt_internal(*object, kLayout, takes_id);
    return Ref<T>::adopt(object);
}

/// One run over a Traversable, as `foreach` does it. Create subclasses with `make_internal<T>(true, ...)`.
class Iteration : public NativeObject {
public:
    virtual void rewind() = 0;
    virtual bool valid() = 0;
    /// A reference if the iteration is by reference.
    virtual Value current() = 0;
    virtual Value key() = 0;
    virtual void next() = 0;

    /// Lets the interpreter resume generators itself.
    bool is_over_generator = false;
};

inline bool is_traversable(const Object& object) {
    return object.cls().magic.current || object.cls().magic.get_iterator;
}

/// Follows `getIterator()` to the iterator of a Traversable. Call `rewind` first.
Ref<Iteration> iterate(Object& traversable, bool by_reference = false);

}  // namespace tusk
