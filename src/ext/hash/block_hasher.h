#pragma once

#include <algorithm>
#include <cstring>

#include "ext/hash/hasher.h"

namespace tusk::ext {

/// Cuts its input into blocks for `Self::compress(const char*)`.
template <class Self, size_t kBlockSize>
class BlockHasher : public CopyableHasher<Self> {
public:
    void update(std::string_view bytes) override {
        while (!bytes.empty()) {
            const size_t used = size_ % kBlockSize;
            const size_t taken = bytes.copy(block_ + used, kBlockSize - used);
            bytes.remove_prefix(taken);
            size_ += taken;
            if (size_ % kBlockSize == 0) static_cast<Self*>(this)->compress(block_);
        }
    }

protected:
    template <class Words>
    void exchange_with(SavedState& saved, Words& words) {
        size_ = exchange_block_state(saved, words, size_, block_);
    }

    /// The layout that counts the bits of whole blocks, and the other bytes apart.
    void exchange_by_blocks(SavedState& saved) {
        uint64_t bits = (size_ - size_ % kBlockSize) * 8;
        auto used = static_cast<uint32_t>(size_ % kBlockSize);
        saved.field(bits);
        saved.buffer(block_, kBlockSize, used);
        saved.field(used);
        saved.require(used < kBlockSize);
        size_ = bits / 8 + used;
    }

    /// Ends the last block with a one, zeros, `trailer` and the number of bits.
    void pad(std::string_view trailer = {}) {
        const uint64_t bits = size_ * 8;
        update("\1");
        while ((size_ + trailer.size() + sizeof bits) % kBlockSize != 0) update({"\0", 1});
        update(trailer);
        update({reinterpret_cast<const char*>(&bits), sizeof bits});
    }

private:
    char block_[kBlockSize]{};
    uint64_t size_ = 0;
};

}  // namespace tusk::ext
