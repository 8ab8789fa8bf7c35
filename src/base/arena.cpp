#include "base/arena.h"

#include <algorithm>

namespace tusk {

void Arena::add_block(size_t at_least) {
    constexpr size_t kLargestBlock = size_t{64} * 1024;
    block_size_ = std::min(block_size_ * 2, kLargestBlock);
    const size_t size = std::max(block_size_, at_least);
    next_ = blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get();
    end_ = next_ + size;
    size_ += size;
}

}  // namespace tusk
