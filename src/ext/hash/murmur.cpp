#include "ext/hash/murmur.h"

#include <array>
#include <tuple>

namespace tusk::ext {
namespace {

/// The constants of one word of the state.
template <class Word>
struct Lane {
    Word first_factor;
    int input_rotation;
    Word second_factor;
    int state_rotation;
    Word increment;
};

constexpr std::array<Lane<uint32_t>, 1> kLanesA{{{0xcc9e2d51, 15, 0x1b873593, 13, 0xe6546b64}}};
constexpr std::array<Lane<uint32_t>, 4> kLanesC{{
    {0x239b961b, 15, 0xab0e9789, 19, 0x561ccd1b},
    {0xab0e9789, 16, 0x38b34ae5, 17, 0x0bcaa747},
    {0x38b34ae5, 17, 0xa1e38b93, 15, 0x96cd1c35},
    {0xa1e38b93, 18, 0x239b961b, 13, 0x32ac3b17},
}};
constexpr std::array<Lane<uint64_t>, 2> kLanesF{{
    {0x87c37b91114253d5, 31, 0x4cf5ad432745937f, 27, 0x52dce729},
    {0x4cf5ad432745937f, 33, 0x87c37b91114253d5, 31, 0x38495ab5},
}};

uint32_t avalanche(uint32_t word) {
    word = (word ^ (word >> 16)) * 0x85ebca6b;
    word = (word ^ (word >> 13)) * 0xc2b2ae35;
    return word ^ (word >> 16);
}

uint64_t avalanche(uint64_t word) {
    word = (word ^ (word >> 33)) * 0xff51afd7ed558ccd;
    word = (word ^ (word >> 33)) * 0xc4ceb9fe1a85ec53;
    return word ^ (word >> 33);
}

template <auto& kLanes>
class Murmur final : public CopyableHasher<Murmur<kLanes>> {
public:
    explicit Murmur(const Array& options) { state_.fill(static_cast<uint32_t>(seed_option(options))); }

    void update(std::string_view bytes) override {
        while (!bytes.empty()) {
            const size_t filled = size_ % sizeof(Block);
            const size_t count = std::min(bytes.size(), sizeof(Block) - filled);
            if (count == sizeof(Block)) {
                std::memcpy(block_.data(), bytes.data(), sizeof(Block));
            } else {
                if (filled == 0) previous_ = std::exchange(block_, {});
                bytes.copy(reinterpret_cast<char*>(block_.data()) + filled, count);
            }
            bytes.remove_prefix(count);
            size_ += count;
            if (size_ % sizeof(Block) == 0) absorb_block();
        }
    }

    Str finish() override {
        if (size_ % sizeof(Block) == 0) block_ = {};
        for (size_t i = 0; i < kCount; ++i) state_[i] ^= scrambled(block_, i) ^ static_cast<uint32_t>(size_);
        spread();
        for (Word& word : state_) word = avalanche(word);
        spread();
        return std::apply([](auto... words) { return big_endian_bytes(words...); }, state_);
    }

    /// PHP shifts each byte into a word from the top, over what the last block left there. The number of bytes is in
    /// the lowest byte of the last word.
    bool exchange(SavedState& saved) override {
        const auto bits_in = [&](size_t word) {
            const size_t filled = size_ % sizeof(Block);
            return 8 * std::min(filled - std::min(filled, word * sizeof(Word)), sizeof(Word));
        };
        constexpr size_t kBits = 8 * sizeof(Word);
        const Block& last = size_ % sizeof(Block) == 0 ? block_ : previous_;
        Block carry{};
        for (size_t i = 0; i < kCount; ++i) {
            const size_t bits = bits_in(i);
            if (bits < kBits && kCount > 1) carry[i] = scrambled(last, i) >> bits;
            if (bits > 0) carry[i] |= block_[i] << (kBits - bits);
        }
        carry.back() = (carry.back() & ~Word{0xff}) | size_ % sizeof(Block);
        auto size = static_cast<uint32_t>(size_);
        saved.fields(state_);
        saved.fields(carry);
        saved.field(size);
        size_ = size;
        for (size_t i = 0; i < kCount; ++i) block_[i] = bits_in(i) > 0 ? carry[i] >> (kBits - bits_in(i)) : 0;
        return true;
    }

private:
    static constexpr size_t kCount = kLanes.size();
    using Word = decltype(kLanes[0].increment);
    using Block = std::array<Word, kCount>;

    static Word scrambled(const Block& block, size_t i) {
        return std::rotl(block[i] * kLanes[i].first_factor, kLanes[i].input_rotation) * kLanes[i].second_factor;
    }

    void absorb_block() {
        for (size_t i = 0; i < kCount; ++i) {
            const Word neighbour = kCount > 1 ? state_[(i + 1) % kCount] : 0;
            state_[i] = (std::rotl(state_[i] ^ scrambled(block_, i), kLanes[i].state_rotation) + neighbour) * 5 +
                        kLanes[i].increment;
        }
    }

    void spread() {
        for (size_t i = 1; i < kCount; ++i) state_[0] += state_[i];
        for (size_t i = 1; i < kCount; ++i) state_[i] += state_[0];
    }

    Block state_{};
    Block block_{};
    Block previous_{};
    size_t size_ = 0;
};

}  // namespace

std::unique_ptr<Hasher> start_murmur3a(const Array& options) { return std::make_unique<Murmur<kLanesA>>(options); }
std::unique_ptr<Hasher> start_murmur3c(const Array& options) { return std::make_unique<Murmur<kLanesC>>(options); }
std::unique_ptr<Hasher> start_murmur3f(const Array& options) { return std::make_unique<Murmur<kLanesF>>(options); }

}  // namespace tusk::ext
