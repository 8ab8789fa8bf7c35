// What the intl classes share: UTF-16, ICU's buffers and handles, and intl's way of reporting errors.
#pragma once

#include <unicode/utypes.h>

#include <algorithm>
#include <memory>
#include <string>

#include "runtime/errors.h"
#include "runtime/native_object.h"
#include "runtime/symbols.h"

namespace tusk::ext::intl {

using Text = std::u16string;

template <auto kClose>
struct Closer {
    void operator()(auto* handle) const { kClose(handle); }
};
template <class T, auto kClose>
using Handle = std::unique_ptr<T, Closer<kClose>>;

inline int32_t length_of(std::u16string_view text) { return static_cast<int32_t>(text.size()); }
inline int32_t clamp_to_int32(int64_t number) {
    return static_cast<int32_t>(std::clamp<int64_t>(number, INT32_MIN, INT32_MAX));
}
/// Anything out of an enumeration's range becomes a value that ICU refuses.
template <class Enum>
Enum as_enum(int64_t number) {
    return static_cast<Enum>(clamp_to_int32(number));
}

/// Calls `write(buffer, capacity)`, which gives the full length, again if the first buffer was too small.
template <class Char = char16_t, class Write>
std::basic_string<Char> read_buffer(UErrorCode& status, Write write) {
    std::basic_string<Char> buffer(160, 0);
    int32_t size = write(buffer.data(), static_cast<int32_t>(buffer.size()));
    if (status == U_BUFFER_OVERFLOW_ERROR) {
        status = U_ZERO_ERROR;
        buffer.resize(static_cast<size_t>(size) + 1);
        size = write(buffer.data(), size + 1);
    }
    buffer.resize(U_SUCCESS(status) ? static_cast<size_t>(std::max(size, 0)) : 0);
    return buffer;
}

/// A lone surrogate becomes U+FFFD.
Str to_utf8(std::u16string_view text);

struct Error {
    Str describe() const;

    UErrorCode code = U_ZERO_ERROR;
    std::string message;
};

const Error& last_error();

/// An object that remembers the error of its last call.
class IntlObject : public NativeObject {
public:
    Error error;
};

/// One call of a function or method. It starts by clearing the errors that it may set.
class Call {
public:
    explicit Call(IntlObject* object = nullptr);

    /// Records the error, and warns or throws as the settings say. Always false.
    bool fail(UErrorCode code, std::string_view message);
    bool refuse(std::string_view message) { return fail(U_ILLEGAL_ARGUMENT_ERROR, message); }
    /// Fails with `message` unless `status` is good.
    bool check(std::string_view message) { return U_SUCCESS(status) || fail(status, message); }
    /// `value`, or false after `check`.
    Value result(Value value, std::string_view message) { return check(message) ? std::move(value) : Value(false); }
    /// Sets `status` if the text is not UTF-8.
    Text utf16(std::string_view text);
    /// The text that `write` gives as for `read_buffer`, or false after `check`.
    template <class Write>
    Value text(std::string_view message, Write write) {
        const Text written = read_buffer(status, write);
        return result(to_utf8(written), message);
    }
    /// The default locale for null or empty; nothing, after `fail`, if it is too long.
    std::optional<std::string> locale(const String* name);

    UErrorCode status = U_ZERO_ERROR;

private:
    IntlObject* object_;
};

std::string default_locale();
/// Throws PHP's ValueError unless ICU knows the language.
void require_known_language(const std::string& locale);
/// Among the arguments of a method or of its procedural form, which has the object first.
uint32_t argument_position(uint32_t position_in_method);

/// For a static `create`: a new object, or null if `initialize` gives false.
template <class T, class Initialize>
Value create(std::string_view class_name, Initialize initialize) {
    Ref<T> object = make_native<T>(builtin_class(class_name));
    return initialize(*object) ? Value(std::move(object)) : Value();
}

/// The handle of an object, or PHP's Error if its constructor has not run.
template <class Owner>
auto* require(const Owner& handle, std::string_view class_name) {
    if (!handle) throw_error("Found unconstructed {}", class_name);
    return handle.get();
}

/// Refuses a second call of a constructor, which would pull the handle from under a running method.
void require_unconstructed(bool is_constructed, const Object& object);

}  // namespace tusk::ext::intl
