// What the sodium functions share: checked arguments, result buffers and exceptions.
#pragma once

#include <sodium.h>

#include "runtime/errors.h"

namespace tusk::ext::sodium {

/// Throws a SodiumException. Position 0 names no argument.
[[noreturn]] void fail(std::string_view message, uint32_t position = 0);

/// Sets the library up at its first use. Reading an argument or making a result does so.
void prepare();

inline const uint8_t* bytes(const String& text) {
    prepare();
    return reinterpret_cast<const uint8_t*>(text.data());
}

/// An argument that must have `size` bytes, which the constant SODIUM_CRYPTO_`constant` gives.
const uint8_t* sized(const String& text, uint32_t position, size_t size, std::string_view constant);

/// A new string that libsodium fills.
class Output {
public:
    explicit Output(size_t size) : text_(String::allocate(size)) { prepare(); }

    operator uint8_t*() const { return reinterpret_cast<uint8_t*>(text_->data()); }
    char* characters() const { return text_->data(); }
    size_t size() const { return text_->size(); }

    /// The string, given libsodium's status.
    Str checked(int status = 0) {
        if (status != 0) fail("internal error");
        return std::move(text_);
    }
    Value or_false(int status) { return status == 0 ? Value(std::move(text_)) : Value(false); }

private:
    Str text_;
};

Str random_key(size_t size = 32);
/// The string in a variable, made unique so that it can be changed in place; null if it holds something else.
String* writable_string(Reference& variable);

}  // namespace tusk::ext::sodium
