#include "ext/hash/legacy.h"

#include <mhash.h>

namespace tusk::ext {
namespace {

// The contexts of mhash, which its headers do not declare. Each counts the bits of whole blocks.

struct RipemdContext {
    void exchange(SavedState& saved) {
        const uint64_t size = exchange_block_state(saved, std::span(digest, digest_bits / 32), bits / 8 + used, block);
        used = size % sizeof block;
        bits = (size - used) * 8;
    }

    uint32_t digest[10];
    uint64_t bits;
    uint8_t block[64];
    uint32_t used;
    uint32_t digest_bits;
};

struct WhirlpoolContext {
    void exchange(SavedState& saved) {
        std::array<uint64_t, 4> big_endian{0, 0, 0, __builtin_bswap64(bits[3] + used * uint64_t{8})};
        saved.fields(hash);
        saved.bytes(big_endian.data(), sizeof big_endian);
        const uint64_t size = __builtin_bswap64(big_endian[3]) / 8;
        used = size % sizeof block;
        bits[3] = (size - used) * 8;
        saved.unused(used);
        saved.unused(used * uint64_t{8});
        saved.buffer(block, sizeof block, used);
    }

    uint8_t block[64];
    uint64_t bits[4];
    uint32_t used;
    uint64_t hash[8];
};

struct SnefruContext {
    static constexpr size_t kBlockSize = 32;

    void exchange(SavedState& saved) {
        uint64_t high_first = std::rotl(bits + used * uint64_t{8}, 32);
        saved.fields(std::span(hash, 8));
        saved.fields(std::array<uint32_t, 8>{});
        saved.field(high_first);
        const uint64_t size = std::rotl(high_first, 32) / 8;
        used = size % kBlockSize;
        bits = (size - used) * 8;
        saved.unused(used);
        saved.buffer(block, kBlockSize, used);
    }

    uint8_t block[48];
    uint64_t bits;
    uint32_t used;
    uint32_t hash[16];
};

template <class Context>
class MhashHasher final : public Hasher {
public:
    explicit MhashHasher(hashid algorithm) : MhashHasher(mhash_init(algorithm)) {}
    explicit MhashHasher(MHASH context) : context_(context) {
        if (!context) throw std::bad_alloc();
    }
    MhashHasher(const MhashHasher&) = delete;
    MhashHasher& operator=(const MhashHasher&) = delete;
    ~MhashHasher() override {
        if (context_) mhash_deinit(context_, nullptr);
    }

    void update(std::string_view bytes) override {
        constexpr size_t kMostAtOnce = 1 << 20;
        for (size_t done = 0; done < bytes.size(); done += kMostAtOnce) {
            mhash(context_, bytes.data() + done, std::min(bytes.size() - done, kMostAtOnce));
        }
    }
    Str finish() override {
        Str digest = String::allocate(mhash_get_block_size(mhash_get_mhash_algo(context_)));
        mhash_deinit(std::exchange(context_, nullptr), digest->data());
        return digest;
    }
    std::unique_ptr<Hasher> clone() const override { return std::make_unique<MhashHasher>(mhash_cp(context_)); }
    bool exchange(SavedState& saved) override {
        if (context_->state_size != sizeof(Context)) return false;
        reinterpret_cast<Context*>(context_->state)->exchange(saved);
        return true;
    }

private:
    MHASH context_;
};

}  // namespace

std::unique_ptr<Hasher> start_ripemd128(const Array&) {
    return std::make_unique<MhashHasher<RipemdContext>>(MHASH_RIPEMD128);
}
std::unique_ptr<Hasher> start_ripemd256(const Array&) {
    return std::make_unique<MhashHasher<RipemdContext>>(MHASH_RIPEMD256);
}
std::unique_ptr<Hasher> start_ripemd320(const Array&) {
    return std::make_unique<MhashHasher<RipemdContext>>(MHASH_RIPEMD320);
}
std::unique_ptr<Hasher> start_whirlpool(const Array&) {
    return std::make_unique<MhashHasher<WhirlpoolContext>>(MHASH_WHIRLPOOL);
}
std::unique_ptr<Hasher> start_snefru(const Array&) {
    return std::make_unique<MhashHasher<SnefruContext>>(MHASH_SNEFRU256);
}

}  // namespace tusk::ext
