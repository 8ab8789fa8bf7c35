// The algorithms that Nettle has, and how PHP lays out their states.
#pragma once

#include <nettle/gosthash94.h>
#include <nettle/md2.h>
#include <nettle/md4.h>
#include <nettle/nettle-meta.h>
#include <nettle/ripemd160.h>
#include <nettle/sha1.h>
#include <nettle/sha2.h>
#include <nettle/sha3.h>

#include "ext/hash/hasher.h"
#include "ext/standard/bytes.h"

namespace tusk::ext {

template <const nettle_hash& kAlgorithm, class Context>
class NettleHasher final : public CopyableHasher<NettleHasher<kAlgorithm, Context>> {
public:
    explicit NettleHasher(const Array&) { kAlgorithm.init(&context_); }

    void update(std::string_view bytes) override { kAlgorithm.update(&context_, bytes.size(), unsigned_bytes(bytes)); }
    Str finish() override {
        Str digest = String::allocate(kAlgorithm.digest_size);
        kAlgorithm.digest(&context_, digest->size(), writable_bytes(*digest));
        return digest;
    }

    bool exchange(SavedState& saved) override {
        if constexpr (std::is_same_v<Context, md2_ctx>) {
            exchange_md2(saved);
        } else if constexpr (std::is_same_v<Context, sha512_ctx>) {
            exchange_sha512(saved);
        } else if constexpr (std::is_same_v<Context, gosthash94_ctx>) {
            exchange_gost(saved);
        } else if constexpr (requires { context_.state.a; }) {
            exchange_sha3(saved);
        } else {
            set_size(context_.count, exchange_block_state(saved, context_.state, size(context_.count), context_.block));
        }
        return true;
    }

private:
    static constexpr size_t kBlockSize = sizeof(Context::block);

    uint64_t size(uint64_t blocks) const { return blocks * kBlockSize + context_.index; }
    void set_size(uint64_t& blocks, uint64_t bytes) {
        blocks = bytes / kBlockSize;
        context_.index = bytes % kBlockSize;
    }
    void exchange_bits(SavedState& saved, uint64_t& blocks) {
        uint64_t bits = size(blocks) * 8;
        saved.field(bits);
        set_size(blocks, bits / 8);
    }
    void exchange_buffer(SavedState& saved) { saved.buffer(context_.block, kBlockSize, context_.index); }

    void exchange_md2(SavedState& saved) {
        saved.bytes(context_.X, sizeof context_.X);
        saved.bytes(context_.C, sizeof context_.C);
        exchange_buffer(saved);
        saved.field(context_.index);
        saved.require(context_.index < kBlockSize);
    }

    void exchange_sha512(SavedState& saved) {
        saved.fields(context_.state);
        exchange_bits(saved, context_.count_low);
        saved.fields(std::array<uint64_t, 1>{});
        exchange_buffer(saved);
    }

    void exchange_gost(SavedState& saved) {
        saved.fields(context_.hash);
        saved.fields(context_.sum);
        exchange_bits(saved, context_.count);
        saved.unused(context_.index);
        exchange_buffer(saved);
    }

    /// PHP's sponge has taken in the buffer already, and keeps six lanes complemented.
    void exchange_sha3(SavedState& saved) {
        const auto complement_lanes = [&] {
            for (const int lane : {1, 2, 8, 12, 17, 20}) context_.state.a[lane] = ~context_.state.a[lane];
        };
        auto* sponge = reinterpret_cast<uint8_t*>(context_.state.a);
        for (size_t i = 0; i < context_.index; ++i) sponge[i] ^= context_.block[i];
        std::memset(context_.block, 0, kBlockSize);
        complement_lanes();
        saved.bytes(sponge, sizeof context_.state.a);
        complement_lanes();
        saved.field(context_.index);
        saved.require(context_.index < kBlockSize);
        saved.version = 100;
    }

    Context context_;
};

}  // namespace tusk::ext
