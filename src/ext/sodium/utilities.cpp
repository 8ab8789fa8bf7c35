// Encodings, padding and arithmetic in constant time.
#include "ext/sodium/utilities.stub.h"

#include "ext/sodium/common.h"
#include "runtime/reference.h"

namespace tusk::ext {
namespace {

using namespace sodium;

uint8_t* mutable_bytes(String& text) { return reinterpret_cast<uint8_t*>(text.data()); }

void require_same_size(const String& first, const String& second) {
    if (first.size() != second.size()) fail("and argument #2 ($string_2) must have the same length", 1);
}

int require_variant(int64_t variant) {
    if ((variant & ~int64_t{6}) != 1) fail("must be a valid base64 variant identifier", 2);
    return static_cast<int>(variant);
}

size_t require_block_size(int64_t size) {
    if (size <= 0) fail("must be greater than 0", 2);
    return static_cast<size_t>(size);
}

Str first_bytes(const Output& output, size_t size) { return String::make({output.characters(), size}); }

}  // namespace

Value constant_SODIUM_LIBRARY_VERSION() { return Value::string(SODIUM_VERSION_STRING); }
Value constant_SODIUM_LIBRARY_MAJOR_VERSION() { return SODIUM_LIBRARY_VERSION_MAJOR; }
Value constant_SODIUM_LIBRARY_MINOR_VERSION() { return SODIUM_LIBRARY_VERSION_MINOR; }

void php_sodium_add(Reference& variable, String& addend) {
    String* sum = writable_string(variable);
    if (!sum) fail("PHP strings are required");
    require_same_size(*sum, addend);
    sodium_add(mutable_bytes(*sum), bytes(addend), addend.size());
}

void php_sodium_increment(Reference& variable) {
    String* number = writable_string(variable);
    if (!number) fail("a PHP string is required");
    sodium_increment(mutable_bytes(*number), number->size());
}

void php_sodium_memzero(Reference& variable) {
    String* secret = writable_string(variable);
    if (!secret) fail("a PHP string is required");
    sodium_memzero(secret->data(), secret->size());
    assign(variable, Value());
}

int64_t php_sodium_compare(String& first, String& second) {
    require_same_size(first, second);
    return sodium_compare(bytes(first), bytes(second), first.size());
}

int64_t php_sodium_memcmp(String& first, String& second) {
    require_same_size(first, second);
    return sodium_memcmp(bytes(first), bytes(second), first.size());
}

Str php_sodium_pad(String& text, int64_t block_size) {
    const size_t block = require_block_size(block_size);
    if (block > UINT32_MAX) fail("input is too large");
    Output padded(text.size() + block - text.size() % block);
    std::memset(padded.characters(), 0, padded.size());
    text.view().copy(padded.characters(), text.size());
    return padded.checked(sodium_pad(nullptr, padded, text.size(), block, padded.size()));
}

Str php_sodium_unpad(String& text, int64_t block_size) {
    const size_t block = require_block_size(block_size);
    if (text.size() < block) fail("must be at least as long as the block size", 1);
    size_t size = 0;
    if (sodium_unpad(&size, bytes(text), text.size(), block) != 0) fail("invalid padding");
    return String::make(text.view().substr(0, size));
}

Str php_sodium_bin2hex(String& text) {
    Output hex(text.size() * 2);
    sodium_bin2hex(hex.characters(), hex.size() + 1, bytes(text), text.size());
    return hex.checked();
}

Str php_sodium_hex2bin(String& hex, String& ignored) {
    const Output binary(hex.size() / 2);
    size_t size = 0;
    if (sodium_hex2bin(binary, binary.size(), hex.data(), hex.size(), ignored.c_str(), &size, nullptr) != 0)
        fail("must be a valid hexadecimal string", 1);
    return first_bytes(binary, size);
}

Str php_sodium_bin2base64(String& text, int64_t id) {
    const int variant = require_variant(id);
    Output encoded(sodium_base64_encoded_len(text.size(), variant) - 1);
    sodium_bin2base64(encoded.characters(), encoded.size() + 1, bytes(text), text.size(), variant);
    return encoded.checked();
}

Str php_sodium_base642bin(String& text, int64_t id, String& ignored) {
    const int variant = require_variant(id);
    const Output binary(text.size() / 4 * 3 + 2);
    size_t size = 0;
    if (sodium_base642bin(binary, binary.size(), text.data(), text.size(), ignored.c_str(), &size, nullptr, variant) !=
        0)
        fail("must be a valid base64 string", 1);
    return first_bytes(binary, size);
}

}  // namespace tusk::ext
