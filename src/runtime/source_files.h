#pragma once

#include <array>
#include <optional>
#include <string>

#include "runtime/string.h"

namespace tusk {

struct SourceFile {
    /// What `__FILE__` gives, and what `include_once` compares.
    Str path;
    Str text;
};

/// No edit leaves it the same.
using SourceVersion = std::array<uint64_t, 4>;

/// A file as it is now.
struct SourceIdentity {
    /// Interned.
    String* path;
    SourceVersion version;
};

/// How `include` reaches the stream layer, which is above the VM.
struct SourceFiles {
    /// The canonical path that `name` means by `include_path` and the including file's folder; null if there is none.
    Str (*resolve)(const String& name);
    /// Nothing, after PHP's "Failed to open stream" warning, if it cannot be read.
    std::optional<SourceFile> (*read)(const String& name);
    /// Nothing if only reading can tell.
    std::optional<SourceIdentity> (*identify)(const String& name);
};

}  // namespace tusk
