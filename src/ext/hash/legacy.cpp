#include "ext/hash/legacy.h"

#include <mhash.h>

namespace tusk::ext {
namespace {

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

private:
    MHASH context_;
};

}  // namespace

std::unique_ptr<Hasher> start_ripemd128(const Array&) { return std::make_unique<MhashHasher>(MHASH_RIPEMD128); }
std::unique_ptr<Hasher> start_ripemd256(const Array&) { return std::make_unique<MhashHasher>(MHASH_RIPEMD256); }
std::unique_ptr<Hasher> start_ripemd320(const Array&) { return std::make_unique<MhashHasher>(MHASH_RIPEMD320); }
std::unique_ptr<Hasher> start_whirlpool(const Array&) { return std::make_unique<MhashHasher>(MHASH_WHIRLPOOL); }
std::unique_ptr<Hasher> start_snefru(const Array&) { return std::make_unique<MhashHasher>(MHASH_SNEFRU256); }

}  // namespace tusk::ext
