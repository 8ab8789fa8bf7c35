#include "runtime/heap.h"

#include <sys/mman.h>

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <cstring>

#include "runtime/engine.h"
#include "runtime/pages_ahead.h"

namespace tusk {
namespace {

constexpr size_t kChunkSize = size_t{2} << 20;
constexpr size_t kPageSize = 4096;
/// Between requests.
constexpr size_t kMostKeptChunks = 16;
/// A heap starts with pieces from `malloc`. A huge page of its own would double the start-up time of a small script,
/// and stay half empty in a larger one.
constexpr size_t kPieceSize = size_t{256} << 10;
constexpr size_t kMostPieces = 32;

/// Up to this, large blocks come in eight sizes for each power of two, so that they can be used again without `malloc`.
constexpr size_t kLargestRounded = Heap::kLargestSmall << 6;
/// In bytes. A worker's next request will want the same blocks again.
constexpr size_t kMostSpare = size_t{512} << 10;
constexpr size_t kMostSpareInWorker = size_t{4} << 20;

size_t step_for(size_t size) { return size - 1 < kLargestRounded ? std::bit_floor(size - 1) / 8 : Heap::kGranule; }
size_t capacity_for(size_t size) { return (size + step_for(size) - 1) & -step_for(size); }

/// Copying and comparing long strings is a tenth faster if they start at the same place in a cache line.
void* allocate_aligned(size_t size) {
    constexpr size_t kCacheLine = 64;
    void* memory = nullptr;
    if (size < kPageSize) return std::malloc(size);
    return posix_memalign(&memory, kCacheLine, size) == 0 ? memory : nullptr;
}

[[noreturn]] void out_of_memory(size_t used, size_t requested) {
    fatal_error("Out of memory (allocated {} bytes) (tried to allocate {} bytes)", used, requested);
}

void prefer_huge_pages(void* memory, size_t size) {
    const uintptr_t first_page = reinterpret_cast<uintptr_t>(memory) & ~(kPageSize - 1);
    madvise(reinterpret_cast<void*>(first_page), size, MADV_HUGEPAGE);  // NOLINT(performance-no-int-to-ptr)
}

}  // namespace

Heap::~Heap() {
    for (void* chunk : chunks_) munmap(chunk, kChunkSize);
    for (LargeBlock* spare : spare_blocks_) {
        while (spare) std::free(std::exchange(spare, spare->next));
    }
    while (large_blocks_) {
        LargeBlock* block = std::exchange(large_blocks_, large_blocks_->next);
#ifdef TUSK_SANITIZE
        *block = {};  // every value should have been freed, so this one is left for LeakSanitizer to report
#else
        std::free(block);
#endif
    }
}

void Heap::check_limit(size_t growth, size_t requested) {
    if (growth > limit_ || used_ > limit_ - growth) {
        engine().speculation.decline_if_trying();
        // Reporting the error, and shutdown functions after it, need some room.
        const size_t limit = std::exchange(limit_, std::max(used_, limit_) + kChunkSize);
        fatal_error("Allowed memory size of {} bytes exhausted (tried to allocate {} bytes)", limit, requested);
    }
    peak_ = std::max(peak_, used_ + growth);
}

void Heap::charge(size_t size) {
    check_limit(size, size);
    used_ += size;
    charged_ += size;
}

bool Heap::try_reset() {
    if (used_ != charged_) return false;
    has_been_reset_ = true;
    pieces_.clear();
    for (; chunks_.size() > kMostKeptChunks; chunks_.pop_back()) munmap(chunks_.back(), kChunkSize);
    chunks_in_use_ = 0;
    chunk_next_ = chunk_end_ = nullptr;
    free_lists_.fill(nullptr);
    return true;
}

void Heap::add_piece() {
    Piece piece(static_cast<std::byte*>(allocate_aligned(kPieceSize)), std::free);
    if (!piece) out_of_memory(used_, kPieceSize);
    chunk_next_ = pieces_.emplace_back(std::move(piece)).get();
    chunk_end_ = chunk_next_ + kPieceSize;
}

void Heap::add_chunk() {
    if (chunks_in_use_ == chunks_.size()) map_chunk();
    chunk_next_ = chunks_[chunks_in_use_++];
    chunk_end_ = chunk_next_ + kChunkSize;
}

void Heap::map_chunk() {
    // Twice the size, so that a part is aligned as a huge page must be.
    void* mapping = mmap(nullptr, 2 * kChunkSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (mapping == MAP_FAILED) out_of_memory(used_, kChunkSize);
    auto* begin = static_cast<std::byte*>(mapping);
    const size_t before = -reinterpret_cast<uintptr_t>(begin) & (kChunkSize - 1);
    if (before) munmap(begin, before);
    munmap(begin + before + kChunkSize, kChunkSize - before);

    prefer_huge_pages(begin + before, kChunkSize);
    chunks_.push_back(begin + before);
}

Heap::FreeBlock* Heap::refill(size_t size_class) {
    const size_t block_size = size_class * kGranule;
    const size_t count = kPageSize / block_size;
    check_limit(count * block_size, kPageSize);
    if (static_cast<size_t>(chunk_end_ - chunk_next_) < count * block_size) {
        if (has_been_reset_ || pieces_.size() == kMostPieces)
            add_chunk();
        else
            add_piece();
    }

    std::byte* run = std::exchange(chunk_next_, chunk_next_ + count * block_size);
    FreeBlock* next = nullptr;
    for (size_t i = count; i-- > 0;) next = new (run + i * block_size) FreeBlock{next};
    return next;
}

void* Heap::adopt_large(void* memory, size_t size) {
    auto* block = new (memory) LargeBlock{nullptr, large_blocks_, size};
    if (large_blocks_) large_blocks_->previous = block;
    large_blocks_ = block;
    used_ += size;
    return block + 1;
}

void Heap::unlink_large(LargeBlock* block) noexcept {
    (block->previous ? block->previous->next : large_blocks_) = block->next;
    if (block->next) block->next->previous = block->previous;
    used_ -= block->size;
}

Heap::LargeBlock** Heap::spare_blocks_for(size_t size) {
    if (size - 1 >= kLargestRounded) return nullptr;
    const int step = std::countr_zero(step_for(size));
    return &spare_blocks_[static_cast<size_t>(step - std::countr_zero(kLargestSmall / 8)) * 8 + ((size - 1) >> step) -
                          8];
}

void* Heap::allocate_large(size_t size) {
    check_limit(size, size);
    if (LargeBlock** spare = spare_blocks_for(size); spare && *spare) {
        spare_bytes_ -= (*spare)->size;
        return adopt_large(std::exchange(*spare, (*spare)->next), size);
    }
    void* memory = size < PTRDIFF_MAX ? allocate_aligned(sizeof(LargeBlock) + capacity_for(size)) : nullptr;
    if (!memory) out_of_memory(used_, size);
    size >= kChunkSize ? prefer_huge_pages(memory, size)
                       : state<PagesAhead>().note(static_cast<std::byte*>(memory) + size);
    return adopt_large(memory, size);
}

[[gnu::noinline]] void Heap::free_large(void* block) noexcept {
    LargeBlock* header = static_cast<LargeBlock*>(block) - 1;
    unlink_large(header);
    LargeBlock** spare = spare_blocks_for(header->size);
    // Each size may have one, whatever the others have taken.
    if (!spare || (*spare && spare_bytes_ > (has_been_reset_ ? kMostSpareInWorker : kMostSpare)))
        return std::free(header);
    spare_bytes_ += header->size;
    header->next = std::exchange(*spare, header);
}

void* Heap::reallocate(void* block, size_t old_size, size_t new_size) {
    LargeBlock** spare = new_size > kLargestSmall && new_size >= 2 * old_size ? spare_blocks_for(new_size) : nullptr;
    if (old_size <= kLargestSmall || new_size <= kLargestSmall || (spare && *spare)) {
        if (class_of(old_size) == class_of(new_size)) return block;
        void* moved = allocate(new_size);
        std::memcpy(moved, block, std::min(old_size, new_size));
        free(block, old_size);
        return moved;
    }
    LargeBlock* header = static_cast<LargeBlock*>(block) - 1;
    const size_t held = header->size;
    if (new_size > held) check_limit(new_size - held, new_size);
    unlink_large(header);
    void* memory = new_size < PTRDIFF_MAX ? std::realloc(header, sizeof(LargeBlock) + capacity_for(new_size)) : nullptr;
    if (!memory) {
        adopt_large(header, held);
        out_of_memory(used_, new_size);
    }
    return adopt_large(memory, new_size);
}

size_t checked_size(size_t count, size_t size, size_t extra) {
    size_t total = 0;
    if (__builtin_mul_overflow(count, size, &total) || __builtin_add_overflow(total, extra, &total) ||
        total > SIZE_MAX - kPageSize) {
        fatal_error("Possible integer overflow in memory allocation ({} * {} + {})", count, size, extra);
    }
    return total;
}

}  // namespace tusk
