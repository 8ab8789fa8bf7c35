#pragma once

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
struct SourceVersion {
    uint64_t device;
    uint64_t inode;
    uint64_t size;
    /// In nanoseconds. No program can choose it, as it can the time of modification.
    uint64_t changed;

    bool operator==(const SourceVersion&) const = default;
};

/// A file as it is now.
struct SourceIdentity {
    /// Interned.
    String* path = nullptr;
    SourceVersion version;
    /// Its file system keeps true times, so the version means the same to a later process.
    bool is_certain = false;
    /// If set, a place for what this version has been compiled to. It holds until the next use of a file.
    void** compiled = nullptr;
};

/// How `include` reaches the stream layer, which is above the VM.
struct SourceFiles {
    /// The canonical path that `name` means by `include_path` and the including file's folder; null if there is none.
    Str (*resolve)(const String& name);
    /// Nothing, after PHP's "Failed to open stream" warning, if it cannot be read.
    std::optional<SourceFile> (*read)(const String& name);
    /// Nothing if only reading can tell.
    std::optional<SourceIdentity> (*identify)(const String& name);
    /// Does all that a program could see of `read`, for a file that has been identified.
    void (*skip_reading)();
};

}  // namespace tusk
