#include "ext/phar/registry.h"

#include "base/ascii.h"
#include "ext/phar/formats.h"
#include "ext/standard/streams/paths.h"
#include "runtime/ini.h"

namespace tusk::ext::phar {
namespace {

constexpr size_t kNowhere = std::string_view::npos;

std::string absolute(std::string_view path) {
    const Str real = real_path(path);
    if (real) return std::string(real->view());
    const Str parent = real_path(directory_name(path));
    return parent ? join_path(*parent, base_name(path)) : normalized_path(path);
}

ArchivePtr find_by_path(std::string_view path) {
    const auto& by_path = state<Registry>().by_path;
    const auto found = by_path.find(path);
    return found == by_path.end() ? nullptr : found->second;
}

ArchivePtr find_by_alias(std::string_view alias) {
    const auto& aliases = state<Registry>().aliases;
    const auto found = aliases.find(alias);
    return found == aliases.end() ? nullptr : find_by_path(found->second);
}

/// Whether there is a file, or room for one.
bool can_be_archive(const std::string& path) {
    FileStatus file;
    if (stat(path.c_str(), &file) == 0) return !S_ISDIR(file.st_mode);
    return stat(std::string(directory_name(path)).c_str(), &file) == 0 && S_ISDIR(file.st_mode);
}

[[noreturn]] void refuse_overload(std::string_view alias, const Archive& holder, std::string_view path) {
    fail(R"(alias "{}" is already used for archive "{}" cannot be overloaded with "{}")", alias, holder.path, path);
}

void give_alias(Archive& archive, std::string_view alias) {
    if (alias.empty()) return;
    if (archive.has_own_alias && alias != archive.alias) refuse_overload(alias, archive, archive.path);
    if (!is_valid_alias(alias)) fail(R"(Invalid alias "{}" specified for phar "{}")", alias, archive.path);
    if (const ArchivePtr holder = claim_alias(archive, alias)) refuse_overload(alias, *holder, archive.path);
}

void claim_own_alias(Archive& archive) {
    if (!claim_alias(archive, std::string(archive.alias))) return;
    if (archive.layout == Layout::Tar)
        fail(R"(phar error: Unable to add tar-based phar "{}", alias is already in use)", archive.path);
    if (archive.layout == Layout::Zip) {
        fail(R"(phar error: Unable to add zip-based phar "{}" with implicit alias, alias is already in use)",
             archive.path);
    }
    fail(R"(Cannot open archive "{}", alias is already in use by existing archive)", archive.path);
}

ArchivePtr load(const std::string& path, std::string_view alias) {
    std::optional<std::string> image = is_path_allowed(path) ? read_whole_file(path) : std::nullopt;
    if (!image) return nullptr;
    auto archive = std::make_shared<Archive>();
    archive->path = path;
    read_archive(*archive, Bytes::own(std::move(*image)));
    archive->has_own_alias = !archive->alias.empty();
    archive->is_known_by_path = archive->layout != Layout::Phar;
    if (!archive->has_own_alias) {
        give_alias(*archive, alias);
    } else if (!alias.empty() && alias != archive->alias) {
        fail(R"(cannot load phar "{}" with implicit alias "{}" under different alias "{}")", path, archive->alias,
             alias);
    } else {
        claim_own_alias(*archive);
    }
    return state<Registry>().by_path[path] = archive;
}

ArchivePtr find_or_load(std::string_view name, std::string_view alias) {
    const ArchivePtr archive = find_archive(name);
    if (archive) give_alias(*archive, alias);
    return archive ? archive : load(absolute(name), alias);
}

Layout layout_named_by(std::string_view path, Kind kind) {
    const std::string_view name = base_name(path);
    if (name.find(".zip") != kNowhere) return Layout::Zip;
    return name.find(".tar") != kNowhere || kind == Kind::Data ? Layout::Tar : Layout::Phar;
}

}  // namespace

bool has_scheme(std::string_view path) { return ascii::equal_ignoring_case(path.substr(0, kScheme.size()), kScheme); }

bool has_archive_extension(std::string_view path, Kind kind) {
    const std::string_view name = path.substr(path.rfind('/') + 1);
    const size_t dot = name.find('.', 1);
    if (dot == kNowhere || name.find_first_not_of('.', dot) == kNowhere) return false;
    const bool says_phar = name.ends_with(".phar") || name.find(".phar.", 1) != kNowhere;
    return kind == Kind::Any || says_phar == (kind == Kind::Executable);
}

std::optional<Url> split_url(std::string_view url, Kind kind) {
    if (url.find('\0') != kNowhere) return std::nullopt;
    if (has_scheme(url)) url.remove_prefix(kScheme.size());
    const auto first_prefix = [&](auto is_archive) -> std::optional<Url> {
        for (size_t end = 0; end < url.size();) {
            end = std::min(url.find('/', end + 1), url.size());
            const std::string_view head = url.substr(0, end);
            if (is_archive(head)) return Url{std::string(head), entry_name(url.substr(end))};
        }
        return std::nullopt;
    };
    if (auto known = first_prefix([](std::string_view head) { return find_by_alias(head) || find_by_path(head); }))
        return known;
    if (url.find("://") != kNowhere) return std::nullopt;
    return first_prefix(
        [&](std::string_view head) { return has_archive_extension(head, kind) && can_be_archive(std::string(head)); });
}

std::string url_of(const Archive& archive, std::string_view entry) {
    return fmt::format("{}{}/{}", kScheme, archive.path, entry);
}

ArchivePtr find_archive(std::string_view name) {
    if (ArchivePtr archive = find_by_alias(name)) return archive;
    if (ArchivePtr archive = find_by_path(name)) return archive;
    return find_by_path(absolute(name));
}

ArchivePtr open_archive(std::string_view name, std::string_view alias) {
    ArchivePtr archive = find_or_load(name, alias);
    if (!archive) fail(R"(unable to open phar for reading "{}")", name);
    return archive;
}

void require_executable(const Archive& archive) {
    if (archive.layout == Layout::Phar || archive.is_new || !archive.stub.empty() || !ini().get_bool("phar.readonly"))
        return;
    fail("'{}' is not a phar archive. Use PharData::__construct() for a standard zip or tar archive", archive.path);
}

ArchivePtr open_or_create_archive(std::string_view name, Kind kind, std::string_view alias) {
    const Layout layout = layout_named_by(name, kind);
    // What nothing uses is read again if it was never saved, or its file has gone.
    if (const ArchivePtr old = find_archive(name); old && !is_in_use(old)) {
        if (FileStatus file; old->is_new || stat(old->path.c_str(), &file) != 0) forget_archive(*old);
    }
    const bool was_open = find_archive(name) != nullptr;
    if (ArchivePtr archive = find_or_load(name, alias)) {
        if (was_open || archive->layout != Layout::Phar || layout == Layout::Phar) return archive;
        const bool is_zip = layout == Layout::Zip;
        fail(R"(phar {0} error: {1}"{2}" already exists as a regular phar and must be deleted from disk prior to )"
             "creating as a {0}-based phar",
             is_zip ? "zip" : "tar", is_zip ? "phar " : "", name);
    }
    auto archive = std::make_shared<Archive>();
    archive->path = absolute(name);
    archive->layout = layout;
    archive->is_data = kind == Kind::Data;
    archive->is_new = archive->is_known_by_path = true;
    if (archive->is_read_only()) fail(R"(creating archive "{}" disabled by the php.ini setting phar.readonly)", name);
    if (FileStatus file; !is_path_allowed(archive->path, Refusal::Silent) || stat(archive->path.c_str(), &file) == 0)
        fail(R"(unable to open phar for reading "{}")", name);
    if (!archive->is_data) give_alias(*archive, alias);
    archive->has_own_alias = !archive->alias.empty();
    return state<Registry>().by_path[archive->path] = archive;
}

void forget_archive(const Archive& archive) {
    Registry& registry = state<Registry>();
    const std::string path = archive.path;
    std::erase_if(registry.aliases, [&](const auto& alias) { return alias.second == path; });
    registry.by_path.erase(path);
}

ArchivePtr claim_alias(Archive& archive, std::string_view alias) {
    if (ArchivePtr holder = find_by_alias(alias); holder && holder.get() != &archive) {
        if (is_in_use(holder)) return holder;
        forget_archive(*holder);
    }
    archive.alias = alias;
    state<Registry>().aliases[archive.alias] = archive.path;
    return nullptr;
}

ArchivePtr running_archive() {
    const String* file = current_location().file;
    const std::optional<Url> url = file && has_scheme(*file) ? split_url(*file) : std::nullopt;
    return url ? find_archive(url->archive) : nullptr;
}

}  // namespace tusk::ext::phar
