#include "ext/hash/hasher.h"

#include <libdeflate.h>
#define XXH_STATIC_LINKING_ONLY
#include <xxhash.h>

#include "ext/hash/legacy.h"
#include "ext/hash/md5.h"
#include "ext/hash/murmur.h"
#include "ext/hash/nettle_hasher.h"
#include "ext/standard/bytes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {

uint64_t seed_option(const Array& options, std::string_view otherwise) {
    const Value* seed = options.find_name("seed");
    if (seed && seed->deref().is_int()) return seed->deref().as_int();
    if (seed) function_deprecated("Passing a seed of a type other than int is deprecated because it is {}", otherwise);
    return 0;
}

namespace {

class Hmac final : public Hasher {
public:
    Hmac(std::unique_ptr<Hasher> inner, std::unique_ptr<Hasher> outer)
        : inner_(std::move(inner)), outer_(std::move(outer)) {}

    void update(std::string_view bytes) override { inner_->update(bytes); }
    Str finish() override {
        outer_->update(*inner_->finish());
        return outer_->finish();
    }
    std::unique_ptr<Hasher> clone() const override { return std::make_unique<Hmac>(inner_->clone(), outer_->clone()); }

private:
    std::unique_ptr<Hasher> inner_;
    std::unique_ptr<Hasher> outer_;
};

constexpr auto kUnchanged = [](auto word) { return word; };

/// A hash whose whole state is one word. `kUpdate` takes in a run of bytes, and `kFinish` gives the digest's number.
/// `kSave` turns the word into PHP's, and back.
template <auto kInitial, auto kUpdate, auto kFinish = kUnchanged, auto kSave = kUnchanged>
class WordHasher final : public CopyableHasher<WordHasher<kInitial, kUpdate, kFinish, kSave>> {
public:
    explicit WordHasher(const Array&) {}

    void update(std::string_view bytes) override { word_ = kUpdate(word_, bytes); }
    Str finish() override { return big_endian_bytes(kFinish(word_)); }
    bool exchange(SavedState& saved) override {
        auto word = kSave(word_);
        saved.field(word);
        word_ = kSave(word);
        return true;
    }

private:
    decltype(kInitial) word_ = kInitial;
};

template <auto kChecksum>
uint32_t update_checksum(uint32_t sum, std::string_view bytes) {
    return bytes.empty() ? sum : kChecksum(sum, bytes.data(), bytes.size());
}

/// A CRC that takes each byte's bits from the lowest, or else from the highest.
template <uint32_t kPolynomial, bool kLowestFirst>
uint32_t update_crc(uint32_t crc, std::string_view bytes) {
    static constexpr auto kTable = [] {
        std::array<uint32_t, 256> table{};
        for (uint32_t byte = 0; byte < table.size(); ++byte) {
            uint32_t rest = byte;
            for (int bit = 0; bit < 8; ++bit) rest = (rest >> 1) ^ (rest & 1 ? kPolynomial : 0);
            table[kLowestFirst ? byte : __builtin_bitreverse8(byte)] =
                kLowestFirst ? rest : __builtin_bswap32(__builtin_bitreverse32(rest));
        }
        return table;
    }();
    for (const uint8_t byte : bytes) crc = (crc >> 8) ^ kTable[(crc ^ byte) & 0xff];
    return crc;
}

uint32_t complement(uint32_t crc) { return ~crc; }
uint32_t swap_bytes(uint32_t crc) { return __builtin_bswap32(crc); }

template <class Word, Word kPrime, bool kMixesFirst>
Word update_fnv(Word hash, std::string_view bytes) {
    for (const uint8_t byte : bytes) hash = kMixesFirst ? (hash ^ byte) * kPrime : (hash * kPrime) ^ byte;
    return hash;
}

template <bool kMixesFirst>
using Fnv32 = WordHasher<uint32_t{0x811c9dc5}, update_fnv<uint32_t, 0x01000193, kMixesFirst>>;
template <bool kMixesFirst>
using Fnv64 = WordHasher<uint64_t{0xcbf29ce484222325}, update_fnv<uint64_t, 0x100000001b3, kMixesFirst>>;

uint32_t update_joaat(uint32_t hash, std::string_view bytes) {
    for (const uint8_t byte : bytes) {
        hash = (hash + byte) * 1025;
        hash ^= hash >> 6;
    }
    return hash;
}

uint32_t finish_joaat(uint32_t hash) { return ((hash * 9) ^ ((hash * 9) >> 11)) * 32769; }

template <class State, auto kReset, auto kUpdate, auto kDigest>
class XxHasher final : public CopyableHasher<XxHasher<State, kReset, kUpdate, kDigest>> {
public:
    explicit XxHasher(const Array& options) { kReset(&state_, seed_option(options)); }

    void update(std::string_view bytes) override { kUpdate(&state_, bytes.data(), bytes.size()); }
    Str finish() override { return big_endian_bytes(kDigest(&state_)); }
    bool exchange(SavedState& saved) override {
        // The layout is the library's own.
        auto words = std::bit_cast<std::array<uint32_t, sizeof(State) / sizeof(uint32_t)>>(state_);
        saved.fields(words);
        state_ = std::bit_cast<State>(words);
        saved.require(state_.memsize < sizeof state_.v);
        return true;
    }

private:
    State state_{};
};

template <bool kIsWide>
class Xxh3Hasher final : public CopyableHasher<Xxh3Hasher<kIsWide>> {
public:
    explicit Xxh3Hasher(const Array& options) {
        constexpr std::string_view kName = kIsWide ? "xxh128" : "xxh3";
        constexpr size_t kLongestSecret = 256;
        const Value* secret = options.find_name("secret");
        if (!secret) {
            XXH3_64bits_reset_withSeed(&state_, seed_option(options, "ignored"));
            return;
        }
        if (options.find_name("seed"))
            throw_error("{}: Only one of seed or secret is to be passed for initialization", kName);
        if (!secret->deref().is_string()) {
            function_deprecated(
                "Passing a secret of a type other than string is deprecated because it implicitly converts to a "
                "string, potentially hiding bugs");
        }
        secret_ = to_string(*secret);
        if (secret_->size() < XXH3_SECRET_SIZE_MIN) {
            throw_error("{}: Secret length must be >= {} bytes, {} bytes passed", kName, XXH3_SECRET_SIZE_MIN,
                        secret_->size());
        }
        if (secret_->size() > kLongestSecret)
            function_warning("{}: Secret content exceeding {} bytes discarded", kName, kLongestSecret);
        XXH3_64bits_reset_withSecret(&state_, secret_->data(), std::min(secret_->size(), kLongestSecret));
    }

    // Both widths keep the same state.
    void update(std::string_view bytes) override { XXH3_64bits_update(&state_, bytes.data(), bytes.size()); }
    Str finish() override {
        if (!kIsWide) return big_endian_bytes(XXH3_64bits_digest(&state_));
        const XXH128_hash_t digest = XXH3_128bits_digest(&state_);
        return big_endian_bytes(digest.high64, digest.low64);
    }

private:
    XXH3_state_t state_{};
    /// `state_` points into it.
    Str secret_;
};

Str digest_xxh3(std::string_view bytes) { return big_endian_bytes(XXH3_64bits(bytes.data(), bytes.size())); }

Str digest_xxh128(std::string_view bytes) {
    const XXH128_hash_t digest = XXH3_128bits(bytes.data(), bytes.size());
    return big_endian_bytes(digest.high64, digest.low64);
}

template <class T>
std::unique_ptr<Hasher> start(const Array& options) {
    return std::make_unique<T>(options);
}

template <auto kStart, int kBits, int kPasses>
std::unique_ptr<Hasher> start_variant(const Array&) {
    return kStart(kBits, kPasses);
}

constexpr HashAlgorithm kAlgorithms[] = {
    {"md2", start<NettleHasher<nettle_md2, md2_ctx>>, 16},
    {"md4", start<NettleHasher<nettle_md4, md4_ctx>>, 64},
    {"md5", start<Md5Hasher>, 64},
    {"sha1", start<NettleHasher<nettle_sha1, sha1_ctx>>, 64},
    {"sha224", start<NettleHasher<nettle_sha224, sha256_ctx>>, 64},
    {"sha256", start<NettleHasher<nettle_sha256, sha256_ctx>>, 64},
    {"sha384", start<NettleHasher<nettle_sha384, sha512_ctx>>, 128},
    {"sha512/224", start<NettleHasher<nettle_sha512_224, sha512_ctx>>, 128},
    {"sha512/256", start<NettleHasher<nettle_sha512_256, sha512_ctx>>, 128},
    {"sha512", start<NettleHasher<nettle_sha512, sha512_ctx>>, 128},
    {"sha3-224", start<NettleHasher<nettle_sha3_224, sha3_224_ctx>>, 144},
    {"sha3-256", start<NettleHasher<nettle_sha3_256, sha3_256_ctx>>, 136},
    {"sha3-384", start<NettleHasher<nettle_sha3_384, sha3_384_ctx>>, 104},
    {"sha3-512", start<NettleHasher<nettle_sha3_512, sha3_512_ctx>>, 72},
    {"ripemd128", start_ripemd128, 64},
    {"ripemd160", start<NettleHasher<nettle_ripemd160, ripemd160_ctx>>, 64},
    {"ripemd256", start_ripemd256, 64},
    {"ripemd320", start_ripemd320, 64},
    {"whirlpool", start_whirlpool, 64},
    {"tiger128,3", start_variant<start_tiger, 128, 3>, 64},
    {"tiger160,3", start_variant<start_tiger, 160, 3>, 64},
    {"tiger192,3", start_variant<start_tiger, 192, 3>, 64},
    {"tiger128,4", start_variant<start_tiger, 128, 4>, 64},
    {"tiger160,4", start_variant<start_tiger, 160, 4>, 64},
    {"tiger192,4", start_variant<start_tiger, 192, 4>, 64},
    {"snefru", start_snefru, 32},
    {"snefru256", start_snefru, 32},
    {"gost", start<NettleHasher<nettle_gosthash94, gosthash94_ctx>>, 32},
    {"gost-crypto", start<NettleHasher<nettle_gosthash94cp, gosthash94_ctx>>, 32},
    {"adler32", start<WordHasher<1U, update_checksum<libdeflate_adler32>>>},
    {"crc32", start<WordHasher<~0U, update_crc<0xedb88320, false>, complement, swap_bytes>>},
    {"crc32b", start<WordHasher<0U, update_checksum<libdeflate_crc32>, kUnchanged, complement>>},
    {"crc32c", start<WordHasher<~0U, update_crc<0x82f63b78, true>, complement>>},
    {"fnv132", start<Fnv32<false>>},
    {"fnv1a32", start<Fnv32<true>>},
    {"fnv164", start<Fnv64<false>>},
    {"fnv1a64", start<Fnv64<true>>},
    {"joaat", start<WordHasher<0U, update_joaat, finish_joaat>>},
    {"murmur3a", start_murmur3a},
    {"murmur3c", start_murmur3c},
    {"murmur3f", start_murmur3f},
    {"xxh32", start<XxHasher<XXH32_state_t, XXH32_reset, XXH32_update, XXH32_digest>>},
    {"xxh64", start<XxHasher<XXH64_state_t, XXH64_reset, XXH64_update, XXH64_digest>>},
    {"xxh3", start<Xxh3Hasher<false>>, 0, digest_xxh3},
    {"xxh128", start<Xxh3Hasher<true>>, 0, digest_xxh128},
    {"haval128,3", start_variant<start_haval, 128, 3>, 128},
    {"haval160,3", start_variant<start_haval, 160, 3>, 128},
    {"haval192,3", start_variant<start_haval, 192, 3>, 128},
    {"haval224,3", start_variant<start_haval, 224, 3>, 128},
    {"haval256,3", start_variant<start_haval, 256, 3>, 128},
    {"haval128,4", start_variant<start_haval, 128, 4>, 128},
    {"haval160,4", start_variant<start_haval, 160, 4>, 128},
    {"haval192,4", start_variant<start_haval, 192, 4>, 128},
    {"haval224,4", start_variant<start_haval, 224, 4>, 128},
    {"haval256,4", start_variant<start_haval, 256, 4>, 128},
    {"haval128,5", start_variant<start_haval, 128, 5>, 128},
    {"haval160,5", start_variant<start_haval, 160, 5>, 128},
    {"haval192,5", start_variant<start_haval, 192, 5>, 128},
    {"haval224,5", start_variant<start_haval, 224, 5>, 128},
    {"haval256,5", start_variant<start_haval, 256, 5>, 128},
};

}  // namespace

std::span<const HashAlgorithm> HashAlgorithm::all() { return kAlgorithms; }

const HashAlgorithm* HashAlgorithm::find(std::string_view name) {
    // By a digest of the name: where to start looking.
    static constexpr auto slot_of = [](std::string_view text) {
        return (text.size() * 32 + (text[0] | 32) * 5 + (text.back() | 32)) % 256;
    };
    static constexpr auto kStarts = [] {
        std::array<uint8_t, 256> starts{};
        for (size_t i = std::size(kAlgorithms); i-- > 0;)
            starts[slot_of(kAlgorithms[i].name)] = static_cast<uint8_t>(i);
        return starts;
    }();
    for (const HashAlgorithm& algorithm : all().subspan(name.empty() ? 0 : kStarts[slot_of(name)])) {
        if (ascii::equal_ignoring_case(algorithm.name, name)) return &algorithm;
    }
    return nullptr;
}

const HashAlgorithm& HashAlgorithm::require(const String& name) {
    const HashAlgorithm* algorithm = find(name);
    if (!algorithm) throw_argument_value_error(1, "must be a valid hashing algorithm");
    return *algorithm;
}

const HashAlgorithm& HashAlgorithm::require_cryptographic(const String& name) {
    const HashAlgorithm* algorithm = find(name);
    if (!algorithm || !algorithm->is_cryptographic())
        throw_argument_value_error(1, "must be a valid cryptographic hashing algorithm");
    return *algorithm;
}

std::unique_ptr<Hasher> HashAlgorithm::start_keyed(std::string_view key) const {
    const auto start_with = [&](std::string_view bytes) {
        std::unique_ptr<Hasher> hasher = start(Array::empty());
        hasher->update(bytes);
        return hasher;
    };
    const Str short_key = key.size() > block_size ? start_with(key)->finish() : String::make(key);
    const auto start_masked = [&](char mask) {
        std::string block(block_size, mask);
        for (size_t i = 0; i < short_key->size(); ++i) block[i] = static_cast<char>(mask ^ (*short_key)[i]);
        return start_with(block);
    };
    return std::make_unique<Hmac>(start_masked(0x36), start_masked(0x5c));
}

}  // namespace tusk::ext
