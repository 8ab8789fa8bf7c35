// MD5 comes from libmd, whose code is faster than Nettle's.
#pragma once

#include <md5.h>

#include "ext/hash/hasher.h"
#include "ext/hash/saved_state.h"
#include "ext/standard/bytes.h"

namespace tusk::ext {

class Md5Hasher final : public CopyableHasher<Md5Hasher> {
public:
    Md5Hasher() { MD5Init(&context_); }
    explicit Md5Hasher(const Array&) : Md5Hasher() {}

    void update(std::string_view bytes) override { MD5Update(&context_, unsigned_bytes(bytes), bytes.size()); }
    Str finish() override {
        Str digest = String::allocate(MD5_DIGEST_LENGTH);
        MD5Final(writable_bytes(*digest), &context_);
        return digest;
    }

    bool exchange(SavedState& saved) override {
        // PHP counts bytes, in two parts that split where a count of bits does.
        auto low = static_cast<uint32_t>(context_.count) / 8;
        auto high = static_cast<uint32_t>(context_.count >> 32);
        saved.field(low);
        saved.field(high);
        context_.count = (uint64_t{high} << 32) + uint64_t{low} * 8;
        saved.fields(context_.state);
        saved.buffer(context_.buffer, MD5_BLOCK_LENGTH, low % MD5_BLOCK_LENGTH);
        saved.fields(std::array<uint32_t, 16>{});
        return true;
    }

private:
    MD5_CTX context_{};
};

}  // namespace tusk::ext
