// Signatures: a digest, or an OpenSSL signature whose public key lies beside the archive.
#include <openssl/err.h>
#include <openssl/evp.h>
#include <openssl/pem.h>

#include "ext/hash/hasher.h"
#include "ext/phar/formats.h"

namespace tusk::ext::phar {
namespace {

struct Scheme {
    Signing signing;
    std::string_view name;
    const char* digest;
};

constexpr Scheme kSchemes[] = {
    {Signing::Md5, "MD5", "md5"},
    {Signing::Sha1, "SHA-1", "sha1"},
    {Signing::Sha256, "SHA-256", "sha256"},
    {Signing::Sha512, "SHA-512", "sha512"},
    {Signing::OpenSsl, "OpenSSL", "sha1"},
    {Signing::OpenSslSha256, "OpenSSL_SHA256", "sha256"},
    {Signing::OpenSslSha512, "OpenSSL_SHA512", "sha512"},
};

Scheme scheme_for(Signing signing) {
    for (const Scheme& scheme : kSchemes) {
        if (scheme.signing == signing) return scheme;
    }
    return {};
}

std::string digest(Signing signing, std::string_view bytes) {
    const auto hasher = HashAlgorithm::find(scheme_for(signing).digest)->start(Array::empty());
    hasher->update(bytes);
    return std::string(hasher->finish()->view());
}

const unsigned char* unsigned_bytes(std::string_view text) {
    return reinterpret_cast<const unsigned char*>(text.data());
}

/// A key in PEM form, ready to sign or to verify.
class KeyedDigest {
public:
    KeyedDigest(Signing signing, std::string_view pem, bool signs) {
        BIO* source = BIO_new_mem_buf(pem.data(), static_cast<int>(pem.size()));
        char no_passphrase[] = "";
        EVP_PKEY* key =
            (signs ? PEM_read_bio_PrivateKey : PEM_read_bio_PUBKEY)(source, nullptr, nullptr, no_passphrase);
        is_ready = key && (signs ? EVP_DigestSignInit : EVP_DigestVerifyInit)(
                              context, nullptr, EVP_get_digestbyname(scheme_for(signing).digest), nullptr, key) == 1;
        if (is_ready) signature_size = static_cast<size_t>(EVP_PKEY_get_size(key));
        EVP_PKEY_free(key);
        BIO_free(source);
    }
    KeyedDigest(const KeyedDigest&) = delete;
    KeyedDigest& operator=(const KeyedDigest&) = delete;
    ~KeyedDigest() {
        EVP_MD_CTX_free(context);
        ERR_clear_error();
    }

    EVP_MD_CTX* context = EVP_MD_CTX_new();
    bool is_ready = false;
    size_t signature_size = 0;
};

}  // namespace

std::string_view signing_name(Signing signing) { return scheme_for(signing).name; }

void sign(Archive& archive, std::string_view bytes) {
    if (!uses_key(archive.signing)) {
        archive.signature = digest(archive.signing, bytes);
        return;
    }
    const KeyedDigest signer(archive.signing, archive.private_key, true);
    size_t size = signer.signature_size;
    archive.signature.resize(size);
    auto* out = reinterpret_cast<unsigned char*>(archive.signature.data());
    if (!signer.is_ready || EVP_DigestSign(signer.context, out, &size, unsigned_bytes(bytes), bytes.size()) != 1)
        fail("phar error: unable to write signature: unable to process private key");
    archive.signature.resize(size);
}

std::string signature_problem(const Archive& archive, std::string_view bytes) {
    if (signing_name(archive.signing).empty()) return "broken or unsupported signature";
    const std::string& signature = archive.signature;
    if (!uses_key(archive.signing)) return digest(archive.signing, bytes) == signature ? "" : "broken signature";
    const std::optional<std::string> key = read_whole_file(archive.path + ".pubkey");
    if (!key || key->empty()) return "openssl public key could not be read";
    const KeyedDigest checker(archive.signing, *key, false);
    if (!checker.is_ready) return "openssl signature could not be processed";
    const int result = EVP_DigestVerify(checker.context, unsigned_bytes(signature), signature.size(),
                                        unsigned_bytes(bytes), bytes.size());
    return result == 1 ? "" : "openssl signature could not be verified";
}

std::string signature_file(Archive& archive, std::string_view bytes) {
    sign(archive, bytes);
    std::string file;
    put32(file, static_cast<uint32_t>(archive.signing));
    put32(file, archive.signature.size());
    return file + archive.signature;
}

std::string check_signature_file(Archive& archive, std::string_view file, std::string_view bytes) {
    FieldReader fields(file);
    archive.signing = static_cast<Signing>(std::min(fields.u32(), 255U));
    fields.u32();
    archive.signature = fields.rest;
    return signature_problem(archive, bytes);
}

}  // namespace tusk::ext::phar
