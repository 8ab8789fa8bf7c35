#include "ext/random/system_random.h"

#include <sys/random.h>

#include <cerrno>

#include "runtime/errors.h"

namespace tusk::ext {

void fill_with_system_random(void* bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        const ssize_t count = getrandom(static_cast<char*>(bytes) + done, size - done, 0);
        if (count < 0 && errno != EINTR)
            throw_exception("Random\\RandomException", "Could not gather sufficient random data");
        if (count > 0) done += count;
    }
}

Str system_random_bytes(size_t size) {
    Str bytes = String::allocate(size);
    fill_with_system_random(bytes->data(), size);
    return bytes;
}

}  // namespace tusk::ext
