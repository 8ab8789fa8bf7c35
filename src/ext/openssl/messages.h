// What PKCS #7 and CMS messages share.
#pragma once

#include "ext/openssl/common.h"

namespace tusk::ext::ssl {

inline void free_list_only(STACK_OF(X509) * list) { sk_X509_free(list); }
using BorrowedCertificates = Owned<STACK_OF(X509), free_list_only>;

/// The certificate and key that sign or open a message.
struct Identity {
    Certificate certificate;
    KeyPair key;
};

/// The input and output files, which are the first two arguments.
struct MessageFiles {
    Bio input;
    Bio output;
};

// Nothing on failure, mostly after a warning.
std::optional<Identity> signer_from(const Value& certificate, const Value& key);
/// A null key means that `certificate` has it too.
std::optional<Identity> recipient_from(const Value& certificate, const Value& key);
std::optional<MessageFiles> open_message_files(const String& input, const String& output, bool warns);

/// Mail headers, with or without string keys; null for none.
void write_headers(BIO* output, const Array* headers);
/// False after a warning.
bool write_signers(const String& path, const STACK_OF(X509) * signers);
/// The certificates and revocation lists of a message, as PEM. Either may be null.
Arr list_contents(const STACK_OF(X509) * certificates, const STACK_OF(X509_CRL) * lists);

}  // namespace tusk::ext::ssl
