#include <nettle/memops.h>

#include "ext/hash/context.h"
#include "ext/hash/hash.stub.h"
#include "ext/standard/bytes.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {

Hasher& HashContext::hasher_of(Object& context) {
    Hasher* hasher = context.as<HashContext>().hasher.get();
    if (!hasher) throw_argument_type_error(1, "must be a valid, non-finalized HashContext");
    return *hasher;
}

void HashContext::copy_from(NativeObject& original) {
    const auto& source = original.as<HashContext>();
    if (!source.hasher) throw_value_error("Cannot clone a finalized HashContext");
    algorithm = source.algorithm;
    hasher = source.hasher->clone();
    is_keyed = source.is_keyed;
}

static void HashContext___construct(HashContext&) {
    throw_exception("Exception", "Illegal call to private/final constructor");
}

static Arr HashContext___serialize(HashContext& self) {
    if (self.is_keyed) throw_exception("Exception", "HashContext with HASH_HMAC option cannot be serialized");
    SavedState saved;
    if (!self.hasher || !self.hasher->clone()->exchange(saved)) {
        throw_exception("Exception", "HashContext for algorithm \"{}\" cannot be serialized",
                        self.algorithm ? self.algorithm->name : "");
    }
    const std::string_view name =
        self.algorithm->name == "snefru256" ? "snefru" : self.algorithm->name;  // one algorithm
    return Array::list({Value::string(name), 0, saved.saved(), saved.version, Array::empty()});
}

static void HashContext___unserialize(HashContext& self, const Array& data) {
    static constexpr std::string_view kIllFormed = "Incomplete or ill-formed serialization data";
    if (self.hasher) throw_exception("Exception", "HashContext::__unserialize called on initialized object");
    const auto field = [&](int64_t index, std::optional<Type> type) -> const Value& {
        const Value* found = data.find(index);
        if (!found || (type && found->deref().type() != type)) throw_exception("Exception", "{}", kIllFormed);
        return found->deref();
    };
    const String& name = field(0, Type::String).as_string();
    const bool is_keyed = field(1, Type::Int).as_int() & 1;
    const Value& fields = field(2, {});
    const int64_t version = field(3, Type::Int).as_int();
    field(4, Type::Array);
    if (is_keyed) throw_exception("Exception", "HashContext with HASH_HMAC option cannot be serialized");
    const HashAlgorithm* algorithm = HashAlgorithm::find(name);
    if (!algorithm) throw_exception("Exception", "Unknown hash algorithm");

    std::unique_ptr<Hasher> hasher = algorithm->start(Array::empty());
    SavedState saved(fields.is_array() ? fields.as_array() : Array::empty());
    if (!hasher->exchange(saved))
        throw_exception("Exception", "Hash algorithm \"{}\" cannot be unserialized", algorithm->name);
    if (const std::optional<int> fault = fields.is_array() && version == saved.version ? saved.fault() : -1)
        throw_exception("Exception", "{} (\"{}\" code {})", kIllFormed, algorithm->name, *fault);
    self.algorithm = algorithm;
    self.hasher = std::move(hasher);
}

static Arr HashContext___debugInfo(HashContext& self) {
    Arr info = Array::make();
    if (self.algorithm) info->set_name("algo", Value::string(self.algorithm->name));
    return info;
}

static Str digest_of(const std::unique_ptr<Hasher>& hasher, std::initializer_list<std::string_view> parts) {
    for (const std::string_view part : parts) hasher->update(part);
    return hasher->finish();
}

static Str presented(Str digest, bool binary) { return binary ? std::move(digest) : to_hex(*digest); }

static Str php_hash(String& algo, String& data, bool binary, const Array& options) {
    const HashAlgorithm& algorithm = HashAlgorithm::require(algo);
    if (algorithm.digest_at_once && options.is_empty()) return presented(algorithm.digest_at_once(data), binary);
    return presented(digest_of(algorithm.start(options), {data}), binary);
}

static Str php_hash_hmac(String& algo, String& data, String& key, bool binary) {
    return presented(digest_of(HashAlgorithm::require_cryptographic(algo).start_keyed(key), {data}), binary);
}

static Value php_hash_init(String& algo, int64_t flags, String& key, const Array& options) {
    const HashAlgorithm& algorithm = HashAlgorithm::require(algo);
    const bool is_keyed = flags & 1;
    if (is_keyed && !algorithm.is_cryptographic())
        throw_argument_value_error(1, "must be a cryptographic hashing algorithm if HMAC is requested");
    if (is_keyed && key.is_empty()) throw_argument_value_error(3, "must not be empty when HMAC is requested");
    const Ref<HashContext> context = make_native<HashContext>(builtin_class("HashContext"));
    context->algorithm = &algorithm;
    context->is_keyed = is_keyed;
    context->hasher = is_keyed ? algorithm.start_keyed(key) : algorithm.start(options);
    return *context;
}

static Value php_hash_update(Object& context, String& data) {
    HashContext::hasher_of(context).update(data);
    return true;
}

static Str php_hash_final(Object& context, bool binary) {
    Str digest = HashContext::hasher_of(context).finish();
    context.as<HashContext>().hasher.reset();
    return presented(std::move(digest), binary);
}

static Value php_hash_copy(Object& context) {
    HashContext::hasher_of(context);
    return clone_object(context, nullptr);
}

static Arr algorithm_names(bool cryptographic_only) {
    Arr names = Array::make();
    for (const HashAlgorithm& algorithm : HashAlgorithm::all()) {
        if (algorithm.is_cryptographic() || !cryptographic_only) names->append(Value::string(algorithm.name));
    }
    return names;
}

static Arr php_hash_algos() { return algorithm_names(false); }
static Arr php_hash_hmac_algos() { return algorithm_names(true); }

static Str php_hash_pbkdf2(String& algo, String& password, String& salt, int64_t iterations, int64_t length,
                           bool binary, const Array&) {
    const std::unique_ptr<Hasher> keyed = HashAlgorithm::require_cryptographic(algo).start_keyed(password);
    if (iterations <= 0) throw_argument_value_error(4, "must be greater than 0");
    if (length < 0) throw_argument_value_error(5, "must be greater than or equal to 0");
    StringBuilder key;
    key.reserve(length);
    for (uint32_t block = 1; block == 1 || std::ssize(key) < length; ++block) {
        const Str sum = digest_of(keyed->clone(), {salt, *big_endian_bytes(block)});
        Str link = sum;
        for (int64_t round = 1; round < iterations; ++round) {
            link = digest_of(keyed->clone(), {*link});
            memxor(sum->data(), link->data(), link->size());
        }
        key.append(*presented(sum, binary));
    }
    if (length > 0) key.truncate(length);
    return key.finish();
}

static Str php_hash_hkdf(String& algo, String& key, int64_t length, String& info, String& salt) {
    const HashAlgorithm& algorithm = HashAlgorithm::require_cryptographic(algo);
    if (key.is_empty()) throw_argument_value_error(2, "must not be empty");
    if (length < 0) throw_argument_value_error(3, "must be greater than or equal to 0");
    const Str extracted = digest_of(algorithm.start_keyed(salt), {key});
    const size_t size = length == 0 ? extracted->size() : length;
    if (size > 255 * extracted->size())
        throw_argument_value_error(3, "must be less than or equal to {}", 255 * extracted->size());
    StringBuilder output;
    Str link = String::empty();
    for (uint8_t block = 1; output.size() < size; ++block) {
        link = digest_of(algorithm.start_keyed(*extracted), {*link, info, *big_endian_bytes(block)});
        output.append(*link);
    }
    output.truncate(size);
    return output.finish();
}

/// No other type is converted, since `0` or `null` must never pass for a secret.
static const String& require_string(const Value& argument, uint32_t position) {
    if (!argument.is_string())
        throw_argument_type_error(position, "must be of type string, {} given", value_name(argument));
    return argument.as_string();
}

static bool php_hash_equals(const Value& known, const Value& user) {
    const String& known_string = require_string(known, 1);
    const String& user_string = require_string(user, 2);
    return known_string.size() == user_string.size() &&
           memeql_sec(known_string.data(), user_string.data(), user_string.size());
}

}  // namespace tusk::ext
