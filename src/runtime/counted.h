// Reference counts. They are exact, because programs can see when destructors run.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <utility>

namespace tusk {

struct Counted {
    /// Literals start with a count that never runs out, so counting them is harmless but may be skipped.
    static constexpr uint32_t kImmortalCount = 3U << 30;

    mutable uint32_t refcount = 1;

    void retain() const { ++refcount; }
    bool is_unique() const { return refcount == 1; }
    bool is_immortal() const { return refcount >= 1U << 31; }
};

/// A value that can be part of a cycle: an array, an object or a reference.
struct Collectable : Counted {
    enum class Kind : uint32_t { Array, Object, Reference };

    static constexpr uint32_t kKindMask = 3;
    static constexpr uint32_t kColourMask = 3 << 2;
    /// Marks a container that a walk is inside; see RecursionGuard.
    static constexpr uint32_t kVisiting = 1 << 4;
    static constexpr uint32_t kAcyclic = 1 << 5;
    /// The remaining bits hold the position among the collector's roots, or 0.
    static constexpr uint32_t kRootShift = 6;

    mutable uint32_t gc_bits;

    explicit Collectable(Kind kind) : gc_bits(static_cast<uint32_t>(kind)) {}

    Kind kind() const { return static_cast<Kind>(gc_bits & kKindMask); }
    uint32_t root_index() const { return gc_bits >> kRootShift; }
    bool may_become_root() const { return gc_bits < kAcyclic; }
};

class Array;
class String;
class Resource;

void destroy(String* string) noexcept;
void destroy(Resource* resource) noexcept;
/// May run destructors; what they throw becomes pending.
void destroy(Collectable* value) noexcept;
void destroy(Array* array) noexcept;
void add_possible_root(Collectable* value) noexcept;

template <class T>
void release(T* value) noexcept {
    if (--value->refcount == 0) {
        destroy(value);
    } else if constexpr (std::derived_from<T, Collectable>) {
        if (value->may_become_root()) add_possible_root(value);
    }
}

/// Owns one count of a T, or is null.
template <class T>
class [[clang::trivial_abi]] Ref {
public:
    Ref() = default;
    Ref(std::nullptr_t) {}
    Ref(const T& value) : pointer_(const_cast<T*>(&value)) { pointer_->retain(); }
    explicit Ref(T* value) : pointer_(value) {
        if (pointer_) pointer_->retain();
    }
    Ref(const Ref& other) : Ref(other.pointer_) {}
    Ref(Ref&& other) noexcept : pointer_(other.leak()) {}
    template <class U>
        requires std::convertible_to<U*, T*>
    Ref(Ref<U> other) : pointer_(other.leak()) {}
    [[gnu::always_inline]] ~Ref() {
        if (pointer_) release(pointer_);
    }

    Ref& operator=(Ref other) noexcept {
        std::swap(pointer_, other.pointer_);
        return *this;
    }

    /// Takes over a count that the caller holds.
    static Ref adopt(T* value) {
        Ref result;
        result.pointer_ = value;
        return result;
    }
    /// Hands the count to the caller.
    [[nodiscard]] T* leak() { return std::exchange(pointer_, nullptr); }

    T* get() const { return pointer_; }
    T& operator*() const { return *pointer_; }
    T* operator->() const { return pointer_; }
    explicit operator bool() const { return pointer_ != nullptr; }

private:
    T* pointer_ = nullptr;
};

/// Detects that a recursive walk (a dump, a comparison) has come back to a container that it is inside.
class RecursionGuard {
public:
    explicit RecursionGuard(const Collectable& container)
        : container_(container), recursed_(container.gc_bits & Collectable::kVisiting) {
        if (!container.is_immortal()) container.gc_bits |= Collectable::kVisiting;
    }
    RecursionGuard(const RecursionGuard&) = delete;
    RecursionGuard& operator=(const RecursionGuard&) = delete;
    ~RecursionGuard() {
        if (!recursed_) container_.gc_bits &= ~Collectable::kVisiting;
    }

    bool recursed() const { return recursed_; }

private:
    const Collectable& container_;
    bool recursed_;
};

}  // namespace tusk
