#pragma once

#include <cstddef>
#include <span>

namespace tusk::jit {

/// Where machine code lives, for as long as its engine. A page is writable or executable, never both.
class CodeMemory {
public:
    CodeMemory();
    CodeMemory(const CodeMemory&) = delete;
    CodeMemory& operator=(const CodeMemory&) = delete;
    ~CodeMemory();

    /// Where the next code will be.
    std::byte* next() const { return next_; }
    bool contains(const void* address) const { return address >= begin_ && address < next_; }
    /// Copies code to `next()`. Empty if there is no room, or the system refuses executable memory.
    std::span<const std::byte> add(std::span<const std::byte> code);

private:
    std::byte* begin_ = nullptr;
    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
};

}  // namespace tusk::jit
