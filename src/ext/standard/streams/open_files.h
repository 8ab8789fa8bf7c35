// A worker keeps open the small files that it reads again and again, so that reading one takes a system call in place
// of six. The bytes still come from the file each time, and the watched paths say which file a path leads to.
#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// As `file_get_contents`. Null if the file has to be opened as usual.
Str read_open_file(const String& path);

}  // namespace tusk::ext
