#include "ext/random/generators.h"

#include "ext/random/system_random.h"
#include "runtime/errors.h"

namespace tusk::ext {

void MersenneTwister::seed(std::optional<int64_t> number, bool legacy) {
    if (legacy) deprecated("The MT_RAND_PHP variant of Mt19937 is deprecated");
    is_legacy = legacy;
    words[0] = number ? static_cast<uint32_t>(*number) : system_random<uint32_t>();
    for (uint32_t i = 1; i < kWords; ++i) words[i] = 1812433253 * (words[i - 1] ^ (words[i - 1] >> 30)) + i;
    twist();
}

void MersenneTwister::twist() {
    constexpr size_t kMiddle = 397;
    // PHP before 7.1 took the low bit from the wrong word.
    const auto mix = [legacy = is_legacy](uint32_t middle, uint32_t word, uint32_t next) {
        return middle ^ (((word & 0x80000000) | (next & 0x7fffffff)) >> 1) ^
               (-((legacy ? word : next) & 1) & 0x9908b0df);
    };
    for (size_t i = 0; i < kWords - kMiddle; ++i) words[i] = mix(words[i + kMiddle], words[i], words[i + 1]);
    for (size_t i = kWords - kMiddle; i < kWords - 1; ++i)
        words[i] = mix(words[i + kMiddle - kWords], words[i], words[i + 1]);
    words.back() = mix(words[kMiddle - 1], words.back(), words[0]);
    used = 0;
}

uint32_t MersenneTwister::next() {
    if (used >= kWords) twist();
    uint32_t word = words[used++];
    word ^= word >> 11;
    word ^= (word << 7) & 0x9d2c5680;
    word ^= (word << 15) & 0xefc60000;
    return word ^ (word >> 18);
}

int64_t MersenneTwister::between(int64_t min, int64_t max) {
    if (!is_legacy) return BitSource::between(min, max);
    const double count = static_cast<double>(max) - static_cast<double>(min) + 1;
    return static_cast<int64_t>(static_cast<uint64_t>(count * ((next() >> 1) * 0x1p-31)) + min);
}

static constexpr __uint128_t kPcgMultiplier = __uint128_t{2549297995355413924} << 64 | 4865540595714422341;
static constexpr __uint128_t kPcgIncrement = __uint128_t{6364136223846793005} << 64 | 1442695040888963407;

void Pcg::seed(__uint128_t number) { set_state((kPcgIncrement + number) * kPcgMultiplier + kPcgIncrement); }

void Pcg::jump(uint64_t steps) {
    __uint128_t multiplier = kPcgMultiplier;
    __uint128_t increment = kPcgIncrement;
    for (; steps > 0; steps /= 2) {
        if (steps & 1) set_state(state() * multiplier + increment);
        increment *= multiplier + 1;
        multiplier *= multiplier;
    }
}

RandomBits Pcg::generate() {
    set_state(state() * kPcgMultiplier + kPcgIncrement);
    return {std::rotr(words[0] ^ words[1], static_cast<int>(words[0] >> 58)), 8};
}

void Xoshiro::seed(uint64_t number) {
    // SplitMix64
    for (uint64_t& word : words) {
        word = number += 0x9e3779b97f4a7c15;
        word = (word ^ (word >> 30)) * 0xbf58476d1ce4e5b9;
        word = (word ^ (word >> 27)) * 0x94d049bb133111eb;
        word ^= word >> 31;
    }
}

RandomBits Xoshiro::generate() {
    const auto [a, b, c, d] = words;
    words = {a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17), std::rotl(b ^ d, 45)};
    return {std::rotl(b * 5, 7) * 9, 8};
}

void Xoshiro::jump_by(const Words& polynomial) {
    Words sum{};
    for (size_t bit = 0; bit < 256; ++bit, generate()) {
        if ((polynomial[bit / 64] >> (bit % 64) & 1) == 0) continue;
        for (size_t i = 0; i < sum.size(); ++i) sum[i] ^= words[i];
    }
    words = sum;
}

RandomBits SecureSource::generate() { return {system_random<uint64_t>(), 8}; }

}  // namespace tusk::ext
