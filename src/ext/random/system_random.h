// Unpredictable bytes from the operating system.
#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// Throws Random\RandomException if there are none.
void fill_with_system_random(void* bytes, size_t size);
Str system_random_bytes(size_t size);

template <class T>
T system_random() {
    T value;
    fill_with_system_random(&value, sizeof(value));
    return value;
}

}  // namespace tusk::ext
