// Calling PHP code from native code. A PHP exception comes back as the C++ exception Thrown.
#pragma once

#include <string>

#include "runtime/native_object.h"

namespace tusk {

/// A resolved callback, ready to be called many times. The default one is empty.
struct Callable {
    Function* function = nullptr;
    Ref<Object> self;
    Class* called_class = nullptr;
    /// Set for an anonymous function, which finds its captured variables there.
    Ref<Object> closure;

    static Callable method(Object& object, Function& method);
    /// As seen from the innermost PHP code. Empty if `value` is not callable, with PHP's reason in `error`.
    static Callable resolve(const Value& value, std::string* error = nullptr);

    explicit operator bool() const { return function != nullptr; }
    bool operator==(const Callable& other) const {
        return function == other.function && self.get() == other.self.get() && called_class == other.called_class &&
               closure.get() == other.closure.get();
    }
    void trace(Tracer& tracer) const {
        tracer(self);
        tracer(closure);
    }

    /// A parameter by reference takes an argument that is a reference, and warns about one that is not.
    /// In `named`, string keys name parameters and others continue `arguments`. The result is never a reference.
    Value call(std::span<const Value> arguments, const Array* named = nullptr) const;
    /// The same, but a function that returns by reference gives a reference.
    Value call_keeping_reference(std::span<const Value> arguments, const Array* named = nullptr) const;

    Value operator()() const { return call({}); }
    Value operator()(const Value& argument) const { return call({&argument, 1}); }
    template <class... Args>
        requires(sizeof...(Args) > 1)
    Value operator()(const Args&... arguments) const {
        const Value values[] = {Value(arguments)...};
        return call(values);
    }
};

/// The name that `is_callable` reports.
Str callable_name(const Value& value);

Value call_method(Object& object, Function& method, std::span<const Value> arguments = {});
/// Whatever its visibility; throws PHP's Error if there is none.
Value call_method(Object& object, std::string_view name, std::initializer_list<Value> arguments = {});

}  // namespace tusk
