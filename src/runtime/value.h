// A PHP value: an 8-byte payload and a tag. It owns its count, travels in registers and may be moved by memcpy.
//
// Variables, elements and properties may hold a Reference, which `deref()` looks through. Arguments of builtins
// (unless declared by reference) and results of operations never do.
#pragma once

#include <bit>

#include "runtime/string.h"

namespace tusk {

class Array;
class Object;
class Reference;
class Resource;

using Arr = Ref<Array>;

enum class Type : uint8_t {
    Undefined,
    Null,
    False,
    True,
    Int,
    Float,
    String,
    Array,
    Object,
    Resource,
    Reference,
    /// Only in the VM's registers: the address of a place to write to, or of a class.
    Pointer,
};

class [[clang::trivial_abi]] Value {
public:
    /// In a tag, beside the Type: this value holds a count. Literals do without.
    static constexpr uint32_t kCounted = 1 << 8;
    static constexpr uint32_t kCollectable = 1 << 9;

    static constexpr uint32_t tag_of(Type type) {
        const bool collectable = type == Type::Array || type == Type::Object || type == Type::Reference;
        const bool counted = collectable || type == Type::String || type == Type::Resource;
        return static_cast<uint32_t>(type) | (counted ? kCounted : 0) | (collectable ? kCollectable : 0);
    }

    /// Null.
    constexpr Value() : Value(0, tag_of(Type::Null)) {}
    constexpr Value(std::nullptr_t) : Value() {}
    template <std::same_as<bool> Bool>
    constexpr Value(Bool truth) : Value(0, tag_of(Type::False) + truth) {}
    template <std::integral Int>
        requires(sizeof(Int) > 1)
    constexpr Value(Int number) : Value(static_cast<uint64_t>(number), tag_of(Type::Int)) {}
    constexpr Value(double number) : Value(std::bit_cast<uint64_t>(number), tag_of(Type::Float)) {}
    Value(const String& string) : Value(Str(string)) {}
    inline Value(const Array& array);
    inline Value(const Object& object);
    /// `owner` must not be null.
    template <class T>
    Value(Ref<T> owner) : Value(adopt(owner.leak())) {}

    static constexpr Value undefined() { return {0, tag_of(Type::Undefined)}; }
    static Value string(std::string_view text) { return String::make(text); }
    /// An interned string or immortal array, which copies need not count.
    static Value literal(const String& string) { return {address(&string), static_cast<uint32_t>(Type::String)}; }
    static Value literal(const Array& array) { return {address(&array), static_cast<uint32_t>(Type::Array)}; }
    static Value pointer(const void* target) { return {address(target), tag_of(Type::Pointer)}; }
    /// For code that counts by hand.
    static constexpr Value from_bits(uint64_t payload, uint32_t tag) { return {payload, tag}; }

    Value(const Value& other) : Value(other.payload_, other.tag_) {
        if (is_counted()) counted()->retain();
    }
    /// Leaves `other` undefined.
    constexpr Value(Value&& other) noexcept : Value(other.payload_, std::exchange(other.tag_, 0)) {}
    // Always in line, or a clean-up path would force each local Value into memory.
    [[gnu::always_inline]] constexpr ~Value() {
        if (is_counted()) drop(counted(), tag_);
    }
    /// The old value is released last, so that a destructor sees the new one in place.
    [[gnu::always_inline]] Value& operator=(Value other) noexcept {
        std::swap(payload_, other.payload_);
        std::swap(tag_, other.tag_);
        return *this;
    }

    Type type() const { return static_cast<Type>(tag_); }
    bool is_undefined() const { return tag_ == tag_of(Type::Undefined); }
    bool is_null() const { return tag_ == tag_of(Type::Null); }
    bool is_null_or_undefined() const { return tag_ <= tag_of(Type::Null); }
    bool is_false() const { return tag_ == tag_of(Type::False); }
    bool is_true() const { return tag_ == tag_of(Type::True); }
    bool is_bool() const { return is_false() || is_true(); }
    bool is_int() const { return tag_ == tag_of(Type::Int); }
    bool is_float() const { return tag_ == tag_of(Type::Float); }
    bool is_number() const { return is_int() || is_float(); }
    bool is_string() const { return type() == Type::String; }
    bool is_scalar() const { return type() >= Type::False && type() <= Type::String; }
    bool is_array() const { return type() == Type::Array; }
    bool is_object() const { return type() == Type::Object; }
    bool is_resource() const { return type() == Type::Resource; }
    bool is_reference() const { return type() == Type::Reference; }
    bool is_pointer() const { return tag_ == tag_of(Type::Pointer); }

    int64_t as_int() const { return static_cast<int64_t>(payload_); }
    double as_float() const { return std::bit_cast<double>(payload_); }
    String& as_string() const { return *as_pointer<String>(); }
    const Array& as_array() const { return *as_pointer<Array>(); }
    Object& as_object() const { return *as_pointer<Object>(); }
    Reference& as_reference() const { return *as_pointer<Reference>(); }
    inline Resource& as_resource() const;
    template <class T>
    T* as_pointer() const {
        return reinterpret_cast<T*>(payload_);  // NOLINT(performance-no-int-to-ptr)
    }

    /// The array in this value, copied first if it is shared.
    Array& mutable_array() {
        if (!counted()->is_unique()) separate_array();
        return *as_pointer<Array>();
    }

    inline const Value& deref() const;
    inline Value& deref();
    /// What to put into another array: a reference stays one, unless nothing else shares it.
    inline const Value& as_element() const;

    uint32_t tag() const { return tag_; }
    uint64_t payload() const { return payload_; }
    bool is_counted() const { return tag_ & kCounted; }
    bool is_collectable() const { return tag_ & kCollectable; }
    Counted* counted() const { return as_pointer<Counted>(); }
    Collectable* collectable() const { return as_pointer<Collectable>(); }

    /// Stores into a place that holds no count, or raw memory.
    void initialize(Value value) { new (this) Value(std::move(value)); }
    /// Changes a number and keeps its type.
    void set_payload(uint64_t payload) { payload_ = payload; }
    /// Becomes undefined without releasing: the count has gone elsewhere.
    void forget() { tag_ = 0; }
    void clear() noexcept { const Value old = std::move(*this); }

    /// Releases the count of a value with this tag.
    static void drop(Counted* counted, uint32_t tag) noexcept {
        if (--counted->refcount == 0) {
            destroy_tagged(counted, tag);
        } else if ((tag & kCollectable) && static_cast<Collectable*>(counted)->may_become_root()) {
            add_possible_root(static_cast<Collectable*>(counted));
        }
    }
    static void destroy_tagged(Counted* counted, uint32_t tag) noexcept;

private:
    friend struct FieldOffsets;

    constexpr Value(uint64_t payload, uint32_t tag) : payload_(payload), tag_(tag) {}

    void separate_array();

    static uint64_t address(const void* target) { return reinterpret_cast<uint64_t>(target); }
    static Value adopt(String* string) { return {address(string), tag_of(Type::String)}; }
    static Value adopt(Array* array) { return {address(array), tag_of(Type::Array)}; }
    static Value adopt(Object* object) { return {address(object), tag_of(Type::Object)}; }
    static Value adopt(Reference* reference) { return {address(reference), tag_of(Type::Reference)}; }
    static inline Value adopt(Resource* resource);

    // Their sizes differ on purpose: a copy stays two scalar moves, where a vector load would stall.
    uint64_t payload_;
    uint32_t tag_;
};

static_assert(sizeof(Value) == 16);

struct TypeSources;

/// A PHP reference: the shared box behind `&`. Change it with `assign` (runtime/reference.h), which respects types.
class Reference : public Collectable {
public:
    static Ref<Reference> make(Value initial) {
        return Ref<Reference>::adopt(new (heap().allocate(sizeof(Reference))) Reference(std::move(initial)));
    }

    Value value;
    /// The typed properties that share this reference; null if there are none.
    TypeSources* type_sources = nullptr;

private:
    explicit Reference(Value initial) : Collectable(Kind::Reference), value(std::move(initial)) {}
};

/// The base of streams and the like. Create one with `make_resource<T>(...)`.
class Resource : public Counted {
public:
    Resource();
    Resource(const Resource&) = delete;
    Resource& operator=(const Resource&) = delete;
    virtual ~Resource();

    int64_t id() const { return id_; }
    bool is_closed() const { return closed_; }
    std::string_view type_name() const { return closed_ ? "Unknown" : open_type_name(); }
    /// Runs `on_close` once: by request, before deletion, or when the script ends.
    void close() {
        if (!std::exchange(closed_, true)) on_close();
    }

protected:
    virtual std::string_view open_type_name() const = 0;
    virtual void on_close() {}

private:
    friend class ResourceList;

    bool closed_ = false;
    int64_t id_ = 0;
    Resource* older_ = nullptr;
    Resource* newer_ = nullptr;
};

template <class T, class... Args>
Ref<T> make_resource(Args&&... args) {
    return Ref<T>::adopt(new T(std::forward<Args>(args)...));
}

inline Resource& Value::as_resource() const { return static_cast<Resource&>(*counted()); }
inline Value Value::adopt(Resource* resource) {
    return {address(static_cast<Counted*>(resource)), tag_of(Type::Resource)};
}
inline Value::Value(const Array& array) : Value(address(&array), tag_of(Type::Array)) { counted()->retain(); }
inline Value::Value(const Object& object) : Value(address(&object), tag_of(Type::Object)) { counted()->retain(); }
inline const Value& Value::deref() const {
    return __builtin_expect(is_reference(), false) ? as_reference().value : *this;
}
inline Value& Value::deref() { return const_cast<Value&>(std::as_const(*this).deref()); }
inline const Value& Value::as_element() const {
    return is_reference() && as_reference().is_unique() ? as_reference().value : *this;
}

}  // namespace tusk
