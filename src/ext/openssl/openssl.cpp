// Constants, errors and random bytes.
#include <openssl/err.h>
#include <openssl/rand.h>

#include <deque>

#include "ext/openssl/common.h"
#include "ext/openssl/tls_context.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

#include "ext/openssl/openssl.stub.h"

namespace tusk::ext {
namespace {

struct RecentErrors : ExtensionState {
    static constexpr size_t kMost = 15;

    RecentErrors() = default;
    ~RecentErrors() override { ERR_clear_error(); }

    std::deque<unsigned long> codes;
};

}  // namespace

void ssl::set_errors_aside() {
    while (const unsigned long code = ERR_get_error()) {
        auto& codes = state<RecentErrors>().codes;
        if (codes.size() == RecentErrors::kMost) codes.pop_front();
        codes.push_back(code);
    }
}

static Value constant_OPENSSL_VERSION_TEXT() { return Value::string(OPENSSL_VERSION_TEXT); }
static Value constant_OPENSSL_VERSION_NUMBER() { return OPENSSL_VERSION_NUMBER; }
static Value constant_OPENSSL_DEFAULT_STREAM_CIPHERS() { return Value::string(ssl::kDefaultStreamCiphers); }

static Value php_openssl_error_string() {
    ssl::set_errors_aside();
    auto& codes = state<RecentErrors>().codes;
    if (codes.empty()) return false;
    char text[256];
    ERR_error_string_n(codes.front(), text, sizeof text);
    codes.pop_front();
    return Value::string(text);
}

static Str php_openssl_random_pseudo_bytes(int64_t length, Reference* is_strong) {
    if (length <= 0) throw_argument_value_error(1, "must be greater than 0");
    if (length > INT_MAX) throw_argument_value_error(1, "must be less than or equal to {}", INT_MAX);
    Str random = String::allocate(static_cast<size_t>(length));
    if (RAND_bytes(ssl::writable_bytes(random), static_cast<int>(length)) <= 0) {
        throw_exception("Exception", "Error reading from source device");
    }
    if (is_strong) assign(*is_strong, true);
    return random;
}

static Arr php_openssl_get_cert_locations() {
    Arr locations = Array::make();
    locations->set_name("default_cert_file", Value::string(X509_get_default_cert_file()));
    locations->set_name("default_cert_file_env", Value::string(X509_get_default_cert_file_env()));
    locations->set_name("default_cert_dir", Value::string(X509_get_default_cert_dir()));
    locations->set_name("default_cert_dir_env", Value::string(X509_get_default_cert_dir_env()));
    locations->set_name("default_private_dir", Value::string(X509_get_default_private_dir()));
    locations->set_name("default_default_cert_area", Value::string(X509_get_default_cert_area()));
    locations->set_name("ini_cafile", Value::string(ini().get_string("openssl.cafile")));
    locations->set_name("ini_capath", Value::string(ini().get_string("openssl.capath")));
    return locations;
}

}  // namespace tusk::ext
