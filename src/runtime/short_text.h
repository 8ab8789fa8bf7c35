// Most strings fit in two words. Working on those takes no branch on the length, which is hard to predict.
#pragma once

#include <bit>
#include <cstring>

#include "runtime/string.h"

namespace tusk {

class ShortText {
public:
    static constexpr size_t kLongest = sizeof(__uint128_t) - 1;

    /// A string's block is made of whole granules, so its first can be read whatever the length.
    explicit ShortText(const String& text) : size_(text.size()) {
        std::memcpy(&bytes_, text.data(), sizeof bytes_);
        bytes_ &= (__uint128_t{1} << 8 * size_) - 1;
    }

    explicit ShortText(std::string_view text) : size_(text.size()) {
        if (size_ >= 8) {
            bytes_ = overlap<uint64_t>(text);
        } else if (size_ >= 4) {
            bytes_ = overlap<uint32_t>(text);
        } else if (size_ > 0) {
            bytes_ = size_ >= 2 ? overlap<uint16_t>(text) : static_cast<uint8_t>(text[0]);
        }
    }

    /// The two must be short together.
    ShortText followed_by(ShortText rest) const {
        rest.bytes_ = bytes_ | rest.bytes_ << 8 * size_;
        rest.size_ += size_;
        return rest;
    }

    void write_to(String& text) const { std::memcpy(text.data(), &bytes_, sizeof bytes_); }

    /// Each factor depends on the seed, so that no chosen text can make one zero.
    uint64_t hash(uint64_t seed) const {
        constexpr uint64_t kOdd = 0x9e3779b97f4a7c15;
        const uint64_t high = static_cast<uint64_t>(bytes_ >> 64) | uint64_t{size_} << 56;
        return mix(mix(static_cast<uint64_t>(bytes_) ^ seed, high ^ (std::rotl(seed, 29) * kOdd + kOdd)), kOdd);
    }

private:
    static_assert(std::endian::native == std::endian::little && sizeof(String) % Heap::kGranule == 0 &&
                  Heap::kGranule == sizeof(__uint128_t));

    /// The first and the last `Word` of a text that is at most two long.
    template <class Word>
    static __uint128_t overlap(std::string_view text) {
        Word first = 0;
        Word last = 0;
        std::memcpy(&first, text.data(), sizeof first);
        std::memcpy(&last, text.data() + text.size() - sizeof last, sizeof last);
        return first | __uint128_t{last} << 8 * (text.size() - sizeof last);
    }

    static uint64_t mix(uint64_t a, uint64_t b) {
        const __uint128_t product = __uint128_t{a} * b;
        return static_cast<uint64_t>(product ^ product >> 64);
    }

    __uint128_t bytes_ = 0;
    size_t size_;
};

}  // namespace tusk
