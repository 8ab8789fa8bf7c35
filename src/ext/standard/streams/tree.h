// What extracting an archive needs of the file system.
#pragma once

#include <string>

namespace tusk::ext {

/// As `mkdir -p`: true if the directory is there afterwards.
bool make_directories(const std::string& path);

/// Without ".", ".." and needless slashes, so that it cannot lead out of the archive.
std::string entry_name(std::string_view path);

}  // namespace tusk::ext
