#pragma once

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace tusk::ext {

/// Tokens that were encoded beforehand, and are copied and compared by whole words.
class Encoded {
public:
    Encoded() = default;
    explicit Encoded(std::string_view tokens)
        : size_(tokens.size()), padded_(std::string(tokens).append(kChunk, '\0')) {}

    static Encoded string_token(std::string_view bytes) {
        return Encoded("s:" + std::to_string(bytes.size()) + ":\"" + std::string(bytes) + "\";");
    }

    size_t size() const { return size_; }

    template <class Buffer>
    [[gnu::always_inline]] void write_to(Buffer& output) const {
        const size_t size = size_;
        const char* from = padded_.data();
        char* to = output.reserve(size + kChunk);
        std::memcpy(to, from, kChunk);
        if (size > kChunk) std::memcpy(to + kChunk, from + kChunk, size - kChunk);
        output.commit(size);
    }

    [[gnu::always_inline]] bool is_prefix_of(std::string_view input) const {
        if (size_ < 8 || input.size() < size_) [[unlikely]] {
            return input.starts_with(std::string_view(padded_.data(), size_));
        }
        const auto differs_at = [&](size_t offset) {
            return word(padded_.data() + offset) ^ word(input.data() + offset);
        };
        const size_t last = size_ - 8;
        uint64_t difference = differs_at(0) | differs_at(last / 2) | differs_at(last);
        if (size_ > 24) {
#pragma clang loop unroll(disable) vectorize(disable)
            for (size_t offset = 8; offset < last; offset += 8) difference |= differs_at(offset);
        }
        return difference == 0;
    }

private:
    static constexpr size_t kChunk = 48;

    static uint64_t word(const char* bytes) {
        uint64_t result = 0;
        std::memcpy(&result, bytes, sizeof result);
        return result;
    }

    size_t size_ = 0;
    std::string padded_;
};

}  // namespace tusk::ext
