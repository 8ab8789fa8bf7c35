// Unpacks the arguments of a builtin, which the engine has already checked. For generated code; see builtin.h.
#pragma once

#include <optional>
#include <span>

#include "runtime/array.h"
#include "runtime/builtin.h"
#include "runtime/call.h"
#include "runtime/frame.h"
#include "runtime/native_object.h"
#include "runtime/reference.h"

namespace tusk::native {

inline Value& value(Frame& frame, uint32_t index) { return frame.variables()[index]; }

inline int64_t integer(Frame& frame, uint32_t index) { return value(frame, index).as_int(); }
inline double real(Frame& frame, uint32_t index) { return value(frame, index).as_float(); }
inline bool boolean(Frame& frame, uint32_t index) { return value(frame, index).is_true(); }
inline String& string(Frame& frame, uint32_t index) { return value(frame, index).as_string(); }
inline const Array& array(Frame& frame, uint32_t index) { return value(frame, index).as_array(); }
inline Object& object(Frame& frame, uint32_t index) { return value(frame, index).as_object(); }
inline Reference& reference(Frame& frame, uint32_t index) { return value(frame, index).as_reference(); }

/// Resolves the callback, or throws PHP's TypeError. Null gives an empty Callable where the parameter allows it.
Callable callable(Frame& frame, uint32_t index);

inline std::optional<int64_t> nullable_integer(Frame& frame, uint32_t index) {
    return value(frame, index).is_null() ? std::nullopt : std::optional(integer(frame, index));
}
inline std::optional<double> nullable_real(Frame& frame, uint32_t index) {
    return value(frame, index).is_null() ? std::nullopt : std::optional(real(frame, index));
}
inline std::optional<bool> nullable_boolean(Frame& frame, uint32_t index) {
    return value(frame, index).is_null() ? std::nullopt : std::optional(boolean(frame, index));
}
inline String* nullable_string(Frame& frame, uint32_t index) {
    return value(frame, index).is_null() ? nullptr : &string(frame, index);
}
inline const Array* nullable_array(Frame& frame, uint32_t index) {
    return value(frame, index).is_null() ? nullptr : &array(frame, index);
}
inline Object* nullable_object(Frame& frame, uint32_t index) {
    return value(frame, index).is_null() ? nullptr : &object(frame, index);
}
inline Callable nullable_callable(Frame& frame, uint32_t index) { return callable(frame, index); }

inline Reference* optional_reference(Frame& frame, uint32_t index) {
    return value(frame, index).is_reference() ? &reference(frame, index) : nullptr;
}
inline const Value* optional_value(Frame& frame, uint32_t index) {
    return value(frame, index).is_undefined() ? nullptr : &value(frame, index);
}
inline std::span<Value> rest(Frame& frame, uint32_t index) {
    return {frame.variables() + index, frame.argument_count > index ? frame.argument_count - index : 0};
}

/// `self<Object>` for a class without a native type.
template <class T>
T& self(Frame& frame) {
    return static_cast<T&>(frame.self.as_object());
}
inline Class& called_class(Frame& frame) { return *frame.called_class(); }

}  // namespace tusk::native
