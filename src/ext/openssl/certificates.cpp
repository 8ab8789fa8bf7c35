#include <ctime>

#include "ext/openssl/common.h"

#include "ext/openssl/certificates.stub.h"

namespace tusk::ext {

using namespace ssl;

namespace {

/// Null on failure.
Str export_certificate(const Value& given, bool omits_text) {
    const Certificate certificate = require_certificate(given, 1);
    if (!certificate) return nullptr;
    return capture([&](BIO* out) {
        if (!omits_text) X509_print(out, certificate.get());
        return PEM_write_bio_X509(out, certificate.get());
    });
}

int64_t timestamp_of(const ASN1_TIME* time) {
    std::tm fields{};
    if (ASN1_TIME_to_tm(time, &fields)) return timegm(&fields);
    function_warning("Unable to parse time string {} correctly", *string_of(time));
    return -1;
}

/// Unlike OpenSSL's own printing, this keeps the NUL bytes by which one name could pass for another.
int print_alternative_names(BIO* out, X509_EXTENSION* extension) {
    const Owned<GENERAL_NAMES, GENERAL_NAMES_free> names(static_cast<GENERAL_NAMES*>(X509V3_EXT_d2i(extension)));
    for (int at = 0; at < sk_GENERAL_NAME_num(names.get()); ++at) {
        GENERAL_NAME* name = sk_GENERAL_NAME_value(names.get(), at);
        const char* label = name->type == GEN_EMAIL ? "email:"
                            : name->type == GEN_DNS ? "DNS:"
                            : name->type == GEN_URI ? "URI:"
                                                    : nullptr;
        if (at > 0) BIO_puts(out, ", ");
        if (label) {
            BIO_puts(out, label);
            BIO_write(out, ASN1_STRING_get0_data(name->d.ia5), ASN1_STRING_length(name->d.ia5));
        } else {
            GENERAL_NAME_print(out, name);
        }
    }
    return names != nullptr;
}

Arr extensions_of(const X509* certificate) {
    Arr extensions = Array::make();
    for (int at = 0; at < X509_get_ext_count(certificate); ++at) {
        X509_EXTENSION* extension = X509_get_ext(certificate, at);
        const int id = OBJ_obj2nid(X509_EXTENSION_get_object(extension));
        char digits[256];
        OBJ_obj2txt(digits, sizeof digits, X509_EXTENSION_get_object(extension), 1);
        const Str text = capture([&](BIO* out) {
            return id == NID_subject_alt_name ? print_alternative_names(out, extension)
                                              : X509V3_EXT_print(out, extension, 0, 0);
        });
        extensions->set(Key::of(*String::make(id == NID_undef ? digits : OBJ_nid2sn(id))),
                        text ? text : string_of(X509_EXTENSION_get_data(extension)));
    }
    return extensions;
}

Arr purposes_of(X509* certificate, bool uses_short_names) {
    Arr purposes = Array::make();
    for (int at = 0; at < X509_PURPOSE_get_count(); ++at) {
        const X509_PURPOSE* purpose = X509_PURPOSE_get0(at);
        const int id = X509_PURPOSE_get_id(purpose);
        const char* name = uses_short_names ? X509_PURPOSE_get0_sname(purpose) : X509_PURPOSE_get0_name(purpose);
        purposes->set(id, Array::list({X509_check_purpose(certificate, id, 0) != 0,
                                       X509_check_purpose(certificate, id, 1) != 0, Value::string(name)}));
    }
    return purposes;
}

}  // namespace

static bool php_openssl_x509_export(const Value& certificate, Reference& output, bool omits_text) {
    return deliver(output, export_certificate(certificate, omits_text));
}

static bool php_openssl_x509_export_to_file(const Value& certificate, String& path, bool omits_text) {
    return deliver(path, 2, export_certificate(certificate, omits_text));
}

static Value php_openssl_x509_fingerprint(const Value& given, String& algorithm, bool is_binary) {
    const Certificate certificate = require_certificate(given, 1);
    return string_or_false(certificate ? fingerprint(certificate.get(), algorithm, is_binary) : nullptr);
}

static bool php_openssl_x509_check_private_key(const Value& given, const Value& private_key) {
    const Certificate certificate = certificate_from(given, 1);
    const KeyPair key = certificate ? private_key_from(private_key, 2) : nullptr;
    return key && X509_check_private_key(certificate.get(), key.get());
}

static int64_t php_openssl_x509_verify(const Value& given, const Value& public_key) {
    const Certificate certificate = certificate_from(given, 1);
    const KeyPair key = certificate ? public_key_from(public_key, 2) : nullptr;
    return key ? X509_verify(certificate.get(), key.get()) : -1;
}

static Value php_openssl_x509_parse(const Value& given, bool uses_short_names) {
    const Certificate owner = certificate_from(given, 1);
    X509* certificate = owner.get();
    if (!certificate) return false;
    Arr fields = Array::make();
    const auto add_owned = [&](std::string_view name, char* text) {
        fields->set_name(name, Value::string(text ? OwnedText(text).get() : ""));
    };
    add_owned("name", X509_NAME_oneline(X509_get_subject_name(certificate), nullptr, 0));
    fields->set_name("subject", name_fields(X509_get_subject_name(certificate), uses_short_names));
    fields->set_name("hash", Value::string(fmt::format("{:08x}", X509_subject_name_hash(certificate))));
    fields->set_name("issuer", name_fields(X509_get_issuer_name(certificate), uses_short_names));
    fields->set_name("version", X509_get_version(certificate));
    const ASN1_INTEGER* serial = X509_get0_serialNumber(certificate);
    add_owned("serialNumber", i2s_ASN1_INTEGER(nullptr, serial));
    add_owned("serialNumberHex", BN_bn2hex(BigNumber(ASN1_INTEGER_to_BN(serial, nullptr)).get()));
    fields->set_name("validFrom", string_of(X509_get0_notBefore(certificate)));
    fields->set_name("validTo", string_of(X509_get0_notAfter(certificate)));
    fields->set_name("validFrom_time_t", timestamp_of(X509_get0_notBefore(certificate)));
    fields->set_name("validTo_time_t", timestamp_of(X509_get0_notAfter(certificate)));
    if (const unsigned char* alias = X509_alias_get0(certificate, nullptr)) {
        fields->set_name("alias", Value::string(reinterpret_cast<const char*>(alias)));
    }
    const int signature = X509_get_signature_nid(certificate);
    fields->set_name("signatureTypeSN", Value::string(OBJ_nid2sn(signature)));
    fields->set_name("signatureTypeLN", Value::string(OBJ_nid2ln(signature)));
    fields->set_name("signatureTypeNID", signature);
    fields->set_name("purposes", purposes_of(certificate, uses_short_names));
    fields->set_name("extensions", extensions_of(certificate));
    return fields;
}

static Value php_openssl_x509_checkpurpose(const Value& given, int64_t purpose, const Array& trusted,
                                           String* untrusted_path) {
    const Certificates untrusted = untrusted_path ? certificates_in_file(*untrusted_path, 4) : nullptr;
    if (untrusted_path && !untrusted) return -1;
    const Store store = trust_store(trusted, 3);
    const Certificate certificate = certificate_from(given, 1);
    const Owned<X509_STORE_CTX, X509_STORE_CTX_free> context(X509_STORE_CTX_new());
    if (!certificate || !X509_STORE_CTX_init(context.get(), store.get(), certificate.get(), untrusted.get())) return -1;
    if (purpose >= 0) X509_STORE_CTX_set_purpose(context.get(), static_cast<int>(purpose));
    const int verdict = X509_verify_cert(context.get());
    return verdict < 0 ? Value(verdict) : Value(verdict == 1);
}

static Value php_openssl_x509_read(const Value& certificate) {
    return make_certificate_object(require_certificate(certificate, 1));
}
static void php_openssl_x509_free(Object&) {}

}  // namespace tusk::ext
