#include "ext/standard/streams/tree.h"

#include <sys/stat.h>

namespace tusk::ext {

std::string entry_name(std::string_view path) {
    std::string name;
    while (!path.empty()) {
        const std::string_view part = path.substr(0, path.find('/'));
        path.remove_prefix(std::min(path.size(), part.size() + 1));
        if (part == "..") {
            const size_t slash = name.rfind('/');
            name.resize(slash == std::string::npos ? 0 : slash);
        } else if (!part.empty() && part != ".") {
            name.append(name.empty() ? "" : "/").append(part);
        }
    }
    return name;
}

bool make_directories(const std::string& path) {
    struct stat file;
    if (stat(path.c_str(), &file) == 0) return S_ISDIR(file.st_mode);
    for (size_t end = 0; end != std::string::npos;) {
        end = path.find('/', end + 1);
        mkdir(path.substr(0, end).c_str(), 0777);
    }
    return stat(path.c_str(), &file) == 0 && S_ISDIR(file.st_mode);
}

}  // namespace tusk::ext
