#include "ext/standard/streams/paths.h"

#include <unistd.h>

#include <algorithm>
#include <climits>

#include "ext/phar/hooks.h"
#include "ext/standard/streams/paths.stub.h"
#include "ext/standard/streams/watched_paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/engine.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

constexpr size_t kNowhere = std::string_view::npos;
constexpr uint32_t kMostRealPaths = 1 << 15;

struct PathCaches : ExtensionState {
    struct Status {
        Str path;
        FileStatus status;
    };

    /// The last `stat` and the last `lstat`.
    Status last[2]{};
    /// From absolute paths to canonical ones.
    Arr real_paths = Array::make();
    /// What a search of `include_path` has found not to be in the working directory.
    std::vector<std::string> missing_folders;
    WatchedSetting open_basedir{"open_basedir"};
};

std::string absolute_path(std::string_view path) {
    char directory[PATH_MAX];
    return path.starts_with('/') || !getcwd(directory, sizeof directory) ? std::string(path)
                                                                         : join_path(directory, path);
}

std::string_view without_trailing_slashes(std::string_view path) {
    return path.substr(0, path.find_last_not_of('/') + 1);
}

// A new file in a known directory costs one system call.
Str canonical_path(Arr& cache, std::string_view path, std::optional<FileStatus>* status = nullptr) {
    const size_t slash = path.rfind('/');
    if (path.size() <= 1 || slash == kNowhere) return String::character('/');
    if (const Value* known = cache->find_name(path)) return known->as_string();
    if (const auto* watched = engine().is_renewed ? state<WatchedPaths>().find_recent(path) : nullptr)
        return watched->kind == WatchedPaths::Kind::Missing ? nullptr : String::make(watched->real);
    const Str parent = canonical_path(cache, path.substr(0, slash));
    if (!parent) return nullptr;
    const std::string_view name = path.substr(slash + 1);
    const std::string joined = join_path(*parent, name);
    FileStatus file;
    if (lstat(joined.c_str(), &file) != 0) return nullptr;
    if (status && S_ISREG(file.st_mode)) *status = file;
    char target[PATH_MAX];
    if (S_ISLNK(file.st_mode) && !realpath(joined.c_str(), target)) return nullptr;
    Str real = S_ISLNK(file.st_mode)         ? String::make(target)
               : name == ".."                ? String::make(directory_name(*parent))
               : name.empty() || name == "." ? parent
                                             : String::make(joined);
    if (cache->size() >= kMostRealPaths) cache = Array::make();
    cache->set(Key::name(*real == path ? *real : *String::make(path)), real);
    return real;
}

/// The canonical path of as much of `path` as exists, and then the rest.
std::string resolved_as_far_as_possible(std::string_view path) {
    const std::string whole = absolute_path(path);
    char real[PATH_MAX];
    for (size_t end = whole.size(); end != 0 && end != kNowhere; end = whole.rfind('/', end - 1)) {
        if (realpath(whole.substr(0, end).c_str(), real)) return normalized_path(real + whole.substr(end));
    }
    return normalized_path(whole);
}

/// Takes the next entry off a list that colons separate, in which "://" belongs to a URL.
std::string_view next_directory(std::string_view& list) {
    const std::string_view scheme = scheme_of(list);
    const std::string_view directory = list.substr(0, list.find(':', scheme.empty() ? 0 : scheme.size() + 1));
    list.remove_prefix(std::min(directory.size() + 1, list.size()));
    return directory;
}

/// Most names are in a later entry of `include_path` than ".", under one of a few top folders.
bool is_in_missing_folder(std::string_view name) {
    constexpr size_t kMost = 64;
    const size_t slash = name.find('/');
    if (slash == kNowhere) return false;
    std::vector<std::string>& missing = state<PathCaches>().missing_folders;
    if (std::ranges::count(missing, name.substr(0, slash))) return true;
    std::string folder(name.substr(0, slash));
    if (missing.size() == kMost || access(folder.c_str(), F_OK) == 0) return false;
    missing.push_back(std::move(folder));
    return true;
}

Str find_in_directory(std::string_view directory, const String& name) {
    const std::string path = join_path(directory, name);
    if (scheme_of(path).empty()) return real_path(path);
    const Located located = locate_wrapper(*String::make(path), true);
    if (located.is_plain()) return real_path(*located.path);
    return located.wrapper && located.wrapper->status(*located.path, kStatQuiet | kStatUncached, nullptr) ? located.path
                                                                                                          : nullptr;
}

}  // namespace

std::string_view base_name(std::string_view path, std::string_view suffix) {
    path = without_trailing_slashes(path);
    path.remove_prefix(path.rfind('/') + 1);
    if (path.size() > suffix.size() && path.ends_with(suffix)) path.remove_suffix(suffix.size());
    return path;
}

std::string_view directory_name(std::string_view path) {
    if (path.empty()) return path;
    const size_t slash = without_trailing_slashes(path).rfind('/');
    if (slash == kNowhere) return path[0] == '/' ? "/" : ".";
    const std::string_view directory = without_trailing_slashes(path.substr(0, slash));
    return directory.empty() ? "/" : directory;
}

std::string join_path(std::string_view directory, std::string_view name) {
    return std::string(directory).append(directory == "/" ? "" : "/").append(name);
}

std::string normalized_path(std::string_view path) {
    const std::string whole = absolute_path(path);
    std::string result;
    for (size_t start = 0, end = 0; start < whole.size(); start = end + 1) {
        end = std::min(whole.find('/', start), whole.size());
        const std::string_view name = std::string_view(whole).substr(start, end - start);
        if (name == "..") {
            result.resize(result.empty() ? 0 : result.rfind('/'));
        } else if (!name.empty() && name != ".") {
            result.append("/").append(name);
        }
    }
    return result.empty() ? "/" : result;
}

Str real_path(std::string_view path, std::optional<FileStatus>* status) {
    if (path.size() >= PATH_MAX) return nullptr;
    Arr& cache = state<PathCaches>().real_paths;
    return path.starts_with('/') ? canonical_path(cache, path, status)
                                 : canonical_path(cache, absolute_path(path), status);
}

static const WatchedPaths::Entry* watched_entry(const String& path) {
    return engine().is_renewed && path[0] == '/' ? state<WatchedPaths>().find_current(path) : nullptr;
}

std::optional<Outline> watched_outline(const String& path) {
    using enum WatchedPaths::Kind;
    const WatchedPaths::Entry* entry = watched_entry(path);
    if (!entry) return std::nullopt;
    return Outline{entry->kind == File, entry->kind == Folder, entry->source.version.size};
}

bool path_exists(const String& path) {
    const std::optional<Outline> outline = watched_outline(path);
    return outline ? outline->is_file || outline->is_folder : access(path.c_str(), F_OK) == 0;
}

bool is_path_readable(const String& path) {
    const WatchedPaths::Entry* entry = watched_entry(path);
    if (entry && (entry->is_known_readable || entry->kind == WatchedPaths::Kind::Missing))
        return entry->is_known_readable;
    const bool is_readable = access(path.c_str(), R_OK) == 0;
    if (entry) entry->is_known_readable = is_readable;
    return is_readable;
}

bool enter_folder(const String& path) {
    return engine().is_renewed ? state<WatchedPaths>().enter(path) : chdir(path.c_str()) == 0;
}

Str resolve_include_path(const String& name) {
    if (name.contains_nul()) return nullptr;
    const std::string_view text = name;
    if (const std::string_view scheme = scheme_of(text); !scheme.empty()) {
        return ascii::equal_ignoring_case(text.substr(0, 8), "file:///") ? real_path(text.substr(7)) : nullptr;
    }
    if (Str entry = phar::find_included_entry(name)) return entry;
    if (text.starts_with('/') || text.starts_with("./") || text.starts_with("../")) return real_path(text);
    const std::string directories(ini().get_string("include_path"));
    bool has_skipped = false;
    for (std::string_view rest = directories; !rest.empty();) {
        const std::string_view directory = next_directory(rest);
        if (directory == "." && !rest.empty() && is_in_missing_folder(text)) {
            has_skipped = true;
        } else if (Str found = find_in_directory(directory, name)) {
            return found;
        }
    }
    // Another process may have made the folder since.
    if (Str found = has_skipped ? find_in_directory(".", name) : nullptr) return found;
    const String* script = current_location().file;
    return script && script->view().find('/') != kNowhere ? find_in_directory(directory_name(*script), name) : nullptr;
}

std::optional<FileStatus> cached_status(const String& path, int flags) {
    PathCaches& caches = state<PathCaches>();
    PathCaches::Status& last = caches.last[flags & kStatLink];
    if (last.path && *last.path == path) return last.status;
    const auto [wrapper, local] = locate_wrapper(path);
    const std::optional<FileStatus> file =
        wrapper ? wrapper->status(*local, flags | kStatUncached, nullptr) : std::nullopt;
    if (file) last = {path, *file};
    if (file && !S_ISLNK(file->st_mode)) caches.last[0] = last;
    return file;
}

void forget_file_status() {
    for (PathCaches::Status& last : state<PathCaches>().last) last.path = nullptr;
    state<PathCaches>().missing_folders.clear();
    state<WatchedPaths>().suspect_change();
}

void forget_paths() {
    forget_file_status();
    state<PathCaches>().real_paths = Array::make();
}

bool is_path_allowed(std::string_view path, Refusal refusal) {
    if (state<PathCaches>().open_basedir.text().empty()) return true;
    const std::string_view allowed = ini().get_string("open_basedir");
    const std::string wanted = join_path(resolved_as_far_as_possible(path), "");
    for (std::string_view rest = allowed; !rest.empty();) {
        if (wanted.starts_with(join_path(resolved_as_far_as_possible(next_directory(rest)), ""))) return true;
    }
    if (refusal == Refusal::Silent) return false;
    function_warning("open_basedir restriction in effect. File({}) is not within the allowed path(s): ({})", path,
                     allowed);
    errno = EPERM;
    return false;
}

Str php_basename(String& path, String& suffix) { return String::make(base_name(path, suffix)); }

Str php_dirname(String& path, int64_t levels) {
    if (levels < 1) throw_argument_value_error(2, "must be greater than or equal to 1");
    std::string_view directory = path;
    for (size_t before = SIZE_MAX; levels > 0 && directory.size() < before; --levels) {
        before = directory.size();
        directory = directory_name(directory);
    }
    return String::make(directory);
}

Value php_pathinfo(String& path, int64_t flags) {
    constexpr int64_t kAllParts = 15;
    const std::string_view name = base_name(path);
    const size_t dot = name.rfind('.');
    Arr parts = Array::make();
    if ((flags & 1) && !path.is_empty()) parts->set_name("dirname", Value::string(directory_name(path)));
    if (flags & 2) parts->set_name("basename", Value::string(name));
    if ((flags & 4) && dot != kNowhere) parts->set_name("extension", Value::string(name.substr(dot + 1)));
    if (flags & 8) parts->set_name("filename", Value::string(name.substr(0, dot)));
    if (flags == kAllParts) return parts;
    return parts->is_empty() ? String::empty() : parts->value_at(0);
}

Value php_realpath(String& path) {
    const Str real = real_path(require_path(path));
    return real && path_exists(*real) && is_path_allowed(*real) ? Value(real) : Value(false);
}

Value php_stream_resolve_include_path(String& name) { return or_false(resolve_include_path(require_path(name))); }

void php_clearstatcache(bool also_real_paths, String& path) {
    require_path(path, 2);
    also_real_paths ? forget_paths() : forget_file_status();
}

Arr php_realpath_cache_get() {
    Arr entries = Array::make();
    const int64_t expiry = time(nullptr) + ini().get_int("realpath_cache_ttl");
    for (auto [path, real] : *state<PathCaches>().real_paths) {
        FileStatus file;
        Arr entry = Array::make();
        entry->set_name("key", path.as_string().hash());
        entry->set_name("is_dir", stat(real.as_string().c_str(), &file) == 0 && S_ISDIR(file.st_mode));
        entry->set_name("realpath", real);
        entry->set_name("expires", expiry);
        entries->add(path, std::move(entry));
    }
    return entries;
}

int64_t php_realpath_cache_size() {
    size_t size = 0;
    for (auto [path, real] : *state<PathCaches>().real_paths) size += path.as_string().size() + real.as_string().size();
    return static_cast<int64_t>(size);
}

}  // namespace tusk::ext
