// The functions that draw from the request's Mersenne Twister or from the operating system.
#include "ext/random/functions.stub.h"
#include "ext/random/generators.h"
#include "ext/random/system_random.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext {

static MersenneTwister& twister() {
    struct SharedTwister : ExtensionState {
        SharedTwister() { generator.seed(std::nullopt, false); }

        MersenneTwister generator;
    };
    return state<SharedTwister>().generator;
}

/// Whether both bounds were given; one alone is an error.
static bool has_bounds(const Value* min, const Value* max) {
    if (min && !max)
        throw_exception("ArgumentCountError", "{}() expects exactly 2 arguments, 1 given", running_function_name());
    return min && max;
}

static void php_mt_srand(std::optional<int64_t> seed, int64_t mode) { twister().seed(seed, mode == 1); }
static int64_t php_mt_getrandmax() { return INT32_MAX; }

static int64_t php_mt_rand(const Value* min, const Value* max) {
    if (!has_bounds(min, max)) return twister().next() >> 1;
    require_ordered_range(min->as_int(), max->as_int());
    return twister().between(min->as_int(), max->as_int());
}

static int64_t php_rand(const Value* min, const Value* max) {
    if (!has_bounds(min, max)) return twister().next() >> 1;
    return twister().between(std::min(min->as_int(), max->as_int()), std::max(min->as_int(), max->as_int()));
}

static double php_lcg_value() { return SecureSource().fraction(); }

static Str php_random_bytes(int64_t length) {
    if (length < 1) throw_argument_value_error(1, "must be greater than 0");
    return system_random_bytes(length);
}

static int64_t php_random_int(int64_t min, int64_t max) {
    if (min > max) throw_argument_value_error(1, "must be less than or equal to argument #2 ($max)");
    return SecureSource().between(min, max);
}

static Value php_shuffle(Reference& array) {
    array.value = twister().shuffled(array.value.as_array());
    return true;
}

static Str php_str_shuffle(String& string) { return twister().shuffled(string.view()); }

static Value php_array_rand(const Array& array, int64_t num) {
    Arr keys = twister().pick_keys(array, num);
    return num == 1 ? keys->value_at(0) : Value(std::move(keys));
}

}  // namespace tusk::ext
