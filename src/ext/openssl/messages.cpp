#include "ext/openssl/messages.h"

#include "ext/standard/streams/paths.h"

namespace tusk::ext::ssl {

std::optional<Identity> signer_from(const Value& certificate, const Value& key) {
    Identity signer{nullptr, private_key_from(key, 4)};
    if (!signer.key) function_warning("Error getting private key");
    if (signer.key) signer.certificate = require_certificate(certificate, 3);
    return signer.certificate ? std::optional(std::move(signer)) : std::nullopt;
}

std::optional<Identity> recipient_from(const Value& certificate, const Value& key) {
    Identity recipient{require_certificate(certificate, 3), nullptr};
    if (!recipient.certificate) return std::nullopt;
    recipient.key = private_key_from(key.is_null() ? certificate : key, 4);
    if (!recipient.key) function_warning("Unable to get private key");
    return recipient.key ? std::optional(std::move(recipient)) : std::nullopt;
}

std::optional<MessageFiles> open_message_files(const String& input, const String& output, bool warns) {
    MessageFiles files{open_file(input, "rb", 1), nullptr};
    if (files.input) files.output = open_file(output, "wb", 2);
    forget_file_status();
    if (files.output) return files;
    if (warns)
        function_warning("Error opening {} file {}!", files.input ? "output" : "input", files.input ? output : input);
    return std::nullopt;
}

void write_headers(BIO* output, const Array* headers) {
    for (auto [name, value] : headers ? *headers : Array::empty()) {
        const Str text = to_string(value);
        if (name.is_string()) BIO_printf(output, "%s: ", name.as_string().c_str());
        BIO_printf(output, "%s\n", text->c_str());
    }
}

bool write_signers(const String& path, const STACK_OF(X509) * signers) {
    const Bio file = open_file(path, "wb", 3);
    if (!file) return refuse("Signature OK, but cannot open file {} for writing", path);
    for (int at = 0; at < sk_X509_num(signers); ++at) {
        if (!PEM_write_bio_X509(file.get(), sk_X509_value(signers, at))) return refuse("Failed to write signer {}", at);
    }
    return true;
}

Arr list_contents(const STACK_OF(X509) * certificates, const STACK_OF(X509_CRL) * lists) {
    Arr contents = to_pem(certificates);
    for (int at = 0; at < sk_X509_CRL_num(lists); ++at) {
        contents->append(string_or_false(
            capture([&](BIO* out) { return PEM_write_bio_X509_CRL(out, sk_X509_CRL_value(lists, at)); })));
    }
    return contents;
}

}  // namespace tusk::ext::ssl
