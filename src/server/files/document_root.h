#pragma once

#include <optional>
#include <string>

namespace tusk::server {

/// What the path of a URL leads to.
struct Resource {
    enum class Kind : uint8_t { Missing, Refused, File, Script };

    Kind kind = Kind::Missing;
    /// From the root, as in "/blog/index.php". For what is missing or refused, the whole path.
    std::string name;
    /// What follows the name.
    std::string path_info{};
    /// Why it is refused, for the log.
    std::string_view reason{};
};

class DocumentRoot {
public:
    /// Throws std::runtime_error unless `folder` is one.
    DocumentRoot(const std::string& folder, bool follows_symlinks);

    /// As `php -S` does: the file or a folder's index, or else the nearest index above. `path` is a `clean_path`.
    Resource find(std::string_view path) const;
    /// Canonical. Empty for the root of the file system, so that a name can always be appended.
    const std::string& path() const { return path_; }

private:
    Resource judge(Resource found, bool passes_link) const;

    std::string path_;
    bool follows_symlinks_;
};

/// The path of a request's target: decoded, and without ".", ".." and doubled slashes. Nothing if it is malformed.
std::optional<std::string> clean_path(std::string_view target);
/// Whether the name ends in ".php".
bool is_script(std::string_view name);

}  // namespace tusk::server
