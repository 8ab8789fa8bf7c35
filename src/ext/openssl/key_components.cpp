#include "ext/openssl/key_components.h"

#include <openssl/core_names.h>
#include <openssl/ec.h>
#include <openssl/err.h>
#include <openssl/param_build.h>

#include "base/ascii.h"
#include "ext/openssl/configuration.h"

namespace tusk::ext::ssl {
namespace {

using Group = Owned<EC_GROUP, EC_GROUP_free>;
using Point = Owned<EC_POINT, EC_POINT_free>;
using Parameters = Owned<OSSL_PARAM, OSSL_PARAM_free>;

struct Component {
    std::string_view name;
    const char* parameter;
};

constexpr Component kRsa[] = {{"n", OSSL_PKEY_PARAM_RSA_N},
                              {"e", OSSL_PKEY_PARAM_RSA_E},
                              {"d", OSSL_PKEY_PARAM_RSA_D},
                              {"p", OSSL_PKEY_PARAM_RSA_FACTOR1},
                              {"q", OSSL_PKEY_PARAM_RSA_FACTOR2},
                              {"dmp1", OSSL_PKEY_PARAM_RSA_EXPONENT1},
                              {"dmq1", OSSL_PKEY_PARAM_RSA_EXPONENT2},
                              {"iqmp", OSSL_PKEY_PARAM_RSA_COEFFICIENT1}};
/// Of DSA and DH.
constexpr Component kFiniteField[] = {{"p", OSSL_PKEY_PARAM_FFC_P},
                                      {"q", OSSL_PKEY_PARAM_FFC_Q},
                                      {"g", OSSL_PKEY_PARAM_FFC_G},
                                      {"priv_key", OSSL_PKEY_PARAM_PRIV_KEY},
                                      {"pub_key", OSSL_PKEY_PARAM_PUB_KEY}};
constexpr Component kEc[] = {
    {"x", OSSL_PKEY_PARAM_EC_PUB_X}, {"y", OSSL_PKEY_PARAM_EC_PUB_Y}, {"d", OSSL_PKEY_PARAM_PRIV_KEY}};

/// Collects the parameters of a key from the array that a script gave.
class KeyBuilder {
public:
    KeyBuilder(const char* type, const Array& given) : type_(type), given_(given) {}

    const String* text(std::string_view name) const { return string_option(&given_, name); }
    /// Null if it is not given.
    BIGNUM* number(std::string_view name) {
        const String* digits = text(name);
        return digits ? keep(BN_bin2bn(bytes(*digits), size_of(*digits), nullptr)) : nullptr;
    }
    BIGNUM* keep(BIGNUM* made) { return numbers_.emplace_back(made).get(); }

    void add(const char* parameter, const BIGNUM* value) {
        if (value) OSSL_PARAM_BLD_push_BN(builder_.get(), parameter, value);
    }
    void add_all(std::span<const Component> components) {
        for (const auto& [name, parameter] : components) add(parameter, number(name));
    }
    void add_bytes(const char* parameter, const String& value) {
        OSSL_PARAM_BLD_push_octet_string(builder_.get(), parameter, texts_.emplace_back(value)->data(), value.size());
    }
    void add_text(const char* parameter, const char* value) {
        OSSL_PARAM_BLD_push_utf8_string(builder_.get(), parameter, value, 0);
    }
    void set_type(const char* type) { type_ = type; }

    /// Generates a key in this domain unless `has_key`.
    Value finish(bool has_key, bool is_private) {
        const Parameters all(OSSL_PARAM_BLD_to_param(builder_.get()));
        KeyContext context(EVP_PKEY_CTX_new_from_name(nullptr, type_, nullptr));
        EVP_PKEY* made = nullptr;
        if (!all || EVP_PKEY_fromdata_init(context.get()) <= 0 ||
            EVP_PKEY_fromdata(context.get(), &made, EVP_PKEY_KEYPAIR, all.get()) <= 0) {
            return false;
        }
        if (has_key) return make_key_object(KeyPair(made), is_private);
        context.reset(EVP_PKEY_CTX_new_from_pkey(nullptr, KeyPair(std::exchange(made, nullptr)).get(), nullptr));
        if (EVP_PKEY_keygen_init(context.get()) > 0) EVP_PKEY_keygen(context.get(), &made);
        return make_key_object(KeyPair(made), true);
    }

private:
    const char* type_;
    const Array& given_;
    Owned<OSSL_PARAM_BLD, OSSL_PARAM_BLD_free> builder_{OSSL_PARAM_BLD_new()};
    std::vector<BigNumber> numbers_;
    std::vector<Str> texts_;
};

Value build_rsa(KeyBuilder& key) {
    if (!key.text("n") || !key.text("d")) return false;
    key.add_all(kRsa);
    return key.finish(true, true);
}

Value build_finite_field(KeyBuilder& key, bool needs_subgroup) {
    if (!key.text("p") || !key.text("g") || (needs_subgroup && !key.text("q"))) return false;
    key.add_all(kFiniteField);
    BIGNUM* secret = key.number("priv_key");
    if (secret && !key.text("pub_key")) {
        BIGNUM* power = key.keep(BN_new());
        BN_set_flags(secret, BN_FLG_CONSTTIME);
        if (!BN_mod_exp_mont(power, key.number("g"), secret, key.number("p"),
                             Owned<BN_CTX, BN_CTX_free>(BN_CTX_new()).get(), nullptr))
            return false;
        key.add(OSSL_PKEY_PARAM_PUB_KEY, power);
    }
    return key.finish(secret || key.text("pub_key"), secret);
}

/// Null on failure, mostly after a warning.
Group curve_from(KeyBuilder& key) {
    if (const String* name = key.text("curve_name"); name && !name->is_empty()) {
        const int id = OBJ_sn2nid(name->c_str());
        if (id == NID_undef) function_warning("Unknown elliptic curve (short) name {}", *name);

        return Group(id == NID_undef ? nullptr : EC_GROUP_new_by_curve_name(id));
    }
    const bool has_some = key.text("p") || key.text("a") || key.text("b") || key.text("order");
    if (!key.text("p") || !key.text("a") || !key.text("b") || !key.text("order")) {
        function_warning("Missing params: curve_name{}", has_some ? " or p, a, b, order" : "");
        return nullptr;
    }
    const String* encoded = key.text("generator");
    if (!encoded && !(key.text("g_x") && key.text("g_y"))) {
        function_warning("Missing params: generator or g_x and g_y");
        return nullptr;
    }
    Group curve(EC_GROUP_new_curve_GFp(key.number("p"), key.number("a"), key.number("b"), nullptr));
    const Point generator(curve ? EC_POINT_new(curve.get()) : nullptr);
    if (!generator) return nullptr;
    const bool is_on_curve =
        encoded ? EC_POINT_oct2point(curve.get(), generator.get(), bytes(*encoded), encoded->size(), nullptr)
                : EC_POINT_set_affine_coordinates(curve.get(), generator.get(), key.number("g_x"), key.number("g_y"),
                                                  nullptr);
    if (!is_on_curve ||
        !EC_GROUP_set_generator(curve.get(), generator.get(), key.number("order"), key.number("cofactor")))
        return nullptr;
    if (const String* seed = key.text("seed")) EC_GROUP_set_seed(curve.get(), bytes(*seed), seed->size());
    return curve;
}

Str encode_point(const EC_GROUP* curve, const EC_POINT* point) {
    unsigned char* encoded = nullptr;
    const size_t size = EC_POINT_point2buf(curve, point, POINT_CONVERSION_UNCOMPRESSED, &encoded, nullptr);
    return string_of(Owned<unsigned char, free_memory>(encoded).get(), size);
}

Value build_ec(KeyBuilder& key) {
    const Group curve = curve_from(key);
    if (!curve) return false;
    if (EC_GROUP_check_named_curve(curve.get(), 0, nullptr) == NID_sm2) key.set_type("SM2");
    if (const int id = EC_GROUP_get_curve_name(curve.get())) {
        key.add_text(OSSL_PKEY_PARAM_GROUP_NAME, OBJ_nid2sn(id));
    } else {
        key.add_text(OSSL_PKEY_PARAM_EC_FIELD_TYPE, SN_X9_62_prime_field);
        constexpr Component kDomain[] = {{"p", OSSL_PKEY_PARAM_EC_P},
                                         {"a", OSSL_PKEY_PARAM_EC_A},
                                         {"b", OSSL_PKEY_PARAM_EC_B},
                                         {"order", OSSL_PKEY_PARAM_EC_ORDER},
                                         {"cofactor", OSSL_PKEY_PARAM_EC_COFACTOR}};
        key.add_all(kDomain);
        key.add_bytes(OSSL_PKEY_PARAM_EC_GENERATOR, *encode_point(curve.get(), EC_GROUP_get0_generator(curve.get())));
        if (const String* seed = key.text("seed")) key.add_bytes(OSSL_PKEY_PARAM_EC_SEED, *seed);
    }
    const BIGNUM* secret = key.number("d");
    if (!secret && !(key.text("x") && key.text("y"))) return key.finish(false, true);
    const Point point(EC_POINT_new(curve.get()));
    const bool is_on_curve =
        secret ? EC_POINT_mul(curve.get(), point.get(), secret, nullptr, nullptr, nullptr)
               : EC_POINT_set_affine_coordinates(curve.get(), point.get(), key.number("x"), key.number("y"), nullptr);
    if (!is_on_curve) return false;
    key.add(OSSL_PKEY_PARAM_PRIV_KEY, secret);
    key.add_bytes(OSSL_PKEY_PARAM_PUB_KEY, *encode_point(curve.get(), point.get()));
    return key.finish(true, secret);
}

/// X25519, Ed25519, X448 and Ed448.
Value build_raw(const char* type, const KeyBuilder& key) {
    const String* secret = key.text("priv_key");
    const String* given = secret && !secret->is_empty() ? secret : key.text("pub_key");
    if (!given || given->is_empty()) return make_key_object(KeyPair(EVP_PKEY_Q_keygen(nullptr, nullptr, type)), true);
    const auto make = given == secret ? EVP_PKEY_new_raw_private_key_ex : EVP_PKEY_new_raw_public_key_ex;
    return make_key_object(KeyPair(make(nullptr, type, nullptr, bytes(*given), given->size())), given == secret);
}

void add_numbers(const EVP_PKEY* key, std::span<const Component> components, Array& target) {
    for (const auto& [name, parameter] : components) {
        BIGNUM* found = nullptr;
        if (!EVP_PKEY_get_bn_param(key, parameter, &found)) continue;
        const BigNumber number(found);
        const Str digits = String::allocate(static_cast<size_t>(BN_num_bytes(found)));
        BN_bn2bin(found, writable_bytes(digits));
        target.set_name(name, digits);
    }
}

void add_curve(const EVP_PKEY* key, Array& target) {
    char text[80];
    if (!EVP_PKEY_get_group_name(key, text, sizeof text, nullptr)) return;
    target.set_name("curve_name", Value::string(text));
    const Owned<ASN1_OBJECT, ASN1_OBJECT_free> object(OBJ_txt2obj(text, 0));
    if (object && OBJ_obj2txt(text, sizeof text, object.get(), 1) > 0)
        target.set_name("curve_oid", Value::string(text));
}

void add_raw_parts(const EVP_PKEY* key, Array& target) {
    for (const auto& [name, get] :
         {std::pair{"priv_key", &EVP_PKEY_get_raw_private_key}, std::pair{"pub_key", &EVP_PKEY_get_raw_public_key}}) {
        unsigned char part[64];
        size_t size = sizeof part;
        if (get(key, part, &size)) target.set_name(name, string_of(part, size));
    }
}

}  // namespace

std::optional<Value> key_from_components(const Array& options) {
    for (const std::string_view type : kKeyTypes) {
        const Value* given = option(&options, ascii::lowercase(type));
        if (!given || !given->is_array()) continue;
        const Value held = *given;
        KeyBuilder key(type.data(), held.as_array());
        if (type == "RSA") return build_rsa(key);
        if (type == "DSA" || type == "DH") return build_finite_field(key, type == "DSA");
        return type == "EC" ? build_ec(key) : build_raw(type.data(), key);
    }
    return std::nullopt;
}

void describe_components(const EVP_PKEY* key, Array& details) {
    int64_t number = std::ssize(kKeyTypes) - 1;
    const auto is_of = [&](std::string_view type) {
        return EVP_PKEY_is_a(key, type.data()) || (type == "EC" && EVP_PKEY_is_a(key, "SM2"));
    };
    while (number >= 0 && !is_of(kKeyTypes[number])) --number;
    if (number >= 0) {
        const std::string_view type = kKeyTypes[number];
        Arr parts = Array::make();
        ERR_set_mark();
        if (type == "RSA") {
            add_numbers(key, kRsa, *parts);
        } else if (type == "DSA" || type == "DH") {
            add_numbers(key, kFiniteField, *parts);
            if (type == "DH") parts->remove(Key::name(intern("q")));
        } else if (type == "EC") {
            add_curve(key, *parts);
            add_numbers(key, kEc, *parts);
        } else {
            add_raw_parts(key, *parts);
        }
        ERR_pop_to_mark();
        details.set_name(ascii::lowercase(type), std::move(parts));
    }
    details.set_name("type", number);
}

}  // namespace tusk::ext::ssl
