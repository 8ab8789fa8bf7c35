// The request heap. Callers pass the size back when they free, so small blocks carry no header.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace tusk {

class Heap {
public:
#ifdef TUSK_SANITIZE
    static constexpr size_t kLargestSmall = 0;  // every block comes from malloc, where ASan watches it
#else
    static constexpr size_t kLargestSmall = 1024;
#endif
    static constexpr size_t kGranule = 16;

    Heap() = default;
    Heap(const Heap&) = delete;
    Heap& operator=(const Heap&) = delete;
    ~Heap();

    /// Raises PHP's fatal error when `memory_limit` would be passed.
    void* allocate(size_t size) {
        if (size > kLargestSmall) [[unlikely]] {
            return allocate_large(size);
        }
        const size_t size_class = class_of(size);
        FreeBlock* block = free_lists_[size_class];
        if (!block) [[unlikely]] {
            block = refill(size_class);
        }
        free_lists_[size_class] = block->next;
        __builtin_prefetch(block->next, 1);
        used_ += size_class * kGranule;
        return block;
    }

    void free(void* block, size_t size) noexcept {
        if (size > kLargestSmall) [[unlikely]] {
            free_large(block);
            return;
        }
        const size_t size_class = class_of(size);
        static_cast<FreeBlock*>(block)->next = free_lists_[size_class];
        free_lists_[size_class] = static_cast<FreeBlock*>(block);
        used_ -= size_class * kGranule;
    }

    void* reallocate(void* block, size_t old_size, size_t new_size);

    /// How large a block allocated with `size` may become where it is.
    static size_t usable_size(const void* block, size_t size) {
        return size <= kLargestSmall ? class_of(size) * kGranule : (static_cast<const LargeBlock*>(block) - 1)->size;
    }

    /// Counts memory that lives elsewhere, such as VM stacks, against the limit.
    void charge(size_t size);
    void refund(size_t size) noexcept {
        used_ -= size;
        charged_ -= size;
    }
    /// If every block has been freed, makes the next ones come in the order of their addresses again.
    bool try_reset();

    size_t used() const { return used_; }
    size_t peak() const { return used_ > peak_ ? used_ : peak_; }
    void reset_peak() { peak_ = used_; }
    size_t limit() const { return limit_; }
    void set_limit(size_t bytes) { limit_ = bytes; }

private:
    using Piece = std::unique_ptr<std::byte, void (*)(void*)>;
    friend struct FieldOffsets;

    struct FreeBlock {
        FreeBlock* next;
    };
    struct alignas(kGranule) LargeBlock {
        LargeBlock* previous;
        LargeBlock* next;
        size_t size;
    };

    static constexpr size_t class_of(size_t size) { return (size + kGranule - 1) / kGranule; }

    FreeBlock* refill(size_t size_class);
    void add_piece();
    void add_chunk();
    void map_chunk();
    void* allocate_large(size_t size);
    void free_large(void* block) noexcept;
    LargeBlock** spare_blocks_for(size_t size);
    void* adopt_large(void* memory, size_t size);
    void unlink_large(LargeBlock* block) noexcept;
    void check_limit(size_t growth, size_t requested);

    size_t used_ = 0;
    std::array<FreeBlock*, kLargestSmall / kGranule + 1> free_lists_{};
    size_t peak_ = 0;
    size_t charged_ = 0;
    size_t limit_ = SIZE_MAX;
    std::byte* chunk_next_ = nullptr;
    std::byte* chunk_end_ = nullptr;
    std::vector<Piece> pieces_;
    std::vector<std::byte*> chunks_;
    size_t chunks_in_use_ = 0;
    bool has_been_reset_ = false;
    LargeBlock* large_blocks_ = nullptr;
    /// Lists of freed blocks that are a little too large for the others.
    std::array<LargeBlock*, 48> spare_blocks_{};
    size_t spare_bytes_ = 0;
};

/// `count * size + extra`, or PHP's fatal error where that overflows.
size_t checked_size(size_t count, size_t size, size_t extra = 0);

class Array;
class ExtensionState;
class String;

/// The part of an engine that making a value needs, apart so that value headers stay light.
struct Memory {
    Heap heap;
    uint64_t hash_seed = 0;
    String* empty_string = nullptr;
    Array* empty_array = nullptr;
    std::array<String*, 256> characters{};
    /// See `state`.
    std::array<ExtensionState*, 512> states{};
};

/// The only mutable global: the engine that runs on this thread.
[[gnu::tls_model("initial-exec")]] inline constinit thread_local Memory* running_engine = nullptr;

inline Heap& heap() { return running_engine->heap; }

}  // namespace tusk
