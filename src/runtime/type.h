// Declared types of parameters, results, properties and constants.
#pragma once

#include <string>
#include <vector>

#include "runtime/value.h"

namespace tusk {

struct Class;

constexpr uint32_t type_bit(Type type) { return 1U << static_cast<uint32_t>(type); }

struct TypeDecl {
    // The low bits of `mask` follow Type, so that most checks are one test.
    static constexpr uint32_t kNull = type_bit(Type::Null);
    static constexpr uint32_t kFalse = type_bit(Type::False);
    static constexpr uint32_t kTrue = type_bit(Type::True);
    static constexpr uint32_t kBool = kFalse | kTrue;
    static constexpr uint32_t kInt = type_bit(Type::Int);
    static constexpr uint32_t kFloat = type_bit(Type::Float);
    static constexpr uint32_t kString = type_bit(Type::String);
    static constexpr uint32_t kArray = type_bit(Type::Array);
    static constexpr uint32_t kObject = type_bit(Type::Object);
    static constexpr uint32_t kMixed =
        kNull | kBool | kInt | kFloat | kString | kArray | kObject | type_bit(Type::Resource);
    static constexpr uint32_t kCallable = 1 << 16;
    static constexpr uint32_t kVoid = 1 << 17;
    static constexpr uint32_t kNever = 1 << 18;
    static constexpr uint32_t kStatic = 1 << 19;
    /// Written as `iterable`; the type itself is `Traversable|array`.
    static constexpr uint32_t kSpelledIterable = 1 << 20;
    static constexpr uint32_t kUndeclared = 1 << 21;

    /// Interned, fully qualified names; "self" and "parent" stay so where the class is not known when compiling.
    using Intersection = std::vector<String*>;

    uint32_t mask = kMixed | kUndeclared;
    /// The class that last satisfied a plain alternative, which fast paths try first.
    mutable const Class* likely_class = nullptr;
    /// The union of class types; a plain class is an intersection of one.
    std::vector<Intersection> classes;

    bool is_declared() const { return !(mask & kUndeclared); }
    bool is_mixed() const { return (mask & kMixed) == kMixed; }
    bool allows(Type type) const { return mask & type_bit(type); }

    /// As PHP prints it. With `scope`, "self" and "parent" are replaced by the classes' names.
    std::string to_string(const Class* scope = nullptr) const;
};

/// Whether `value` has the type as it is. `scope` gives meaning to self and parent, `called` to static.
bool matches(const TypeDecl& type, const Value& value, const Class* scope, const Class* called = nullptr);

/// Converts a value that does not match as PHP's parameter rules allow, or returns false and leaves it.
bool coerce(const TypeDecl& type, Value& value, bool strict);

}  // namespace tusk
