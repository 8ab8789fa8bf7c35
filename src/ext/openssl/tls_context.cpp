#include "ext/openssl/tls_context.h"

#include <bit>

#include "base/ascii.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/ini.h"

namespace tusk::ext::ssl {
namespace {

/// The bits of STREAM_CRYPTO_PROTO_*, from SSL 3 to TLS 1.3, are in the order of OpenSSL's version numbers.
constexpr int kSsl3Bit = 2;
constexpr uint64_t kVersionBits = 0x7C;

int version_of_bit(int bit) { return SSL3_VERSION + bit - kSsl3Bit; }

bool is_address(const std::string& name) {
    return Owned<ASN1_OCTET_STRING, ASN1_OCTET_STRING_free>(a2i_IPADDRESS(name.c_str())) != nullptr;
}

/// A wildcard may stand only in the first label.
bool matches_pattern(std::string_view name, std::string_view pattern) {
    const size_t star = pattern.find('*');
    if (star == std::string_view::npos || star > pattern.find('.')) return ascii::equal_ignoring_case(name, pattern);
    const std::string_view suffix = pattern.substr(star + 1);
    if (name.size() < star + suffix.size()) return false;
    const size_t end = name.size() - suffix.size();
    return ascii::equal_ignoring_case(name.substr(0, star), pattern.substr(0, star)) &&
           ascii::equal_ignoring_case(name.substr(end), suffix) &&
           name.substr(0, end).find('.') == std::string_view::npos;
}

bool has_name(X509* peer, const std::string& name) {
    if (X509_check_ip_asc(peer, name.c_str(), 0) == 1) return true;
    if (X509_check_host(peer, name.data(), name.size(), 0, nullptr) == 1) return true;
    if (const Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(
            static_cast<GENERAL_NAMES*>(X509_get_ext_d2i(peer, NID_subject_alt_name, nullptr, nullptr)));
        names) {
        return refuse("Peer certificate subjectAltName did not match expected name `{}'", name);
    }
    char common_name[1024];
    if (X509_NAME_get_text_by_NID(X509_get_subject_name(peer), NID_commonName, common_name, sizeof common_name) < 0) {
        return refuse("Unable to locate peer certificate CN");
    }
    return refuse("Peer certificate CN=`{}' did not match expected CN=`{}'", common_name, name);
}

/// For a bundle that only a wrapper can reach, as in a phar.
bool load_bundle_stream(X509_STORE* store, const String& path) {
    const Located located = locate_wrapper(path);
    if (located.wrapper && located.wrapper->is_url)
        return refuse("remote cafile streams are disabled for security purposes");
    const Ref<Stream> stream = open_stream(path, "rb");
    const Str text = stream ? stream->read_all() : nullptr;
    if (!text) return refuse("failed loading cafile stream: `{}'", path);
    const Bio input = read_memory(*text);
    bool has_any = false;
    while (const Certificate next{PEM_read_bio_X509(input.get(), nullptr, give_passphrase, nullptr)}) {
        has_any = X509_STORE_add_cert(store, next.get()) || has_any;
    }
    return has_any || refuse("no valid certs found cafile stream: `{}'", path);
}

}  // namespace

TlsSettings::TlsSettings(const Context* context, int64_t method, std::string host)
    : method_(method), is_client_(method & 1), peer_name_(std::move(host)) {
    const Value* options = context ? option(context->options.get(), "ssl") : nullptr;
    if (options && options->is_array()) options_ = options->as_array();
    if (const Str name = text("peer_name")) peer_name_ = name->view();
}

const Value* TlsSettings::find(std::string_view name) const { return option(options_.get(), name); }
bool TlsSettings::flag(std::string_view name, bool otherwise) const {
    return find(name) ? to_bool(*find(name)) : otherwise;
}
Str TlsSettings::text(std::string_view name) const {
    return find(name) && !find(name)->is_null() ? to_string(*find(name)) : nullptr;
}

Owned<SSL, SSL_free> TlsSettings::make_connection() {
    context_.reset(SSL_CTX_new(is_client_ ? TLS_client_method() : TLS_server_method()));
    SSL_CTX* context = context_.get();
    if (!context) return nullptr;
    limit_versions();
    SSL_CTX_set_options(context, (SSL_OP_ALL & ~SSL_OP_DONT_INSERT_EMPTY_FRAGMENTS) | SSL_OP_IGNORE_UNEXPECTED_EOF);
    if (flag("no_ticket")) SSL_CTX_set_options(context, SSL_OP_NO_TICKET);
    if (!flag("disable_compression", true)) SSL_CTX_clear_options(context, SSL_OP_NO_COMPRESSION);
    SSL_CTX_set_mode(context, SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER);
    if (const Value* level = find("security_level")) {
        if (to_int(*level) < 0 || to_int(*level) > 5)
            function_warning("Invalid security level, must be between 0 and 5");
        SSL_CTX_set_security_level(context, static_cast<int>(to_int(*level)));
    }
    const Str ciphers = text("ciphers");
    const Str protocols = text("alpn_protocols");
    const Str certificate = text("local_cert");
    if (!set_up_verification() ||
        SSL_CTX_set_cipher_list(context, ciphers ? ciphers->c_str() : kDefaultStreamCiphers) != 1 ||
        (protocols && !offer_protocols(*protocols)) ||
        (certificate && !load_identity(context, *certificate, text("local_pk").get())) ||
        (!is_client_ && !set_up_server())) {
        return nullptr;
    }
    Owned<SSL, SSL_free> connection(SSL_new(context));
    if (!connection) return nullptr;
    SSL_set_app_data(connection.get(), this);
    is_client_ ? SSL_set_connect_state(connection.get()) : SSL_set_accept_state(connection.get());
    if (is_client_ && flag("SNI_enabled", true) && !peer_name_.empty() && !is_address(peer_name_)) {
        SSL_set_tlsext_host_name(connection.get(), peer_name_.c_str());
    }
    return connection;
}

void TlsSettings::limit_versions() {
    const auto bits_of = [&](std::string_view name) {
        const uint64_t chosen = find(name) ? static_cast<uint64_t>(to_int(*find(name))) & kVersionBits : 0;
        const uint64_t allowed = chosen ? chosen : static_cast<uint64_t>(method_) & kVersionBits;
        return allowed ? allowed : kVersionBits;
    };
    SSL_CTX_set_min_proto_version(context_.get(), version_of_bit(std::countr_zero(bits_of("min_proto_version"))));
    SSL_CTX_set_max_proto_version(context_.get(),
                                  version_of_bit(static_cast<int>(std::bit_width(bits_of("max_proto_version"))) - 1));
}

bool TlsSettings::set_up_verification() {
    if (!flag("verify_peer", is_client_)) return true;
    allows_self_signed_ = flag("allow_self_signed");
    if (const Value* depth = find("verify_depth")) max_depth_ = to_int(*depth);
    SSL_CTX_set_verify(context_.get(), SSL_VERIFY_PEER, on_certificate);
    return load_authorities();
}

bool TlsSettings::load_authorities() {
    const auto location = [&](std::string_view name) {
        const Str given = text(name);
        return given ? given : String::make(ini().get_string(fmt::format("openssl.{}", name)));
    };
    const Str file = location("cafile");
    const Str folder = location("capath");
    if (file->is_empty() && folder->is_empty()) {
        return !is_client_ || SSL_CTX_set_default_verify_paths(context_.get()) ||
               refuse("Unable to set default verify locations and no CA settings specified");
    }
    if (!folder->is_empty() && !SSL_CTX_load_verify_dir(context_.get(), folder->c_str())) return false;
    if (file->is_empty()) return true;
    if (!is_client_) SSL_CTX_set_client_CA_list(context_.get(), SSL_load_client_CA_file(file->c_str()));
    return SSL_CTX_load_verify_file(context_.get(), file->c_str()) ||
           load_bundle_stream(SSL_CTX_get_cert_store(context_.get()), *file);
}

bool TlsSettings::load_identity(SSL_CTX* target, const String& certificate_path, const String* key_path) const {
    const auto certificate = checked_path(certificate_path, 0);
    const auto key = key_path ? checked_path(*key_path, 0) : certificate;
    if (!certificate || !key)
        return refuse("Unable to get real path of {} file", certificate ? "private key" : "certificate");
    const Str passphrase = text("passphrase");
    SSL_CTX_set_default_passwd_cb(target, give_passphrase);
    SSL_CTX_set_default_passwd_cb_userdata(target, passphrase.get());
    const bool has_chain = SSL_CTX_use_certificate_chain_file(target, certificate->c_str()) == 1;
    const bool has_key = has_chain && SSL_CTX_use_PrivateKey_file(target, key->c_str(), SSL_FILETYPE_PEM) == 1;
    SSL_CTX_set_default_passwd_cb_userdata(target, nullptr);
    if (!has_chain) {
        return refuse(
            "Unable to set local cert chain file `{}'; Check that your cafile/capath settings include details of your "
            "certificate and its issuer",
            certificate_path);
    }
    if (!has_key) return refuse("Unable to set private key file `{}'", *key);
    if (!SSL_CTX_check_private_key(target)) function_warning("Private key does not match certificate!");
    return true;
}

bool TlsSettings::set_up_server() {
    SSL_CTX* context = context_.get();
    SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION);
    // Each connection has a context of its own, so no later one could honour a ticket.
    SSL_CTX_set_num_tickets(context, 0);
    if (flag("honor_cipher_order", true)) SSL_CTX_set_options(context, SSL_OP_CIPHER_SERVER_PREFERENCE);
    if (const Str curve = text("ecdh_curve"); curve && !SSL_CTX_set1_groups_list(context, curve->c_str())) {
        return refuse("Invalid ecdh_curve specified");
    }
    if (const Str path = text("dh_param")) {
        const Bio file = open_file(*path, "rb", 0);
        if (!file) return refuse("Invalid dh_param");
        KeyPair parameters(PEM_read_bio_Parameters(file.get(), nullptr));
        if (!parameters) return refuse("Failed reading DH params");
        if (!SSL_CTX_set0_tmp_dh_pkey(context, parameters.get())) return refuse("Failed assigning DH params");
        std::ignore = parameters.release();
    }
    const Value* named = flag("SNI_enabled", true) ? find("SNI_server_certs") : nullptr;
    return !named || load_named_identities(*named);
}

bool TlsSettings::load_named_identities(const Value& given) {
    if (!given.is_array()) return refuse("SNI_server_certs requires an array mapping host names to cert paths");
    if (given.as_array().is_empty()) return refuse("SNI_server_certs host cert array must not be empty");
    const Arr by_host = given.as_array();
    for (auto [host, element] : *by_host) {
        if (!host.is_string()) return refuse("SNI_server_certs array requires string host name keys");
        const Value files = element.deref();
        const Value* certificate = files.is_array() ? option(&files.as_array(), "local_cert") : &files;
        const Value* key = files.is_array() ? option(&files.as_array(), "local_pk") : &files;
        if (!certificate || !key) return refuse("{} not present in the array", certificate ? "local_pk" : "local_cert");
        TlsContext identity(SSL_CTX_new(TLS_server_method()));
        if (!load_identity(identity.get(), *to_string(*certificate), to_string(*key).get())) return false;
        if (!protocols_.empty()) SSL_CTX_set_alpn_select_cb(identity.get(), on_protocols, this);
        SSL_CTX_set1_cert_store(identity.get(), SSL_CTX_get_cert_store(context_.get()));
        named_identities_.emplace_back(host.as_string().view(), std::move(identity));
    }
    SSL_CTX_set_tlsext_servername_callback(context_.get(), on_server_name);
    return true;
}

bool TlsSettings::offer_protocols(const String& list) {
    for (std::string_view rest = list; !rest.empty();) {
        const std::string_view name = rest.substr(0, rest.find(','));
        if (name.empty() || name.size() > UCHAR_MAX)
            return refuse("Failed parsing comma-separated TLS ALPN protocol list");
        protocols_.append(1, static_cast<char>(name.size())).append(name);
        rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
    if (!is_client_) SSL_CTX_set_alpn_select_cb(context_.get(), on_protocols, this);
    return !is_client_ || SSL_CTX_set_alpn_protos(context_.get(), reinterpret_cast<unsigned char*>(protocols_.data()),
                                                  static_cast<unsigned>(protocols_.size())) == 0;
}

int TlsSettings::on_certificate(int is_valid, X509_STORE_CTX* store) {
    const auto* connection = static_cast<SSL*>(X509_STORE_CTX_get_ex_data(store, SSL_get_ex_data_X509_STORE_CTX_idx()));
    const auto& self = *static_cast<TlsSettings*>(SSL_get_app_data(connection));
    if (X509_STORE_CTX_get_error_depth(store) > self.max_depth_) {
        X509_STORE_CTX_set_error(store, X509_V_ERR_CERT_CHAIN_TOO_LONG);
        return 0;
    }
    return is_valid ||
           (self.allows_self_signed_ && X509_STORE_CTX_get_error(store) == X509_V_ERR_DEPTH_ZERO_SELF_SIGNED_CERT);
}

int TlsSettings::on_server_name(SSL* connection, int*, void*) {
    const char* name = SSL_get_servername(connection, TLSEXT_NAMETYPE_host_name);
    for (const auto& [pattern, identity] : static_cast<TlsSettings*>(SSL_get_app_data(connection))->named_identities_) {
        if (!name || !matches_pattern(name, pattern)) continue;
        SSL_set_SSL_CTX(connection, identity.get());
        return SSL_TLSEXT_ERR_OK;
    }
    return SSL_TLSEXT_ERR_NOACK;
}

int TlsSettings::on_protocols(SSL*, const unsigned char** chosen, unsigned char* size, const unsigned char* offered,
                              unsigned offered_size, void* settings) {
    const std::string& own = static_cast<TlsSettings*>(settings)->protocols_;
    const int outcome = SSL_select_next_proto(const_cast<unsigned char**>(chosen), size,
                                              reinterpret_cast<const unsigned char*>(own.data()),
                                              static_cast<unsigned>(own.size()), offered, offered_size);
    return outcome == OPENSSL_NPN_NEGOTIATED ? SSL_TLSEXT_ERR_OK : SSL_TLSEXT_ERR_NOACK;
}

bool TlsSettings::matches_fingerprint(const X509* peer, const Value& expected) const {
    const auto matches = [&](const String& algorithm, const String& digits) {
        const Str actual = fingerprint(peer, algorithm, false);
        return actual && ascii::equal_ignoring_case(*actual, digits);
    };
    if (expected.is_string()) {
        const size_t size = expected.as_string().size();
        return (size == 32 || size == 40) && matches(intern(size == 32 ? "md5" : "sha1"), expected.as_string());
    }
    if (!expected.is_array())
        return refuse(
            "Invalid peer_fingerprint value; fingerprint string or array of the form [algo => fingerprint] required");
    const Arr all = expected.as_array();
    for (auto [algorithm, digits] : *all) {
        if (!algorithm.is_string() || !digits.deref().is_string())
            return refuse("Invalid peer_fingerprint array; [algo => fingerprint] form required");
        if (!matches(algorithm.as_string(), digits.deref().as_string())) return false;
    }
    return !all->is_empty() || refuse("Invalid peer_fingerprint array; [algo => fingerprint] form required");
}

bool TlsSettings::accepts_peer(const SSL* connection) const {
    X509* peer = SSL_get0_peer_certificate(connection);
    const bool checks_name = flag("verify_peer_name", is_client_);
    const Value* expected = find("peer_fingerprint");
    if (!peer)
        return !(flag("verify_peer", is_client_) || checks_name || expected) ||
               refuse("Could not get peer certificate");
    if (expected && !matches_fingerprint(peer, *expected)) return refuse("peer_fingerprint match failure");
    if (!checks_name) return true;
    return peer_name_.empty() ? refuse("Unable to verify the peer's name: set the peer_name option")
                              : has_name(peer, peer_name_);
}

}  // namespace tusk::ext::ssl
