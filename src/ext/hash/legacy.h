// Old algorithms that Nettle lacks. No library of Debian's has Tiger and HAVAL with all their numbers of passes.
#pragma once

#include "ext/hash/hasher.h"

namespace tusk::ext {

std::unique_ptr<Hasher> start_tiger(int bits, int passes);
std::unique_ptr<Hasher> start_haval(int bits, int passes);

std::unique_ptr<Hasher> start_ripemd128(const Array& options);
std::unique_ptr<Hasher> start_ripemd256(const Array& options);
std::unique_ptr<Hasher> start_ripemd320(const Array& options);
std::unique_ptr<Hasher> start_whirlpool(const Array& options);
std::unique_ptr<Hasher> start_snefru(const Array& options);

}  // namespace tusk::ext
