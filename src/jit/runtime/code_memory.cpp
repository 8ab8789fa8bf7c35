#include "jit/runtime/code_memory.h"

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <utility>

namespace tusk::jit {
namespace {

constexpr size_t kSize = size_t{64} << 20;
constexpr size_t kPageSize = 4096;
constexpr size_t kHugePageSize = size_t{2} << 20;
constexpr size_t kAlignment = 64;

}  // namespace

CodeMemory::CodeMemory(bool uses_huge_pages) : page_size_(uses_huge_pages ? kHugePageSize : kPageSize) {
    // Low addresses are within a direct call of the engine's own code, unless that is position-independent.
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void* memory = mmap(nullptr, kSize, PROT_NONE, kFlags | MAP_32BIT, -1, 0);
    if (memory == MAP_FAILED) memory = mmap(nullptr, kSize, PROT_NONE, kFlags, -1, 0);
    if (memory == MAP_FAILED) return;
    if (uses_huge_pages) madvise(memory, kSize, MADV_HUGEPAGE);
    begin_ = static_cast<std::byte*>(memory);
    std::byte* first_page = page_of(begin_ + page_size_ - 1);
    published_end_ = next_ = first_page + kAlignment;  // UBSan reads the bytes before a function that is called
    end_ = page_of(begin_ + kSize);
}

CodeMemory::~CodeMemory() {
    if (begin_) munmap(begin_, kSize);
}

std::span<const std::byte> CodeMemory::add(std::span<const std::byte> code) {
    const size_t size = (code.size() + kAlignment - 1) / kAlignment * kAlignment;
    if (size > static_cast<size_t>(end_ - next_)) return {};
    const std::scoped_lock lock(mutex_);
    const size_t offset = waiting_.size();
    waiting_.resize(offset + size);
    std::ranges::copy(code, &waiting_[offset]);
    return {std::exchange(next_, next_ + size), code.size()};
}

bool CodeMemory::publish() {
    const std::vector<std::byte> code = (std::scoped_lock(mutex_), std::exchange(waiting_, {}));
    if (code.empty() || is_refused_) return !is_refused_;
    std::byte* start = std::exchange(published_end_, published_end_ + code.size());
    std::byte* page = page_of(start);
    const auto length = static_cast<size_t>(page_of(published_end_ - 1) + page_size_ - page);
    is_refused_ = mprotect(page, length, PROT_READ | PROT_WRITE) != 0;
    if (is_refused_) return false;
    std::memcpy(start, code.data(), code.size());
    is_refused_ = mprotect(page, length, PROT_READ | PROT_EXEC) != 0;
    return !is_refused_;
}

}  // namespace tusk::jit
