// Sets of types, as masks of `type_bit`.
#pragma once

#include "runtime/type.h"

namespace tusk::jit {

using Types = uint16_t;

constexpr Types kUndefined = type_bit(Type::Undefined);
constexpr Types kNull = TypeDecl::kNull;
constexpr Types kFalse = TypeDecl::kFalse;
constexpr Types kTrue = TypeDecl::kTrue;
constexpr Types kBool = TypeDecl::kBool;
constexpr Types kInt = TypeDecl::kInt;
constexpr Types kFloat = TypeDecl::kFloat;
constexpr Types kString = TypeDecl::kString;
constexpr Types kArray = TypeDecl::kArray;
constexpr Types kObject = TypeDecl::kObject;
constexpr Types kResource = type_bit(Type::Resource);
constexpr Types kReference = type_bit(Type::Reference);
constexpr Types kPointer = type_bit(Type::Pointer);

constexpr Types kNumber = kInt | kFloat;
constexpr Types kScalar = kNull | kBool | kNumber | kString;
/// All that an expression can give.
constexpr Types kMixed = TypeDecl::kMixed;
constexpr Types kAnything = kUndefined | kMixed | kReference | kPointer;
constexpr Types kCollectable = kArray | kObject | kReference;
constexpr Types kOnHeap = kCollectable | kString | kResource;
/// The tag is all there is to them.
constexpr Types kWithoutPayload = kNull | kBool;

constexpr bool is_within(Types types, Types allowed) { return !(types & ~allowed); }
constexpr bool is_single(Types types) { return types && !(types & (types - 1)); }
constexpr Type only_type(Types types) { return static_cast<Type>(std::countr_zero(types)); }
inline Types types_of(const Value& value) { return static_cast<Types>(type_bit(value.type()) & kAnything); }

}  // namespace tusk::jit
