// Keys to and from the numbers that they consist of.
#pragma once

#include "ext/openssl/common.h"

namespace tusk::ext::ssl {

/// The key that an entry such as "rsa" of `$options` describes, or false. Nothing if there is no such entry.
std::optional<Value> key_from_components(const Array& options);
/// Adds the entry for the key's type, and "type", as `openssl_pkey_get_details` gives them.
void describe_components(const EVP_PKEY* key, Array& details);

}  // namespace tusk::ext::ssl
