#include "ext/standard/utf8.h"

namespace tusk::ext::utf8 {
namespace {

using Bytes = uint8_t __attribute__((vector_size(16)));

constexpr size_t kLookBack = kLongestCharacter - 1;

/// Judges each byte of the block at `bytes` by the three before it.
bool has_fault(const char* bytes) {
    const auto load = [&](size_t back) { return std::bit_cast<Bytes>(load_block(bytes - back)); };
    const Bytes byte = load(0);
    const Bytes previous = load(1);
    const auto must_continue = (previous >= 0xc0) | (load(2) >= 0xe0) | (load(3) >= 0xf0);
    const auto is_never_used = ((byte | 1) == 0xc1) | (byte > 0xf4);
    const auto is_out_of_range = (previous == (byte < 0xa0 ? Bytes{} + 0xe0 : Bytes{} + 0xed)) |
                                 (previous == (byte < 0x90 ? Bytes{} + 0xf0 : Bytes{} + 0xf4));
    return hits_in((must_continue ^ ((byte & 0xc0) == 0x80)) | is_never_used | is_out_of_range) != 0;
}

/// The same for a block that is too near an end of the text, beyond which there count as being NULs.
bool has_fault_at_edge(std::string_view text, size_t at) {
    char padded[kLookBack + sizeof(Bytes)] = {};
    const size_t back = std::min(at, kLookBack);
    copy_bytes(padded + kLookBack - back, text.substr(at - back, back + sizeof(Bytes)));
    return has_fault(padded + kLookBack);
}

}  // namespace

bool is_valid(std::string_view text) {
    size_t at = skip_ascii(text);
    if (at == text.size()) return true;
    // The NUL after the end shows a character that is cut short.
    for (; at <= text.size(); at += sizeof(Bytes)) {
        if (at < kLookBack || at + sizeof(Bytes) > text.size()) {
            if (has_fault_at_edge(text, at)) return false;
        } else if (hits_in(load_block(text.data() + at - kLookBack) | load_block(text.data() + at))) {
            if (has_fault(text.data() + at)) return false;
        }
    }
    return true;
}

}  // namespace tusk::ext::utf8
