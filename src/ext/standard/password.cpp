// crypt and the password_* functions.
#include <argon2.h>
#include <crypt.h>
#include <nettle/memops.h>

#include <cstdio>
#include <memory>

#include "ext/random/system_random.h"
#include "ext/standard/bytes.h"
#include "ext/standard/password.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

enum class Scheme : uint8_t { Bcrypt, Argon2i, Argon2id };

constexpr std::string_view kSchemeIds[] = {"2y", "argon2i", "argon2id"};
constexpr size_t kSaltSize = 16;

/// How a hash is made, apart from its salt.
struct Recipe {
    Scheme scheme;
    int64_t cost = 12;
    int64_t memory_cost = 65536;
    int64_t time_cost = 4;
    int64_t threads = 1;

    static std::optional<Recipe> from_arguments(const Value& algo, const Array& options);
    static std::optional<Recipe> from_hash(const String& hash);

    bool operator==(const Recipe&) const = default;
    argon2_type argon2() const { return scheme == Scheme::Argon2i ? Argon2_i : Argon2_id; }
};

std::optional<Scheme> find_scheme(const Value& algo) {
    if (algo.is_null() || (algo.is_int() && algo.as_int() == 0)) return Scheme::Bcrypt;
    for (int64_t i = 0; i < std::ssize(kSchemeIds); ++i) {
        if (algo.is_int() ? algo.as_int() == i + 1 : algo.as_string() == kSchemeIds[i]) return static_cast<Scheme>(i);
    }
    return {};
}

std::optional<Recipe> Recipe::from_arguments(const Value& algo, const Array& options) {
    const std::optional<Scheme> scheme = find_scheme(algo);
    if (!scheme) return {};
    Recipe recipe{*scheme};
    const auto read = [&](std::string_view name, int64_t& setting) {
        if (const Value* value = options.find_name(name)) setting = to_int(*value);
    };
    if (scheme == Scheme::Bcrypt) {
        read("cost", recipe.cost);
    } else {
        read("memory_cost", recipe.memory_cost);
        read("time_cost", recipe.time_cost);
        read("threads", recipe.threads);
    }
    return recipe;
}

std::optional<Recipe> Recipe::from_hash(const String& hash) {
    const std::string_view text = hash;
    Recipe recipe{Scheme::Bcrypt};
    if (text.size() == 60 && text.starts_with("$2y$")) {
        std::sscanf(hash.c_str(), "$2y$%ld$", &recipe.cost);
        return recipe;
    }
    if (!text.starts_with("$argon2i$") && !text.starts_with("$argon2id$")) return {};
    recipe.scheme = text.starts_with("$argon2i$") ? Scheme::Argon2i : Scheme::Argon2id;
    if (const size_t at = text.find("$m="); at != kNotFound) {
        std::sscanf(hash.c_str() + at, "$m=%ld,t=%ld,p=%ld", &recipe.memory_cost, &recipe.time_cost, &recipe.threads);
    }
    return recipe;
}

/// Null for a setting that is malformed or names a method that PHP lacks.
Str run_crypt(std::string_view password, std::string_view setting) {
    const bool names_method = setting.starts_with('$');
    if (names_method && (setting.size() < 2 || std::string_view("1256").find(setting[1]) == kNotFound)) return nullptr;
    // The library refuses very long passwords, of which bcrypt would only read the start.
    constexpr size_t kBcryptBytes = 72;
    if (setting.starts_with("$2")) password = password.substr(0, kBcryptBytes);
    // Plain DES has two characters of salt; given more, the library would use another method.
    if (!names_method && !setting.starts_with('_')) setting = setting.substr(0, 2);
    const auto scratch = std::make_unique<crypt_data>();
    const char* hash =
        crypt_rn(std::string(password).c_str(), std::string(setting).c_str(), scratch.get(), sizeof(crypt_data));
    return hash ? String::make(hash) : nullptr;
}

void check_costs(const Recipe& recipe) {
    if (recipe.cost < 4 || recipe.cost > 31)
        throw_value_error("Invalid bcrypt cost parameter specified: {}", recipe.cost);
    if (recipe.memory_cost < ARGON2_MIN_MEMORY || recipe.memory_cost > UINT32_MAX)
        throw_value_error("Memory cost is outside of allowed memory range");
    if (recipe.time_cost < 1 || recipe.time_cost > UINT32_MAX)
        throw_value_error("Time cost is outside of allowed time range");
    if (recipe.threads < 1 || recipe.threads > ARGON2_MAX_LANES) throw_value_error("Invalid number of threads");
}

Str hash_with_bcrypt(const String& password, const Recipe& recipe, const String& salt) {
    char setting[CRYPT_GENSALT_OUTPUT_SIZE];
    Str hash = crypt_gensalt_rn("$2y$", recipe.cost, salt.data(), kSaltSize, setting, sizeof(setting))
                   ? run_crypt(password, setting)
                   : nullptr;
    if (!hash) throw_error("Password hashing failed for unknown reason");
    return hash;
}

Str hash_with_argon2(const String& password, const Recipe& recipe, const String& salt) {
    constexpr size_t kDigestSize = 32;
    char hash[160];
    const int status =
        argon2_hash(recipe.time_cost, recipe.memory_cost, recipe.threads, password.data(), password.size(), salt.data(),
                    salt.size(), nullptr, kDigestSize, hash, sizeof(hash), recipe.argon2(), ARGON2_VERSION_NUMBER);
    if (status != ARGON2_OK) throw_value_error("{}", argon2_error_message(status));
    return String::make(hash);
}

}  // namespace

static Str php_crypt(String& string, String& salt) {
    if (Str hash = run_crypt(string, salt)) return hash;
    return String::make(salt.view().starts_with("*0") ? "*1" : "*0");
}

static Str php_password_hash(String& password, const Value& algo, const Array& options) {
    const std::optional<Recipe> recipe = Recipe::from_arguments(algo, options);
    if (!recipe) throw_argument_value_error(2, "must be a valid password hashing algorithm");
    const bool is_bcrypt = recipe->scheme == Scheme::Bcrypt;
    if (is_bcrypt && password.contains_nul()) throw_value_error("Bcrypt password must not contain null character");
    check_costs(*recipe);
    if (options.find_name("salt"))
        function_warning("The \"salt\" option has been ignored, since providing a custom salt is no longer supported");
    return (is_bcrypt ? hash_with_bcrypt : hash_with_argon2)(password, *recipe, *system_random_bytes(kSaltSize));
}

static bool php_password_verify(String& password, String& hash) {
    if (const std::optional<Recipe> recipe = Recipe::from_hash(hash); recipe && recipe->scheme != Scheme::Bcrypt) {
        return argon2_verify(hash.c_str(), password.data(), password.size(), recipe->argon2()) == ARGON2_OK;
    }
    const Str computed = run_crypt(password, hash);
    return computed && computed->size() == hash.size() && memeql_sec(computed->data(), hash.data(), hash.size());
}

static bool php_password_needs_rehash(String& hash, const Value& algo, const Array& options) {
    const std::optional<Recipe> wanted = Recipe::from_arguments(algo, options);
    return wanted && wanted != Recipe::from_hash(hash);
}

static Arr php_password_get_info(String& hash) {
    const std::optional<Recipe> recipe = Recipe::from_hash(hash);
    const std::string_view id = recipe ? kSchemeIds[static_cast<size_t>(recipe->scheme)] : "unknown";
    const bool is_bcrypt = recipe && recipe->scheme == Scheme::Bcrypt;
    Arr options = Array::make();
    if (is_bcrypt) {
        options->set_name("cost", recipe->cost);
    } else if (recipe) {
        options->set_name("memory_cost", recipe->memory_cost);
        options->set_name("time_cost", recipe->time_cost);
        options->set_name("threads", recipe->threads);
    }
    Arr info = Array::make();
    info->set_name("algo", recipe ? Value::string(id) : Value());
    info->set_name("algoName", Value::string(is_bcrypt ? "bcrypt" : id));
    info->set_name("options", std::move(options));
    return info;
}

static Arr php_password_algos() {
    Arr ids = Array::make();
    for (const std::string_view id : kSchemeIds) ids->append(Value::string(id));
    return ids;
}

}  // namespace tusk::ext
