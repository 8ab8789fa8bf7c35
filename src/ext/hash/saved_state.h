#pragma once

#include <optional>

#include "runtime/array.h"

namespace tusk::ext {

/// A hasher's state as PHP serializes it: a list of 32-bit words and strings. A hasher names its fields once, in
/// order, and they are saved or restored according to how this was made.
class SavedState {
public:
    /// For saving.
    SavedState() = default;
    explicit SavedState(const Array& fields) : fields_(fields), is_restoring_(true) {}

    void field(uint32_t& word);
    void field(uint64_t& word);
    void bytes(void* block, size_t size);
    template <class Words>
    void fields(Words&& words) {
        for (auto& word : words) field(word);
    }
    /// A field that this implementation has no use for.
    void unused(uint64_t value) {
        auto word = static_cast<uint32_t>(value);
        field(word);
    }
    /// A buffer with `used` bytes in it.
    void buffer(void* block, size_t size, size_t used);
    /// For what no hasher could have saved, such as an index past its buffer.
    void require(bool is_consistent);

    Arr saved() const { return fields_; }
    /// PHP's code for the first fault.
    std::optional<int> fault() const { return fault_; }

    /// Tells layouts apart.
    int64_t version = 2;

private:
    const Value* next(Type type, size_t size);

    Arr fields_ = Array::make();
    bool is_restoring_ = false;
    int64_t index_ = 0;
    size_t offset_ = 0;
    std::optional<int> fault_;
};

/// The usual order: the chaining words, the number of bits so far, and the buffer. Returns the number of bytes.
template <class Words, class Block>
uint64_t exchange_block_state(SavedState& saved, Words&& words, uint64_t size, Block& block) {
    uint64_t bits = size * 8;
    saved.fields(words);
    saved.field(bits);
    saved.buffer(block, sizeof block, size % sizeof block);
    return bits / 8;
}

}  // namespace tusk::ext
