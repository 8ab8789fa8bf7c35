#pragma once

#include <string>

#include "ext/standard/bytes.h"

namespace tusk::ext {

/// Tokens that were encoded beforehand, and are copied and compared by whole blocks.
class Encoded {
public:
    Encoded() = default;
    explicit Encoded(std::string_view tokens) : size_(tokens.size()), tail_(tokens.substr(std::min(size_, kHeadSize))) {
        tokens.copy(head_, kHeadSize);
    }

    static Encoded string_token(std::string_view bytes) {
        return Encoded("s:" + std::to_string(bytes.size()) + ":\"" + std::string(bytes) + "\";");
    }

    size_t size() const { return size_; }

    template <class Buffer>
    [[gnu::always_inline]] void write_to(Buffer& output) const {
        const size_t size = size_;
        char* to = output.reserve(size + kHeadSize);
        std::memcpy(to, head_, kHeadSize);
        if (size > kHeadSize) std::memcpy(to + kHeadSize, tail_.data(), tail_.size());
        output.commit(size);
    }

    [[gnu::always_inline]] bool is_prefix_of(std::string_view input) const {
        if (size_ > kHeadSize || input.size() < std::max(size_, sizeof(ByteBlock))) [[unlikely]] {
            return input.starts_with({head_, size_ - tail_.size()}) &&
                   input.substr(size_ - tail_.size()).starts_with(tail_);
        }
        const auto differences = [&](size_t at) { return load_block(head_ + at) != load_block(input.data() + at); };
        if (size_ <= sizeof(ByteBlock)) return (hits_in(differences(0)) & ((1U << size_) - 1)) == 0;
        const size_t last = size_ - sizeof(ByteBlock);
        return hits_in(differences(0) | differences(last / 2) | differences(last)) == 0;
    }

private:
    static constexpr size_t kHeadSize = 3 * sizeof(ByteBlock);

    size_t size_ = 0;
    char head_[kHeadSize] = {};
    std::string tail_;
};

}  // namespace tusk::ext
