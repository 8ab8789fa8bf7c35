// The archives that the request has opened, by path and by alias, and what phar:// URLs mean.
#pragma once

#include "ext/phar/archive.h"
#include "runtime/extension_state.h"

namespace tusk::ext::phar {

constexpr std::string_view kScheme = "phar://";

struct Registry : ExtensionState {
    std::map<std::string, ArchivePtr, std::less<>> by_path;
    /// From alias to path.
    std::map<std::string, std::string, std::less<>> aliases;
    /// The folder, within its archive, of the first entry that was included.
    std::optional<std::string> working_directory;
    bool intercepts = false;
};

/// What the extension of a file's name must say.
enum class Kind : uint8_t { Data, Executable, Any };

struct Url {
    /// A path or an alias.
    std::string archive;
    std::string entry;
};

bool has_scheme(std::string_view path);
/// The scheme is optional. Nothing if no part of it can be an archive.
std::optional<Url> split_url(std::string_view url, Kind kind = Kind::Any);
std::string url_of(const Archive& archive, std::string_view entry);
bool has_archive_extension(std::string_view path, Kind kind);

/// By path or alias; null unless it is open.
ArchivePtr find_archive(std::string_view name);
ArchivePtr open_archive(std::string_view name, std::string_view alias = {});
/// A new archive is of the format that its name implies, and has no file until it is saved.
ArchivePtr open_or_create_archive(std::string_view name, Kind kind, std::string_view alias = {});
/// Fails for a plain tar or zip file, unless it may be turned into a phar.
void require_executable(const Archive& archive);
void forget_archive(const Archive& archive);
/// Whether objects or streams use it, apart from the caller's pointer.
inline bool is_in_use(const ArchivePtr& archive) { return archive.use_count() > 2; }
/// Takes the alias from an archive that nothing uses. Otherwise it changes nothing, and returns the one that has it.
ArchivePtr claim_alias(Archive& archive, std::string_view alias);

/// The archive that the running code is in, or null.
ArchivePtr running_archive();

}  // namespace tusk::ext::phar
