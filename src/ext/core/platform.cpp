#include <unistd.h>

#include <climits>

#include "base/version.h"
#include "ext/core/platform.stub.h"

namespace tusk::ext {

static Value constant_TUSK_VERSION() { return intern(kVersion); }

static Value constant_PHP_BINARY() {
    char path[PATH_MAX];
    const ssize_t size = readlink("/proc/self/exe", path, sizeof path);
    return Value::string({path, size < 0 ? 0 : static_cast<size_t>(size)});
}

static Value constant_PHP_BINDIR() {
    const Value binary = constant_PHP_BINARY();
    return Value::string(binary.as_string().view().substr(0, binary.as_string().view().rfind('/')));
}

}  // namespace tusk::ext
