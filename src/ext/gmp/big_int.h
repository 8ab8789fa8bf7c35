// Integers of any size, on GMP, for the gmp and bcmath extensions.
#pragma once

#include <gmp.h>

#include <utility>

#include "runtime/string.h"

namespace tusk::ext {

/// Converts to GMP's pointer types, so that it can be passed to the `mpz_*` functions.
class BigInt {
public:
    BigInt() { mpz_init(number_); }
    explicit BigInt(int64_t number) { mpz_init_set_si(number_, number); }
    BigInt(const BigInt& other) { mpz_init_set(number_, other); }
    BigInt(BigInt&& other) noexcept : BigInt() { std::swap(*number_, *other.number_); }
    BigInt& operator=(BigInt other) noexcept {
        std::swap(*number_, *other.number_);
        return *this;
    }
    ~BigInt() { mpz_clear(number_); }

    /// The result of a GMP function that writes to its first argument.
    template <class Function, class... Args>
    static BigInt from(Function function, const Args&... arguments) {
        BigInt result;
        function(result, arguments...);
        return result;
    }

    operator mpz_ptr() { return number_; }
    operator mpz_srcptr() const { return number_; }

    int sign() const { return mpz_sgn(number_); }
    bool is_odd() const { return mpz_odd_p(number_); }
    /// Of the magnitude; 1 for zero.
    size_t bit_count() const { return mpz_sizeinbase(number_, 2); }
    /// A negative base gives upper-case digits.
    Str to_string(int base = 10) const;

    // These grow quickly, and so check the size of their result.
    BigInt times(const BigInt& other) const;
    BigInt power(uint64_t exponent) const;

private:
    mpz_t number_;
};

/// GMP aborts when it lacks memory, so each operation that can make a huge number asks first. Throws ValueError past a
/// fixed limit, and raises PHP's fatal error past `memory_limit`.
void require_room(double bits);

}  // namespace tusk::ext
