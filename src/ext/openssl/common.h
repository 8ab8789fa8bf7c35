// What the families of the openssl extension share: owned pointers, errors, files, and keys and certificates as
// scripts pass them. Those may be objects, PEM text or "file://" paths.
#pragma once

#include <openssl/pem.h>
#include <openssl/x509v3.h>

#include <memory>
#include <optional>

#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/native_object.h"
#include "runtime/reference.h"

namespace tusk::ext {
namespace ssl {

template <auto kFree>
struct FreedBy {
    template <class T>
    void operator()(T* pointer) const {
        kFree(pointer);
    }
};

template <class T, auto kFree>
using Owned = std::unique_ptr<T, FreedBy<kFree>>;

inline void free_memory(void* block) { OPENSSL_free(block); }
inline void free_certificates(STACK_OF(X509) * list) { sk_X509_pop_free(list, X509_free); }

using Bio = Owned<BIO, BIO_free_all>;
using BigNumber = Owned<BIGNUM, BN_clear_free>;
using Certificate = Owned<X509, X509_free>;
using Certificates = Owned<STACK_OF(X509), free_certificates>;
using CipherContext = Owned<EVP_CIPHER_CTX, EVP_CIPHER_CTX_free>;
using KeyContext = Owned<EVP_PKEY_CTX, EVP_PKEY_CTX_free>;
using KeyPair = Owned<EVP_PKEY, EVP_PKEY_free>;
using Request = Owned<X509_REQ, X509_REQ_free>;
using Store = Owned<X509_STORE, X509_STORE_free>;
using OwnedText = Owned<char, free_memory>;

inline const unsigned char* bytes(const String& text) { return reinterpret_cast<const unsigned char*>(text.data()); }
inline unsigned char* writable_bytes(const Str& text) { return reinterpret_cast<unsigned char*>(text->data()); }
inline Str string_of(const void* data, size_t size) { return String::make({static_cast<const char*>(data), size}); }
Str string_of(const ASN1_STRING* text);
/// A size as OpenSSL takes it; throws ValueError if it does not fit.
int size_of(const String& text, uint32_t position = 1);
inline Value string_or_false(Str text) { return text ? Value(std::move(text)) : Value(false); }

/// For `return refuse(...)`: a warning, and false.
template <class... Args>
bool refuse(Format<Args...> format, const Args&... args) {
    function_warning(format, args...);
    return false;
}

/// Moves OpenSSL's errors to where `openssl_error_string` finds them, as a TLS call needs its queue empty.
void set_errors_aside();

/// Null unless it is set. `options` may be null.
const Value* option(const Array* options, std::string_view name);
/// Null unless it is set to a string.
const String* string_option(const Array* options, std::string_view name);

/// The absolute path, if `open_basedir` allows it. Position 0 means that it is not a whole argument.
std::optional<std::string> checked_path(const String& path, uint32_t position);
/// Null if it is refused or cannot be opened.
Bio open_file(const String& path, const char* mode, uint32_t position);
/// The same for writing, with a warning if it cannot be opened.
Bio create_file(const String& path, uint32_t position);
/// `text` must outlast it.
Bio read_memory(const String& text);
/// The text itself, or the file that it names with "file://".
Bio read_text_or_file(const String& text, uint32_t position);
Str contents_of(BIO* memory);

/// What `write` puts into a BIO; null if it returns zero.
template <class Write>
Str capture(Write write) {
    const Bio memory(BIO_new(BIO_s_mem()));
    return write(memory.get()) > 0 ? contents_of(memory.get()) : nullptr;
}

/// Stores the result of an export; false if that is null.
bool deliver(Reference& output, Str text);
bool deliver(const String& path, uint32_t position, const Str& text);

Str to_pem(const X509* certificate);
Arr to_pem(const STACK_OF(X509) * certificates);

// These give null for what they cannot read.
Certificate certificate_from(const Value& given, uint32_t position);
/// With a warning too.
Certificate require_certificate(const Value& given, uint32_t position);
/// One certificate, or an array of them.
Certificates certificates_from(const Value& given, uint32_t position);
/// Those of a PEM file; null after a warning.
Certificates certificates_in_file(const String& path, uint32_t position);
KeyPair public_key_from(const Value& given, uint32_t position);
KeyPair private_key_from(const Value& given, uint32_t position, const String* passphrase = nullptr);
/// The files and folders in `locations`, with the system's for a kind that it has none of.
Store trust_store(const Array& locations, uint32_t position);

/// A `pem_password_cb` whose data is a String or null. It never asks at the terminal.
int give_passphrase(char* buffer, int capacity, int is_writing, void* passphrase);

/// By name or by an OPENSSL_ALGO_* constant; null if there is none.
const EVP_MD* digest_from(const Value& algorithm);
/// Null after a warning.
const EVP_CIPHER* cipher_named(const String& name);
/// By an OPENSSL_CIPHER_* constant; null if there is none.
const EVP_CIPHER* cipher_numbered(int64_t number);
/// Null after a warning.
Str fingerprint(const X509* certificate, const String& algorithm, bool is_binary);
/// A distinguished name by its fields, where one that comes again makes a list.
Arr name_fields(const X509_NAME* name, bool uses_short_names);

Value make_certificate_object(Certificate certificate);
Value make_key_object(KeyPair key, bool is_private);

}  // namespace ssl

/// An object that is equal only to itself.
struct OpaqueObject : NativeObject {
    std::optional<int> compare(const Value& other) override {
        return other.is_object() ? std::optional(1) : std::nullopt;
    }
};

struct CertificateObject : OpaqueObject {
    std::string construction_error() const override {
        return "Cannot directly construct OpenSSLCertificate, use openssl_x509_read() instead";
    }
    ssl::Certificate certificate;
};

struct KeyObject : OpaqueObject {
    std::string construction_error() const override {
        return "Cannot directly construct OpenSSLAsymmetricKey, use openssl_pkey_new() instead";
    }
    ssl::KeyPair key;
    bool is_private = false;
};

}  // namespace tusk::ext
