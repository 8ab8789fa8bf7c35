#include "ext/gmp/big_int.h"

#include <cmath>

#include "runtime/errors.h"

namespace tusk::ext {

void require_room(double bits) {
    constexpr uint64_t kMostBits = uint64_t{1} << 32;
    if (bits > kMostBits) throw_value_error("The result would have more than {} bits", kMostBits);
    const auto bytes = static_cast<size_t>(bits / 8);
    heap().charge(bytes);
    heap().refund(bytes);
}

Str BigInt::to_string(int base) const {
    // GMP's count may be one too high, and leaves out the sign.
    Str text = String::allocate(mpz_sizeinbase(number_, std::abs(base)) + 1);
    mpz_get_str(text->data(), base, number_);
    String::resize(text, std::strlen(text->data()));
    return text;
}

BigInt BigInt::times(const BigInt& other) const {
    require_room(static_cast<double>(bit_count() + other.bit_count()));
    return from(mpz_mul, *this, other);
}

BigInt BigInt::power(uint64_t exponent) const {
    if (bit_count() == 1) return BigInt(exponent == 0 ? 1 : (exponent % 2 ? sign() : sign() * sign()));
    long binary_exponent = 0;
    const double fraction = std::abs(mpz_get_d_2exp(&binary_exponent, number_));
    require_room((static_cast<double>(binary_exponent) + std::log2(fraction)) * static_cast<double>(exponent));
    return from(mpz_pow_ui, *this, exponent);
}

}  // namespace tusk::ext
