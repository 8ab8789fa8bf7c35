// The algorithms behind PHP's random engines.
#pragma once

#include <array>
#include <optional>

#include "ext/random/bit_source.h"

namespace tusk::ext {

class MersenneTwister final : public BitSource {
public:
    static constexpr size_t kWords = 624;

    /// Without a number, seeds unpredictably. `legacy` is MT_RAND_PHP, and is deprecated.
    void seed(std::optional<int64_t> number, bool legacy);
    uint32_t next();
    RandomBits generate() override { return {next(), 4}; }
    int64_t between(int64_t min, int64_t max) override;

    std::array<uint32_t, kWords> words{};
    size_t used = 0;
    bool is_legacy = false;

private:
    void twist();
};

/// PCG with 128 bits of state and the XSL RR output function.
class Pcg final : public BitSource {
public:
    void seed(__uint128_t number);
    void jump(uint64_t steps);
    RandomBits generate() override;

    /// The high half first.
    std::array<uint64_t, 2> words{};

private:
    __uint128_t state() const { return __uint128_t{words[0]} << 64 | words[1]; }
    void set_state(__uint128_t state) { words = {static_cast<uint64_t>(state >> 64), static_cast<uint64_t>(state)}; }
};

/// xoshiro256**.
class Xoshiro final : public BitSource {
public:
    using Words = std::array<uint64_t, 4>;

    void seed(uint64_t number);
    /// Skips 2^128 results.
    void jump() { jump_by({0x180ec6d33cfd0aba, 0xd5a61266f0c9392c, 0xa9582618e03fc9aa, 0x39abdc4529b1661c}); }
    /// Skips 2^192 results.
    void jump_long() { jump_by({0x76e15d3efefdcbbf, 0xc5004e441c522fb3, 0x77710069854ee241, 0x39109bb02acbe635}); }
    RandomBits generate() override;

    Words words{};

private:
    void jump_by(const Words& polynomial);
};

class SecureSource final : public BitSource {
public:
    RandomBits generate() override;
};

}  // namespace tusk::ext
