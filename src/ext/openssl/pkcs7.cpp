#include <openssl/pkcs7.h>

#include "ext/openssl/messages.h"

#include "ext/openssl/pkcs7.stub.h"

namespace tusk::ext {

using namespace ssl;
using Message = Owned<PKCS7, PKCS7_free>;

static bool write_message(const MessageFiles& files, PKCS7* message, const Array* headers, BIO* content, int flags) {
    BIO_reset(files.input.get());
    write_headers(files.output.get(), headers);
    return SMIME_write_PKCS7(files.output.get(), message, content, flags) || refuse("Failed to write PKCS7 to file");
}

static Value php_openssl_pkcs7_verify(String& path, int64_t flags, String* signers_path, const Array& trusted,
                                      String* others_path, String* content_path, String* structure_path) {
    const Certificates others = others_path ? certificates_in_file(*others_path, 5) : nullptr;
    if (others_path && !others) return -1;
    const Store store = trust_store(trusted, 4);
    const Bio input = open_file(path, "rb", 1);
    BIO* found_content = nullptr;
    const Message message(input ? SMIME_read_PKCS7(input.get(), &found_content) : nullptr);
    const Bio detached(found_content);
    if (!message) return -1;
    const Bio content = content_path ? open_file(*content_path, "wb", 6) : nullptr;
    const Bio structure = structure_path ? open_file(*structure_path, "wb", 7) : nullptr;
    if ((content_path && !content) || (structure_path && !structure)) return -1;
    const int options = static_cast<int>(flags) & ~PKCS7_DETACHED;
    if (!PKCS7_verify(message.get(), others.get(), store.get(), detached.get(), content.get(), options)) return false;
    if (signers_path &&
        !write_signers(*signers_path,
                       BorrowedCertificates(PKCS7_get0_signers(message.get(), others.get(), options)).get()))
        return -1;
    if (structure && !PEM_write_bio_PKCS7(structure.get(), message.get()))
        return refuse("Failed to write PKCS7 to file");
    return true;
}

static bool php_openssl_pkcs7_encrypt(String& input, String& output, const Value& certificates, const Array* headers,
                                      int64_t flags, int64_t algorithm) {
    const auto files = open_message_files(input, output, false);
    const Certificates recipients = files ? certificates_from(certificates, 3) : nullptr;
    if (!recipients) return false;
    const EVP_CIPHER* cipher = cipher_numbered(algorithm);
    if (!cipher) return refuse("Failed to get cipher");
    const Message message(PKCS7_encrypt(recipients.get(), files->input.get(), cipher, static_cast<int>(flags)));
    return message && write_message(*files, message.get(), headers, nullptr, static_cast<int>(flags));
}

static bool php_openssl_pkcs7_sign(String& input, String& output, const Value& certificate, const Value& key,
                                   const Array* headers, int64_t flags, String* others_path) {
    const Certificates others = others_path ? certificates_in_file(*others_path, 7) : nullptr;
    const auto signer = !others_path || others ? signer_from(certificate, key) : std::nullopt;
    const auto files = signer ? open_message_files(input, output, true) : std::nullopt;
    if (!files) return false;
    const Message message(PKCS7_sign(signer->certificate.get(), signer->key.get(), others.get(), files->input.get(),
                                     static_cast<int>(flags)));
    if (!message) return refuse("Error creating PKCS7 structure!");
    return write_message(*files, message.get(), headers, files->input.get(), static_cast<int>(flags));
}

static bool php_openssl_pkcs7_decrypt(String& input, String& output, const Value& certificate, const Value& key) {
    const auto recipient = recipient_from(certificate, key);
    const auto files = recipient ? open_message_files(input, output, false) : std::nullopt;
    const Message message(files ? SMIME_read_PKCS7(files->input.get(), nullptr) : nullptr);
    return message && PKCS7_decrypt(message.get(), recipient->key.get(), recipient->certificate.get(),
                                    files->output.get(), PKCS7_DETACHED);
}

static bool php_openssl_pkcs7_read(String& data, Reference& output) {
    assign(output, Array::empty());
    const Message message(PEM_read_bio_PKCS7(read_memory(data).get(), nullptr, give_passphrase, nullptr));
    if (!message) return false;
    if (!message->d.ptr) return true;
    if (PKCS7_type_is_signed(message)) assign(output, list_contents(message->d.sign->cert, message->d.sign->crl));
    if (PKCS7_type_is_signedAndEnveloped(message)) {
        assign(output, list_contents(message->d.signed_and_enveloped->cert, message->d.signed_and_enveloped->crl));
    }
    return true;
}

}  // namespace tusk::ext
