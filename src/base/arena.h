#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace tusk {

/// A bump allocator. Everything in it is dropped at once, without destructors.
class Arena {
public:
    static constexpr size_t kAlignment = 8;

    void* allocate(size_t size) {
        size = (size + kAlignment - 1) & ~(kAlignment - 1);
        if (size > static_cast<size_t>(end_ - next_)) [[unlikely]] {
            add_block(size);
        }
        return std::exchange(next_, next_ + size);
    }

    template <class T, class... Args>
    T* make(Args&&... args) {
        static_assert(std::is_trivially_destructible_v<T> && alignof(T) <= kAlignment);
        return new (allocate(sizeof(T))) T{std::forward<Args>(args)...};
    }

    template <class T>
    std::span<T> copy(std::span<const T> items) {
        static_assert(std::is_trivially_copyable_v<T> && alignof(T) <= kAlignment);
        auto* first = static_cast<T*>(allocate(items.size_bytes()));
        std::uninitialized_copy(items.begin(), items.end(), first);
        return {first, items.size()};
    }

    std::string_view copy(std::string_view text) { return {copy(std::span<const char>(text)).data(), text.size()}; }

    /// In bytes, with what is not used yet.
    size_t size() const { return size_; }

private:
    void add_block(size_t at_least);

    std::vector<std::unique_ptr<std::byte[]>> blocks_;
    std::byte* next_ = nullptr;
    std::byte* end_ = nullptr;
    size_t block_size_ = 2048;
    size_t size_ = 0;
};

}  // namespace tusk
