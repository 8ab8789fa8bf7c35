#include <climits>
#include <cmath>

#include "ext/gmp/functions.stub.h"
#include "ext/gmp/object.h"
#include "ext/random/system_random.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

using Unary = void (*)(mpz_ptr, mpz_srcptr);
using Binary = void (*)(mpz_ptr, mpz_srcptr, mpz_srcptr);

/// The first two arguments, converted in order.
struct Pair {
    Pair(const Value& first, const Value& second) : a(first, 1), b(second, 2) {}

    GmpOperand a;
    GmpOperand b;
};

Value apply(Unary function, const Value& value) {
    return GmpObject::make(BigInt::from(function, GmpOperand(value, 1)));
}

Value apply(Binary function, const Value& first, const Value& second) {
    const auto& [a, b] = Pair(first, second);
    return GmpObject::make(BigInt::from(function, a, b));
}

Value divide(Binary function, const Value& first, const Value& second, std::string_view operation = "Division") {
    const auto& [a, b] = Pair(first, second);
    if (b->sign() == 0) throw_argument_error("DivisionByZeroError", 2, "{} by zero", operation);
    return GmpObject::make(BigInt::from(function, a, b));
}

struct Rounding {
    static Rounding from(int64_t mode) {
        if (mode < 0 || mode > 2)
            throw_argument_value_error(3, "must be one of GMP_ROUND_ZERO, GMP_ROUND_PLUSINF, or GMP_ROUND_MINUSINF");
        constexpr Rounding kModes[] = {{mpz_tdiv_q, mpz_tdiv_r}, {mpz_cdiv_q, mpz_cdiv_r}, {mpz_fdiv_q, mpz_fdiv_r}};
        return kModes[mode];
    }

    Binary quotient;
    Binary remainder;
};

void require_not_negative(int sign, uint32_t position) {
    if (sign < 0) throw_argument_value_error(position, "must be greater than or equal to 0");
}

uint64_t require_count(int64_t count, uint32_t position) {
    require_not_negative(count < 0 ? -1 : 0, position);
    return static_cast<uint64_t>(count);
}

mp_bitcnt_t require_index(int64_t index) {
    if (index < 0 || index / GMP_NUMB_BITS >= INT_MAX)
        throw_argument_value_error(2, "must be between 0 and {} * {}", INT_MAX, GMP_NUMB_BITS);
    return static_cast<mp_bitcnt_t>(index);
}

Arr root_and_remainder(const Value& value, int64_t degree) {
    const GmpOperand number(value, 1);
    if (degree % 2 == 0 && number->sign() < 0)
        throw_argument_value_error(2, "must be odd if argument #1 ($a) is negative");
    BigInt root;
    BigInt remainder;
    mpz_rootrem(root, remainder, number, static_cast<uint64_t>(degree));
    return Array::list({GmpObject::make(std::move(root)), GmpObject::make(std::move(remainder))});
}

struct Generator : ExtensionState {
    Generator() {
        gmp_randinit_mt(random);
        gmp_randseed_ui(random, system_random<uint64_t>());
    }
    ~Generator() override { gmp_randclear(random); }

    gmp_randstate_t random;
};

}  // namespace

static Value php_gmp_add(const Value& a, const Value& b) { return apply(mpz_add, a, b); }
static Value php_gmp_sub(const Value& a, const Value& b) { return apply(mpz_sub, a, b); }
static Value php_gmp_gcd(const Value& a, const Value& b) { return apply(mpz_gcd, a, b); }
static Value php_gmp_lcm(const Value& a, const Value& b) { return apply(mpz_lcm, a, b); }
static Value php_gmp_and(const Value& a, const Value& b) { return apply(mpz_and, a, b); }
static Value php_gmp_or(const Value& a, const Value& b) { return apply(mpz_ior, a, b); }
static Value php_gmp_xor(const Value& a, const Value& b) { return apply(mpz_xor, a, b); }
static Value php_gmp_neg(const Value& a) { return apply(mpz_neg, a); }
static Value php_gmp_abs(const Value& a) { return apply(mpz_abs, a); }
static Value php_gmp_com(const Value& a) { return apply(mpz_com, a); }
static Value php_gmp_nextprime(const Value& a) { return apply(mpz_nextprime, a); }

static Value php_gmp_mul(const Value& first, const Value& second) {
    const auto& [a, b] = Pair(first, second);
    return GmpObject::make(a->times(*b));
}

static Value php_gmp_div_q(const Value& a, const Value& b, int64_t mode) {
    return divide(Rounding::from(mode).quotient, a, b);
}
static Value php_gmp_div_r(const Value& a, const Value& b, int64_t mode) {
    return divide(Rounding::from(mode).remainder, a, b);
}
static Arr php_gmp_div_qr(const Value& a, const Value& b, int64_t mode) {
    return Array::list({php_gmp_div_q(a, b, mode), php_gmp_div_r(a, b, mode)});
}
static Value php_gmp_mod(const Value& a, const Value& b) { return divide(mpz_mod, a, b, "Modulo"); }
static Value php_gmp_divexact(const Value& a, const Value& b) { return divide(mpz_divexact, a, b); }

static Value php_gmp_fact(const Value& value) {
    const GmpOperand number(value, 1);
    require_not_negative(number->sign(), 1);
    require_room(mpz_get_d(number) * static_cast<double>(number->bit_count()));
    return GmpObject::make(BigInt::from(mpz_fac_ui, mpz_get_ui(number)));
}

static Value php_gmp_binomial(const Value& value, int64_t chosen) {
    const GmpOperand number(value, 1);
    const uint64_t count = require_count(chosen, 2);
    const auto factors = static_cast<double>(count);
    const double others = number->sign() < 0 ? -mpz_get_d(number) - 1 : std::max(mpz_get_d(number) - factors, 0.0);
    require_room(std::min(factors, others) *
                 std::max(static_cast<double>(number->bit_count()), std::log2(factors + 1)));
    return GmpObject::make(BigInt::from(mpz_bin_ui, number, count));
}

static Value php_gmp_sqrt(const Value& value) {
    const GmpOperand number(value, 1);
    require_not_negative(number->sign(), 1);
    return GmpObject::make(BigInt::from(mpz_sqrt, number));
}

static Arr php_gmp_sqrtrem(const Value& value) {
    require_not_negative(GmpOperand(value, 1)->sign(), 1);
    return root_and_remainder(value, 2);
}

static Value php_gmp_root(const Value& value, int64_t degree) {
    if (degree <= 0) throw_argument_value_error(2, "must be greater than 0");
    return root_and_remainder(value, degree)->value_at(0);
}

static Arr php_gmp_rootrem(const Value& value, int64_t degree) {
    if (degree <= 0) throw_argument_value_error(2, "must be greater than or equal to 1");
    return root_and_remainder(value, degree);
}

static Value php_gmp_pow(const Value& base, int64_t exponent) {
    return GmpObject::make(GmpOperand(base, 1)->power(require_count(exponent, 2)));
}

static Value php_gmp_powm(const Value& first, const Value& second, const Value& third) {
    const auto& [base, exponent] = Pair(first, second);
    const GmpOperand modulus(third, 3);
    require_not_negative(exponent->sign(), 2);
    if (modulus->sign() == 0) throw_exception("DivisionByZeroError", "Modulo by zero");
    return GmpObject::make(BigInt::from(mpz_powm, base, exponent, modulus));
}

static bool php_gmp_perfect_square(const Value& value) { return mpz_perfect_square_p(GmpOperand(value, 1)); }
static bool php_gmp_perfect_power(const Value& value) { return mpz_perfect_power_p(GmpOperand(value, 1)); }

static int64_t php_gmp_prob_prime(const Value& value, int64_t repetitions) {
    return mpz_probab_prime_p(GmpOperand(value, 1), static_cast<int>(repetitions));
}

static Arr php_gmp_gcdext(const Value& first, const Value& second) {
    const auto& [a, b] = Pair(first, second);
    BigInt divisor;
    BigInt s;
    BigInt t;
    mpz_gcdext(divisor, s, t, a, b);
    Arr result = Array::make(3);
    result->set_name("g", GmpObject::make(std::move(divisor)));
    result->set_name("s", GmpObject::make(std::move(s)));
    result->set_name("t", GmpObject::make(std::move(t)));
    return result;
}

static Value php_gmp_invert(const Value& first, const Value& second) {
    const auto& [number, modulus] = Pair(first, second);
    if (modulus->sign() == 0) throw_exception("DivisionByZeroError", "Division by zero");
    BigInt inverse;
    return mpz_invert(inverse, number, modulus) ? GmpObject::make(std::move(inverse)) : Value(false);
}

static int64_t php_gmp_kronecker(const Value& first, const Value& second) {
    const auto& [a, b] = Pair(first, second);
    return mpz_kronecker(a, b);
}
// Where these are defined, they are the Kronecker symbol.
static int64_t php_gmp_jacobi(const Value& a, const Value& b) { return php_gmp_kronecker(a, b); }
static int64_t php_gmp_legendre(const Value& a, const Value& b) { return php_gmp_kronecker(a, b); }

static int64_t php_gmp_cmp(const Value& first, const Value& second) {
    const auto& [a, b] = Pair(first, second);
    const int order = mpz_cmp(a, b);
    return (order > 0) - (order < 0);
}

static int64_t php_gmp_sign(const Value& value) { return GmpOperand(value, 1)->sign(); }

static void php_gmp_random_seed(const Value& seed) { gmp_randseed(state<Generator>().random, GmpOperand(seed, 1)); }

static Value php_gmp_random_bits(int64_t bits) {
    if (bits < 1 || bits > INT_MAX) throw_argument_value_error(1, "must be between 1 and {}", INT_MAX);
    require_room(static_cast<double>(bits));
    BigInt number;
    mpz_urandomb(number, state<Generator>().random, static_cast<mp_bitcnt_t>(bits));
    return GmpObject::make(std::move(number));
}

static Value php_gmp_random_range(const Value& first, const Value& second) {
    const auto& [least, most] = Pair(first, second);
    if (mpz_cmp(most, least) <= 0) throw_argument_value_error(1, "must be less than argument #2 ($maximum)");
    BigInt number = BigInt::from(mpz_sub, most, least);
    mpz_add_ui(number, number, 1);
    mpz_urandomm(number, state<Generator>().random, number);
    mpz_add(number, number, least);
    return GmpObject::make(std::move(number));
}

static void php_gmp_setbit(Object& object, int64_t index, bool value) {
    BigInt& number = object.as<GmpObject>().number;
    if (value == (mpz_tstbit(number, require_index(index)) != 0)) return;
    require_room(static_cast<double>(index));
    mpz_combit(number, require_index(index));
}

static void php_gmp_clrbit(Object& object, int64_t index) { php_gmp_setbit(object, index, false); }
static bool php_gmp_testbit(const Value& value, int64_t index) {
    return mpz_tstbit(GmpOperand(value, 1), require_index(index));
}

// GMP's "infinitely many" and "nowhere" become -1.
static int64_t php_gmp_scan0(const Value& value, int64_t start) {
    return static_cast<int64_t>(mpz_scan0(GmpOperand(value, 1), require_index(start)));
}
static int64_t php_gmp_scan1(const Value& value, int64_t start) {
    return static_cast<int64_t>(mpz_scan1(GmpOperand(value, 1), require_index(start)));
}
static int64_t php_gmp_popcount(const Value& value) { return static_cast<int64_t>(mpz_popcount(GmpOperand(value, 1))); }
static int64_t php_gmp_hamdist(const Value& first, const Value& second) {
    const auto& [a, b] = Pair(first, second);
    return static_cast<int64_t>(mpz_hamdist(a, b));
}

}  // namespace tusk::ext
