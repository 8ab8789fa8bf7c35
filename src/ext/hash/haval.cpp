// HAVAL, by Zheng, Pieprzyk and Seberry (1992).
#include <array>
#include <bit>

#include "ext/hash/block_hasher.h"
#include "ext/hash/legacy.h"

namespace tusk::ext {
namespace {

/// The fraction of pi: the first state, then a constant for each step after the first pass.
constexpr uint32_t kPi[] = {
    0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344, 0xa4093822, 0x299f31d0, 0x082efa98, 0xec4e6c89, 0x452821e6,
    0x38d01377, 0xbe5466cf, 0x34e90c6c, 0xc0ac29b7, 0xc97c50dd, 0x3f84d5b5, 0xb5470917, 0x9216d5d9, 0x8979fb1b,
    0xd1310ba6, 0x98dfb5ac, 0x2ffd72db, 0xd01adfb7, 0xb8e1afed, 0x6a267e96, 0xba7c9045, 0xf12c7f99, 0x24a19947,
    0xb3916cf7, 0x0801f2e2, 0x858efc16, 0x636920d8, 0x71574e69, 0xa458fea3, 0xf4933d7e, 0x0d95748f, 0x728eb658,
    0x718bcd58, 0x82154aee, 0x7b54a41d, 0xc25a59b5, 0x9c30d539, 0x2af26013, 0xc5d1b023, 0x286085f0, 0xca417918,
    0xb8db38ef, 0x8e79dcb0, 0x603a180e, 0x6c9e0e8b, 0xb01e8a3e, 0xd71577c1, 0xbd314b27, 0x78af2fda, 0x55605c60,
    0xe65525f3, 0xaa55ab94, 0x57489862, 0x63e81440, 0x55ca396a, 0x2aab10b6, 0xb4cc5c34, 0x1141e8ce, 0xa15486af,
    0x7c72e993, 0xb3ee1411, 0x636fbc2a, 0x2ba9c55d, 0x741831f6, 0xce5c3e16, 0x9b87931e, 0xafd6ba33, 0x6c24cf5c,
    0x7a325381, 0x28958677, 0x3b8f4898, 0x6b4bb9af, 0xc4bfe81b, 0x66282193, 0x61d809cc, 0xfb21a991, 0x487cac60,
    0x5dec8032, 0xef845d5d, 0xe98575b1, 0xdc262302, 0xeb651b88, 0x23893e81, 0xd396acc5, 0x0f6d6ff3, 0x83f44239,
    0x2e0b4482, 0xa4842004, 0x69c8f04a, 0x9e1f9b5e, 0x21c66842, 0xf6e96c9a, 0x670c9c61, 0xabd388f0, 0x6a51a0d2,
    0xd8542f68, 0x960fa728, 0xab5133a3, 0x6eef0b6c, 0x137a3be4, 0xba3bf050, 0x7efb2a98, 0xa1f1651d, 0x39af0176,
    0x66ca593e, 0x82430e88, 0x8cee8619, 0x456f9fb4, 0x7d84a5c3, 0x3b8b5ebe, 0xe06f75d8, 0x85c12073, 0x401a449f,
    0x56c16aa6, 0x4ed3aa62, 0x363f7706, 0x1bfedf72, 0x429b023d, 0x37d0d724, 0xd00a1248, 0xdb0fead3, 0x49f1c09b,
    0x075372c9, 0x80991b7b, 0x25d479d8, 0xf6e8def7, 0xe3fe501a, 0xb6794c3b, 0x976ce0bd, 0x04c006ba, 0xc1a94fb6,
    0x409f60c4};

/// The order of the words in the passes after the first.
constexpr uint8_t kWordOrder[4][32] = {{5,  14, 26, 18, 11, 28, 7,  16, 0,  23, 20, 22, 1, 10, 4,  8,
                                        30, 3,  21, 9,  17, 24, 29, 6,  19, 12, 15, 13, 2, 25, 31, 27},
                                       {19, 9,  4, 20, 28, 17, 8,  22, 29, 14, 25, 12, 24, 30, 16, 26,
                                        31, 15, 7, 3,  1,  0,  18, 27, 13, 6,  21, 10, 23, 11, 5,  2},
                                       {24, 4,  0,  14, 2, 7,  28, 23, 26, 6,  30, 20, 18, 25, 19, 3,
                                        22, 11, 31, 21, 8, 27, 12, 9,  1,  29, 5,  15, 17, 10, 16, 13},
                                       {27, 3, 21, 26, 17, 11, 20, 29, 19, 0,  12, 7,  13, 8, 31, 10,
                                        5,  9, 14, 30, 18, 6,  28, 24, 2,  23, 16, 22, 4,  1, 25, 15}};

/// Which registers are x6 to x0 of `mix`, by the number of passes and the pass.
constexpr uint8_t kInputs[3][5][7] = {
    {{1, 0, 3, 5, 6, 2, 4}, {4, 2, 1, 0, 5, 3, 6}, {6, 1, 2, 3, 4, 5, 0}},
    {{2, 6, 1, 4, 5, 3, 0}, {3, 5, 2, 0, 1, 6, 4}, {1, 4, 3, 6, 0, 2, 5}, {6, 4, 0, 5, 2, 1, 3}},
    {{3, 4, 1, 0, 5, 2, 6},
     {6, 2, 1, 0, 3, 4, 5},
     {2, 6, 0, 4, 3, 1, 5},
     {1, 5, 3, 2, 0, 4, 6},
     {2, 5, 0, 6, 4, 3, 1}}};

uint32_t mix(int pass, const std::array<uint32_t, 7>& inputs) {
    const auto [x6, x5, x4, x3, x2, x1, x0] = inputs;
    switch (pass) {
        case 0: return (x1 & (x0 ^ x4)) ^ (x2 & x5) ^ (x3 & x6) ^ x0;
        case 1: return (x2 & ((x1 & ~x3) ^ (x4 & x5) ^ x6 ^ x0)) ^ (x4 & (x1 ^ x5)) ^ (x3 & x5) ^ x0;
        case 2: return (x3 & ((x1 & x2) ^ x6 ^ x0)) ^ (x1 & x4) ^ (x2 & x5) ^ x0;
        case 3: return (x4 & ((x5 & ~x2) ^ (x3 & ~x6) ^ x1 ^ x6 ^ x0)) ^ (x3 & ((x1 & x2) ^ x5 ^ x6)) ^ (x2 & x6) ^ x0;
        default: return (x0 & ((x1 & x2 & x3) ^ ~x5)) ^ (x1 & x4) ^ (x2 & x5) ^ (x3 & x6);
    }
}

class Haval final : public BlockHasher<Haval, 128> {
public:
    Haval(int bits, int passes) : bits_(bits), passes_(passes) { std::copy_n(kPi, state_.size(), state_.begin()); }

    void compress(const char* block) {
        uint32_t words[32];
        std::memcpy(words, block, sizeof words);
        std::array<uint32_t, 8> registers = state_;
        for (int pass = 0; pass < passes_; ++pass) {
            for (size_t step = 0; step < 32; ++step) {
                std::array<uint32_t, 7> inputs{};
                for (size_t i = 0; i < 7; ++i) inputs[i] = registers[(kInputs[passes_ - 3][pass][i] - step) % 8];
                uint32_t& target = registers[(7 - step) % 8];
                target = std::rotr(mix(pass, inputs), 7) + std::rotr(target, 11) +
                         (pass == 0 ? words[step] : words[kWordOrder[pass - 1][step]] + kPi[pass * 32 - 24 + step]);
            }
        }
        for (size_t i = 0; i < state_.size(); ++i) state_[i] += registers[i];
    }

    bool exchange(SavedState& saved) override {
        exchange_with(saved, state_);
        return true;
    }

    Str finish() override {
        const auto parameters = static_cast<uint16_t>(bits_ << 6 | passes_ << 3 | 1);
        pad({reinterpret_cast<const char*>(&parameters), sizeof parameters});
        fold();
        return String::make({reinterpret_cast<const char*>(state_.data()), static_cast<size_t>(bits_ / 8)});
    }

private:
    /// Adds the words that a short digest leaves out to the others, in pieces.
    void fold() {
        auto& s = state_;
        if (bits_ == 128) {
            for (int i = 0; i < 4; ++i) {
                const auto piece = [&](int word) { return s[word] & std::rotl(0xffU, 8 * (i + word - 7)); };
                s[i] += std::rotr(piece(7) | piece(6) | piece(5) | piece(4), 8 * (i + 1));
            }
        } else if (bits_ == 160) {
            constexpr uint32_t kPieces[] = {0x3f, 0x3f << 6, 0x7f << 12, 0x3f << 19, 0x7fU << 25};
            for (int i = 0; i < 5; ++i) {
                const uint32_t lowest = kPieces[(i + 3) % 5];
                s[i] += std::rotr((s[7] & kPieces[i]) | (s[6] & kPieces[(i + 4) % 5]) | (s[5] & lowest),
                                  std::countr_zero(lowest));
            }
        } else if (bits_ == 192) {
            constexpr uint32_t kPieces[] = {0x1f, 0x1f << 5, 0x3f << 10, 0x1f << 16, 0x1f << 21, 0x3fU << 26};
            for (int i = 0; i < 6; ++i) {
                const uint32_t lowest = kPieces[(i + 5) % 6];
                s[i] += std::rotr((s[7] & kPieces[i]) | (s[6] & lowest), std::countr_zero(lowest));
            }
        } else if (bits_ == 224) {
            constexpr uint32_t kPieces[] = {0x1fU << 27, 0x1f << 22, 0xf << 18, 0x1f << 13, 0xf << 9, 0x1f << 4, 0xf};
            for (int i = 0; i < 7; ++i) s[i] += (s[7] & kPieces[i]) >> std::countr_zero(kPieces[i]);
        }
    }

    std::array<uint32_t, 8> state_{};
    int bits_;
    int passes_;
};

}  // namespace

std::unique_ptr<Hasher> start_haval(int bits, int passes) { return std::make_unique<Haval>(bits, passes); }

}  // namespace tusk::ext
