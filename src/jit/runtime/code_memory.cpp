#include "jit/runtime/code_memory.h"

#include <sys/mman.h>

#include <cstdint>
#include <cstring>

namespace tusk::jit {
namespace {

constexpr size_t kSize = size_t{64} << 20;
constexpr size_t kPageSize = 4096;
constexpr size_t kAlignment = 64;

}  // namespace

CodeMemory::CodeMemory() {
    // Low addresses are within a direct call of the engine's own code, unless that is position-independent.
    constexpr int kFlags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    void* memory = mmap(nullptr, kSize, PROT_NONE, kFlags | MAP_32BIT, -1, 0);
    if (memory == MAP_FAILED) memory = mmap(nullptr, kSize, PROT_NONE, kFlags, -1, 0);
    if (memory == MAP_FAILED) return;
    begin_ = static_cast<std::byte*>(memory);
    next_ = begin_ + kAlignment;  // UBSan reads the bytes before a function that is called
    end_ = begin_ + kSize;
}

CodeMemory::~CodeMemory() {
    if (begin_) munmap(begin_, kSize);
}

std::span<const std::byte> CodeMemory::add(std::span<const std::byte> code) {
    if (code.size() + kAlignment > static_cast<size_t>(end_ - next_)) return {};
    std::byte* start = next_;
    std::byte* page = start - reinterpret_cast<uintptr_t>(start) % kPageSize;
    const auto length = static_cast<size_t>(start - page) + code.size();
    if (mprotect(page, length, PROT_READ | PROT_WRITE) != 0) return {};
    std::memcpy(start, code.data(), code.size());
    if (mprotect(page, length, PROT_READ | PROT_EXEC) != 0) return {};
    next_ += (code.size() + kAlignment - 1) / kAlignment * kAlignment;
    return {start, code.size()};
}

}  // namespace tusk::jit
