#include "server/system/descriptor.h"

#include <fcntl.h>

#include <cstdlib>
#include <system_error>

namespace tusk::server {

Descriptor make_spool_file(const std::string& folder) {
    std::string path = folder + "/tusk-XXXXXX";
    Descriptor file(mkostemp(path.data(), O_CLOEXEC));
    if (file) unlink(path.c_str());
    return file;
}

bool write_all(int descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t written = write(descriptor, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) return false;
        if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
    }
    return true;
}

void throw_system_error(const std::string& action) { throw std::system_error(errno, std::generic_category(), action); }

}  // namespace tusk::server
