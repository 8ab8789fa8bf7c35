#include "server/files/document_root.h"

#include <sys/stat.h>

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <stdexcept>

#include "base/ascii.h"
#include "ext/standard/web/form_fields.h"
#include "server/files/media_types.h"

namespace tusk::server {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

enum class Entry : uint8_t { Nothing, Folder, File };

/// Sets `is_link` if it is one.
Entry look_at(const std::string& path, bool& is_link) {
    struct stat file{};
    if (lstat(path.c_str(), &file) != 0) return Entry::Nothing;
    if (S_ISLNK(file.st_mode)) {
        if (stat(path.c_str(), &file) != 0) return Entry::Nothing;
        is_link = true;
    }
    return S_ISDIR(file.st_mode) ? Entry::Folder : S_ISREG(file.st_mode) ? Entry::File : Entry::Nothing;
}

bool is_hidden(std::string_view name) {
    for (size_t at = name.find("/."); at != kNowhere; at = name.find("/.", at + 1)) {
        if (!name.substr(at).starts_with("/.well-known/")) return true;
    }
    return false;
}

/// Such as "a.phtml", "a.php5", "a.php~" and "a.php.bak", but not "highlight.php.js".
bool is_source(std::string_view path) {
    constexpr std::string_view kExtensions[] = {"php", "phps", "phpt", "pht", "phtml", "phar", "inc"};
    const std::string name = ascii::lowercase(path.substr(path.rfind('/') + 1));
    const std::string_view type = media_type_of(name);
    if (type.starts_with("image/") || type == "text/css" || type == "text/html" || type == "application/javascript")
        return false;
    for (size_t dot = name.find('.'); dot != kNowhere; dot = name.find('.', dot + 1)) {
        const auto start = name.begin() + static_cast<ptrdiff_t>(dot) + 1;
        if (std::ranges::count(kExtensions,
                               std::string_view(start, std::find_if_not(start, name.end(), ascii::is_lower))))
            return true;
    }
    return false;
}

std::string_view reason_to_refuse(std::string_view name, Resource::Kind kind) {
    if (is_hidden(name)) return "Dotfiles are not served";
    return kind == Resource::Kind::File && is_source(name) ? "PHP source is not served" : "";
}

}  // namespace

DocumentRoot::DocumentRoot(const std::string& folder, bool follows_symlinks) : follows_symlinks_(follows_symlinks) {
    char real[PATH_MAX];
    if (!realpath(folder.c_str(), real)) throw std::runtime_error("Directory " + folder + " does not exist.");
    if (bool is_link = false; look_at(real, is_link) != Entry::Folder)
        throw std::runtime_error(folder + " is not a directory.");
    path_ = real[1] ? real : "";
}

Resource DocumentRoot::find(std::string_view path) const {
    bool passes_link = false;
    // Where the name of the deepest folder ends.
    size_t folder = 0;
    while (folder + 1 < path.size()) {
        const size_t end = std::min(path.find('/', folder + 1), path.size());
        std::string name(path.substr(0, end));
        const Entry entry = look_at(path_ + name, passes_link);
        if (entry == Entry::File)
            return judge({Resource::Kind::File, std::move(name), std::string(path.substr(end))}, passes_link);
        if (entry == Entry::Nothing) break;
        folder = end;
    }
    const std::string_view rest = folder + 1 < path.size() ? path.substr(folder) : "";
    for (const std::string_view index : {"/index.php", "/index.html"}) {
        std::string name = std::string(path.substr(0, folder)).append(index);
        if (look_at(path_ + name, passes_link) == Entry::File)
            return judge({Resource::Kind::File, std::move(name), std::string(rest)}, passes_link);
    }
    return {Resource::Kind::Missing, std::string(path)};
}

Resource DocumentRoot::judge(Resource found, bool passes_link) const {
    if (is_script(found.name)) found.kind = Resource::Kind::Script;
    found.reason = reason_to_refuse(found.name, found.kind);
    if (found.reason.empty() && passes_link && !follows_symlinks_) {
        char real[PATH_MAX];
        const bool is_inside =
            realpath((path_ + found.name).c_str(), real) && std::string_view(real).starts_with(path_ + '/');
        found.reason = is_inside ? reason_to_refuse(real + path_.size(), found.kind)
                                 : "A symbolic link leaves the document root (see --follow-symlinks)";
    }
    if (found.reason.empty()) return found;
    return {Resource::Kind::Refused, found.name + found.path_info, "", found.reason};
}

std::optional<std::string> clean_path(std::string_view target) {
    target = target.substr(0, target.find_first_of("?#"));
    if (const size_t host = target.find("://"); !target.starts_with('/') && host != kNowhere) {
        const size_t slash = target.find('/', host + 3);
        target = slash == kNowhere ? "/" : target.substr(slash);
    }
    if (target == "*") target = "/";
    std::string decoded;
    ext::web::percent_decode(target, false, decoded);
    if (!decoded.starts_with('/') || decoded.find('\0') != kNowhere) return std::nullopt;

    std::string path;
    for (size_t start = 1, end = 0; start <= decoded.size(); start = end + 1) {
        end = std::min(decoded.find('/', start), decoded.size());
        const std::string_view name = std::string_view(decoded).substr(start, end - start);
        if (name == ".." && !path.empty()) path.resize(path.rfind('/'));
        const bool is_name = !name.empty() && name != "." && name != "..";
        if (is_name || end == decoded.size()) path.append("/").append(is_name ? name : "");
    }
    return path;
}

bool is_script(std::string_view name) {
    return name.size() > 4 && ascii::equal_ignoring_case(name.substr(name.size() - 4), ".php");
}

}  // namespace tusk::server
