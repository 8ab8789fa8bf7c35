// Tiger, by Anderson and Biham (1996).
#include <array>

#include "ext/hash/block_hasher.h"
#include "ext/hash/legacy.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

using Registers = std::array<uint64_t, 3>;
using Words = std::array<uint64_t, 8>;

constexpr Registers kInitial = {0x0123456789abcdef, 0xfedcba9876543210, 0xf096a5b4c3b2e187};

uint8_t byte_of(uint64_t word, int index) { return static_cast<uint8_t>(word >> (8 * index)); }

void schedule_keys(Words& x) {
    x[0] -= x[7] ^ 0xa5a5a5a5a5a5a5a5;
    x[1] ^= x[0];
    x[2] += x[1];
    x[3] -= x[2] ^ (~x[1] << 19);
    x[4] ^= x[3];
    x[5] += x[4];
    x[6] -= x[5] ^ (~x[4] >> 23);
    x[7] ^= x[6];
    x[0] += x[7];
    x[1] -= x[0] ^ (~x[7] << 19);
    x[2] ^= x[1];
    x[3] += x[2];
    x[4] -= x[3] ^ (~x[2] >> 23);
    x[5] ^= x[4];
    x[6] += x[5];
    x[7] -= x[6] ^ 0x0123456789abcdef;
}

class SBoxes : public LastingState {
public:
    /// The authors define the boxes by a shuffle that Tiger itself drives.
    SBoxes() {
        for (auto& box : boxes_) {
            for (size_t i = 0; i < box.size(); ++i) box[i] = i * 0x0101010101010101;
        }
        Registers registers = kInitial;
        for (size_t step = 0; step < size_t{5} * 256 * 4; ++step) {
            if (step % 3 == 0)
                compress(registers, "Tiger - A Fast New Hash Function, by Ross Anderson and Eli Biham", 3);
            auto& box = boxes_[step % 4];
            for (int column = 0; column < 8; ++column) {
                uint64_t& first = box[step / 4 % 256];
                uint64_t& second = box[byte_of(registers[step % 3], column)];
                const uint64_t difference = (first ^ second) & (uint64_t{0xff} << (8 * column));
                first ^= difference;
                second ^= difference;
            }
        }
    }

    void compress(Registers& registers, const char* block, int passes) const {
        Words x;
        std::memcpy(x.data(), block, sizeof x);
        auto [a, b, c] = registers;
        for (int pass = 0; pass < passes; ++pass) {
            if (pass > 0) schedule_keys(x);
            for (const uint64_t word : x) {
                c ^= word;
                a -= boxes_[0][byte_of(c, 0)] ^ boxes_[1][byte_of(c, 2)] ^ boxes_[2][byte_of(c, 4)] ^
                     boxes_[3][byte_of(c, 6)];
                b += boxes_[3][byte_of(c, 1)] ^ boxes_[2][byte_of(c, 3)] ^ boxes_[1][byte_of(c, 5)] ^
                     boxes_[0][byte_of(c, 7)];
                b *= 5 + 2 * std::min(pass, 2);
                a = std::exchange(b, std::exchange(c, a));
            }
        }
        registers = {a ^ registers[0], b - registers[1], c + registers[2]};
    }

private:
    std::array<std::array<uint64_t, 256>, 4> boxes_{};
};

class Tiger final : public BlockHasher<Tiger, 64> {
public:
    Tiger(int bits, int passes) : bits_(bits), passes_(passes) {}

    void compress(const char* block) { boxes_.compress(registers_, block, passes_); }
    bool exchange(SavedState& saved) override {
        saved.fields(registers_);
        exchange_by_blocks(saved);
        return true;
    }
    Str finish() override {
        pad();
        return String::make({reinterpret_cast<const char*>(registers_.data()), static_cast<size_t>(bits_ / 8)});
    }

private:
    const SBoxes& boxes_ = state<SBoxes>();
    Registers registers_ = kInitial;
    int bits_;
    int passes_;
};

}  // namespace

std::unique_ptr<Hasher> start_tiger(int bits, int passes) { return std::make_unique<Tiger>(bits, passes); }

}  // namespace tusk::ext
