// MD5 is OpenSSL's, which is a tenth faster than Nettle's. It is linked statically, so it does not load the library.
#pragma once

#define OPENSSL_SUPPRESS_DEPRECATED
#include <openssl/md5.h>

#include "ext/hash/hasher.h"
#include "ext/hash/saved_state.h"

namespace tusk::ext {

class Md5Hasher final : public CopyableHasher<Md5Hasher> {
public:
    Md5Hasher() { MD5_Init(&context_); }
    explicit Md5Hasher(const Array&) : Md5Hasher() {}

    void update(std::string_view bytes) override { MD5_Update(&context_, bytes.data(), bytes.size()); }
    /// MD5_Final would call into the rest of the library.
    Str finish() override {
        static constexpr char kPadding[MD5_CBLOCK] = {'\x80'};
        const MD5_LONG bits[] = {context_.Nl, context_.Nh};
        update({kPadding, (2 * sizeof kPadding - sizeof bits - 1 - context_.num) % sizeof kPadding + 1});
        MD5_Update(&context_, bits, sizeof bits);
        const MD5_LONG words[] = {context_.A, context_.B, context_.C, context_.D};
        return String::make({reinterpret_cast<const char*>(words), sizeof words});
    }

    bool exchange(SavedState& saved) override {
        // PHP counts bytes, in two parts that split where a count of bits does.
        uint32_t low = context_.Nl / 8;
        saved.field(low);
        saved.field(context_.Nh);
        context_.Nl = low * 8;
        context_.num = low % MD5_CBLOCK;
        for (MD5_LONG* word : {&context_.A, &context_.B, &context_.C, &context_.D}) saved.field(*word);
        saved.buffer(reinterpret_cast<uint8_t*>(context_.data), MD5_CBLOCK, context_.num);
        saved.fields(std::array<uint32_t, 16>{});
        return true;
    }

private:
    static_assert(std::endian::native == std::endian::little);

    MD5_CTX context_{};
};

}  // namespace tusk::ext
