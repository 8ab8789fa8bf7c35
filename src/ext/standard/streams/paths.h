// Paths, and what is remembered about them between system calls.
#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

std::string_view base_name(std::string_view path, std::string_view suffix = {});
std::string_view directory_name(std::string_view path);
std::string join_path(std::string_view directory, std::string_view name);
/// Absolute and without "." and "..", by its text alone.
std::string normalized_path(std::string_view path);

/// The canonical path of a file that exists, or did when it was last asked for; otherwise null.
/// It sets `status` if it has had to look at the file, and that is a regular one.
Str real_path(std::string_view path, std::optional<FileStatus>* status = nullptr);
/// What a path leads to. It is missing if it is neither.
struct Outline {
    bool is_file;
    bool is_folder;
    uint64_t size;
};

/// Nothing unless the engine watches the path, and so knows this without a search.
std::optional<Outline> watched_outline(const String& path);
bool path_exists(const String& path);
bool is_path_readable(const String& path);
/// Makes it the working directory, or sets errno.
bool enter_folder(const String& path);
/// Where `include` finds `name`, or null.
Str resolve_include_path(const String& name);

/// Through the wrapper and PHP's stat cache. `flags` are StatFlags.
std::optional<FileStatus> cached_status(const String& path, int flags);
void forget_file_status();
/// Also forgets canonical paths: for when names may have changed their meaning.
void forget_paths();

enum class Refusal : bool { Silent, Warn };

/// Whether `open_basedir` permits the path; if not, it sets errno.
bool is_path_allowed(std::string_view path, Refusal refusal = Refusal::Warn);

}  // namespace tusk::ext
