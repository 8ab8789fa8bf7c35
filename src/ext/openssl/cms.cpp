#include "ext/openssl/messages.h"

// After pem.h, so that it declares its PEM functions.
#include <openssl/cms.h>

#include "ext/openssl/cms.stub.h"

namespace tusk::ext {

using namespace ssl;

namespace {

using Message = Owned<CMS_ContentInfo, CMS_ContentInfo_free>;

/// The values of PHP's OPENSSL_ENCODING_* constants.
enum Encoding : uint8_t { kDer, kSmime, kPem };

void free_lists(STACK_OF(X509_CRL) * lists) { sk_X509_CRL_pop_free(lists, X509_CRL_free); }
bool is_encoding(int64_t encoding) { return encoding >= kDer && encoding <= kPem; }

/// S/MIME may bring the content beside the message.
Message read_message(BIO* input, int64_t encoding, Bio* content = nullptr) {
    if (encoding == kDer) return Message(d2i_CMS_bio(input, nullptr));
    if (encoding == kPem) return Message(PEM_read_bio_CMS(input, nullptr, give_passphrase, nullptr));
    BIO* found = nullptr;
    Message message(SMIME_read_CMS(input, content ? &found : nullptr));
    if (content) content->reset(found);
    return message;
}

bool write_message(const MessageFiles& files, CMS_ContentInfo* message, const Array* headers, int flags,
                   int64_t encoding) {
    BIO* input = files.input.get();
    BIO* output = files.output.get();
    if ((flags & CMS_PARTIAL) && !(flags & CMS_STREAM) &&
        !CMS_final(message, input, nullptr, static_cast<unsigned>(flags)))
        return false;
    BIO_reset(input);
    if (!is_encoding(encoding)) return refuse("Unknown OPENSSL encoding");
    if (encoding == kSmime) write_headers(output, headers);
    const auto write = encoding == kSmime ? SMIME_write_CMS
                       : encoding == kDer ? i2d_CMS_bio_stream
                                          : PEM_write_bio_CMS_stream;
    return write(output, message, input, flags);
}

}  // namespace

static bool php_openssl_cms_verify(String& path, int64_t flags, String* signers_path, const Array& trusted,
                                   String* others_path, String* content_path, String* structure_path,
                                   String* signature_path, int64_t encoding) {
    const Bio input = open_file(path, "rb", 1);
    if (!input) return false;
    const bool is_detached = signature_path && (flags & CMS_DETACHED);
    if (is_detached && encoding == kSmime) return refuse("Detached signatures not possible with S/MIME encoding");
    const Bio signature = is_detached ? open_file(*signature_path, "rb", 8) : nullptr;
    const Certificates others = others_path ? certificates_in_file(*others_path, 5) : nullptr;
    if ((is_detached && !signature) || (others_path && !others)) return false;
    const Store store = trust_store(trusted, 4);
    if (!is_encoding(encoding)) return refuse("Unknown encoding");
    Bio beside;
    const Message message = read_message(is_detached ? signature.get() : input.get(), encoding, &beside);
    if (!message) return false;
    const Bio content = content_path ? open_file(*content_path, "wb", 6) : nullptr;
    const Bio structure = structure_path ? open_file(*structure_path, "wb", 7) : nullptr;
    if ((content_path && !content) || (structure_path && !structure)) return false;
    if (!CMS_verify(message.get(), others.get(), store.get(), is_detached ? input.get() : beside.get(), content.get(),
                    static_cast<unsigned>(flags)))
        return false;
    if (signers_path && !write_signers(*signers_path, BorrowedCertificates(CMS_get0_signers(message.get())).get()))
        return false;
    return !structure || PEM_write_bio_CMS(structure.get(), message.get()) || refuse("Failed to write CMS to file");
}

static bool php_openssl_cms_encrypt(String& input, String& output, const Value& certificates, const Array* headers,
                                    int64_t flags, int64_t encoding, const Value& algorithm) {
    const auto files = open_message_files(input, output, false);
    const Certificates recipients = files ? certificates_from(certificates, 3) : nullptr;
    if (!recipients) return false;
    const EVP_CIPHER* cipher =
        algorithm.is_int() ? cipher_numbered(algorithm.as_int()) : EVP_get_cipherbyname(algorithm.as_string().c_str());
    if (!cipher) return refuse("Failed to get cipher");
    const Message message(CMS_encrypt(recipients.get(), files->input.get(), cipher, static_cast<unsigned>(flags)));
    return message && write_message(*files, message.get(), headers, static_cast<int>(flags), encoding);
}

static bool php_openssl_cms_sign(String& input, String& output, const Value& certificate, const Value& key,
                                 const Array* headers, int64_t flags, int64_t encoding, String* others_path) {
    const Certificates others = others_path ? certificates_in_file(*others_path, 8) : nullptr;
    const auto signer = !others_path || others ? signer_from(certificate, key) : std::nullopt;
    if (signer && encoding == kSmime && (flags & CMS_DETACHED))
        return refuse("Detached signatures not possible with S/MIME encoding");
    const auto files = signer ? open_message_files(input, output, true) : std::nullopt;
    if (!files) return false;
    const Message message(CMS_sign(signer->certificate.get(), signer->key.get(), others.get(), files->input.get(),
                                   static_cast<unsigned>(flags)));
    if (!message) return refuse("Error creating CMS structure!");
    return write_message(*files, message.get(), headers, static_cast<int>(flags), encoding);
}

static bool php_openssl_cms_decrypt(String& input, String& output, const Value& certificate, const Value& key,
                                    int64_t encoding) {
    const auto recipient = recipient_from(certificate, key);
    const auto files = recipient ? open_message_files(input, output, false) : std::nullopt;
    if (!files) return false;
    if (!is_encoding(encoding)) throw_argument_value_error(5, "must be an OPENSSL_ENCODING_* constant");
    const Message message = read_message(files->input.get(), encoding);
    return message && CMS_decrypt(message.get(), recipient->key.get(), recipient->certificate.get(), nullptr,
                                  files->output.get(), 0);
}

static bool php_openssl_cms_read(String& data, Reference& output) {
    assign(output, Array::empty());
    const Message message = read_message(read_memory(data).get(), kPem);
    if (!message) return false;
    const int type = OBJ_obj2nid(CMS_get0_type(message.get()));
    if (type != NID_pkcs7_signed && type != NID_id_smime_ct_authData && type != NID_id_smime_ct_authEnvelopedData &&
        type != NID_pkcs7_enveloped) {
        return refuse("Wrong CMS Type {}", type);
    }
    const Owned<STACK_OF(X509_CRL), free_lists> lists(CMS_get1_crls(message.get()));
    assign(output, list_contents(Certificates(CMS_get1_certs(message.get())).get(), lists.get()));
    return true;
}

}  // namespace tusk::ext
