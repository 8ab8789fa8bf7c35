#pragma once

#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

namespace tusk::jit {

/// Where machine code lives, for as long as its engine. A page is writable or executable, never both.
class CodeMemory {
public:
    explicit CodeMemory(bool uses_huge_pages);
    CodeMemory(const CodeMemory&) = delete;
    CodeMemory& operator=(const CodeMemory&) = delete;
    ~CodeMemory();

    // For the thread that assembles.
    /// Where the next code will be.
    std::byte* next() const { return next_; }
    /// Gives code its place at `next()`. Empty if there is no room.
    std::span<const std::byte> add(std::span<const std::byte> code);

    /// Copies what has been added to its place. It is for the engine's thread, as no code can run meanwhile.
    /// False if the system refuses executable memory.
    bool publish();

private:
    std::byte* page_of(std::byte* address) const { return address - reinterpret_cast<uintptr_t>(address) % page_size_; }

    size_t page_size_;
    std::byte* begin_ = nullptr;
    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    std::byte* published_end_ = nullptr;
    bool is_refused_ = false;
    std::mutex mutex_;
    std::vector<std::byte> waiting_;
};

}  // namespace tusk::jit
