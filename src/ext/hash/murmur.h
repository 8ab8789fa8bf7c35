// MurmurHash3 in its three forms.
#pragma once

#include "ext/hash/hasher.h"

namespace tusk::ext {

std::unique_ptr<Hasher> start_murmur3a(const Array& options);
std::unique_ptr<Hasher> start_murmur3c(const Array& options);
std::unique_ptr<Hasher> start_murmur3f(const Array& options);

}  // namespace tusk::ext
