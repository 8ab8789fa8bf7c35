#include "ext/sodium/common.h"

#include "runtime/extension_state.h"

namespace tusk::ext::sodium {
namespace {

struct Library : LastingState {
    Library() {
        if (sodium_init() < 0) throw_error("libsodium could not be set up");
    }
};

}  // namespace

void fail(std::string_view message, uint32_t position) {
    throw_argument_error("SodiumException", position, "{}", message);
}

void prepare() { state<Library>(); }

const uint8_t* sized(const String& text, uint32_t position, size_t size, std::string_view constant) {
    if (text.size() != size) fail(fmt::format("must be SODIUM_CRYPTO_{} bytes long", constant), position);
    return bytes(text);
}

Str random_key(size_t size) {
    Output key(size);
    randombytes_buf(key.characters(), size);
    return key.checked();
}

String* writable_string(Reference& variable) {
    if (!variable.value.is_string()) return nullptr;
    prepare();
    const String& old = variable.value.as_string();
    if (!variable.value.is_counted() || !old.is_unique() || old.is_interned()) {
        Str copy = String::allocate(old.size());
        old.view().copy(copy->data(), old.size());
        variable.value = std::move(copy);
    }
    variable.value.as_string().forget_hash();
    return &variable.value.as_string();
}

}  // namespace tusk::ext::sodium
