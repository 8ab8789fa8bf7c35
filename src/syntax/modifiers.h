#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tusk::ast {

/// A set of the bits below, which have the values of Reflection's `IS_*` constants for members.
using Modifiers = uint16_t;

inline constexpr Modifiers kPublic = 1;
inline constexpr Modifiers kProtected = 2;
inline constexpr Modifiers kPrivate = 4;
inline constexpr Modifiers kStatic = 16;
inline constexpr Modifiers kFinal = 32;
inline constexpr Modifiers kAbstract = 64;
inline constexpr Modifiers kReadonly = 128;
inline constexpr Modifiers kPublicSet = 1024;
inline constexpr Modifiers kProtectedSet = 2048;
inline constexpr Modifiers kPrivateSet = 4096;

inline constexpr Modifiers kVisibility = kPublic | kProtected | kPrivate;
inline constexpr Modifiers kSetVisibility = kPublicSet | kProtectedSet | kPrivateSet;

/// The keywords of a set, separated by spaces, in the order PHP prints them.
std::string modifier_keywords(Modifiers modifiers);

enum class ModifierTarget : uint8_t { Class, AnonymousClass, Method, Property, Constant, Parameter, Hook };

/// Why `added` cannot join `present` on a declaration of this sort, or an empty string if it can.
std::string modifier_error(Modifiers present, Modifiers added, ModifierTarget target);

}  // namespace tusk::ast
