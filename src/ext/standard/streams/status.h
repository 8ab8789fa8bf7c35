// What `stat` says about a file.
#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// Those from Exists on are questions, which never warn.
enum class FileFact : uint8_t {
    Everything,
    Permissions,
    Inode,
    Size,
    Owner,
    Group,
    Accessed,
    Modified,
    Changed,
    EverythingOfLink,
    Type,
    Exists,
    IsFile,
    IsDirectory,
    IsLink,
    IsReadable,
    IsWritable,
    IsExecutable,
};

/// As `filesize`, `is_dir` and the like give it.
Value file_fact(const String& path, FileFact fact);

/// As `fstat` gives it.
Value status_to_value(const std::optional<FileStatus>& file);
/// Nothing unless `value` is an array.
std::optional<FileStatus> status_from_value(const Value& value);

}  // namespace tusk::ext
