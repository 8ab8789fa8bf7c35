#include "ext/standard/streams/watched_paths.h"

#include <linux/magic.h>
#include <sys/inotify.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <climits>

#include "ext/standard/streams/paths.h"

namespace tusk::ext {
namespace {

using namespace std::chrono_literals;

/// A few changes go unreported: a mount, or a write through a mapping.
constexpr auto kLongestMemory = 10s;
/// Watches count against a limit that all of a user's programs share. Half of them are kept for scripts.
constexpr size_t kMostWatches = 8192;
constexpr size_t kMostEntries = 1 << 15;

std::chrono::nanoseconds coarse_time() {
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
    return std::chrono::seconds(now.tv_sec) + std::chrono::nanoseconds(now.tv_nsec);
}

bool is_local_type(const struct statfs& system) {
    constexpr uint32_t kZfs = 0x2fc12fc1;
    constexpr uint32_t kLocal[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,     F2FS_SUPER_MAGIC,
                                   TMPFS_MAGIC,      SQUASHFS_MAGIC,  OVERLAYFS_SUPER_MAGIC, kZfs};
    return std::ranges::count(kLocal, static_cast<uint32_t>(system.f_type));
}

}  // namespace

bool is_local(const char* path) {
    struct statfs system{};
    return statfs(path, &system) == 0 && is_local_type(system);
}

bool is_local(int descriptor) {
    struct statfs system{};
    return fstatfs(descriptor, &system) == 0 && is_local_type(system);
}

std::optional<SourceVersion> settled_version_of(const FileStatus& file) {
    constexpr time_t kCoarsestTimestamp = 2;
    constexpr uint64_t kBillion = 1'000'000'000;
    if (time(nullptr) <= file.st_ctime + kCoarsestTimestamp) return std::nullopt;
    return SourceVersion{file.st_dev, file.st_ino, static_cast<uint64_t>(file.st_size),
                         static_cast<uint64_t>(file.st_ctime) * kBillion + static_cast<uint64_t>(file.st_ctim.tv_nsec)};
}

std::optional<SourceVersion> version_of(const FileStatus& file) {
    return S_ISREG(file.st_mode) ? settled_version_of(file) : std::nullopt;
}

WatchedPaths::~WatchedPaths() { stop(); }

void WatchedPaths::stop() {
    alarm_.reset();
    if (notifications_ >= 0) close(std::exchange(notifications_, -1));
    is_stopped_ = true;
    forget_all();
}

void WatchedPaths::look_now_and_then() {
    if (coarse_time() != last_look_) look_for_changes();
}

void WatchedPaths::look_for_changes() {
    last_look_ = coarse_time();
    const bool is_outdated = alarm_ && !alarm_->is_silent() && read_events();
    if (is_outdated || last_look_ - last_clearing_ > kLongestMemory || by_path_.size() > kMostEntries) forget_all();
}

bool WatchedPaths::read_events() {
    bool concerns_any = false;
    alignas(inotify_event) char buffer[4096];
    for (ssize_t size = 0; (size = read(notifications_, buffer, sizeof buffer)) > 0;) {
        for (const char* next = buffer; next < buffer + size;) {
            const auto& event = *reinterpret_cast<const inotify_event*>(next);
            concerns_any |= note_event(event);
            next += sizeof event + event.len;
        }
    }
    alarm_->set();  // NOLINT(bugprone-unchecked-optional-access): the caller has asked it
    return concerns_any;
}

bool WatchedPaths::note_event(const inotify_event& event) {
    const auto found = watches_.find(event.wd);
    if (found == watches_.end()) return event.mask & IN_Q_OVERFLOW;
    if (event.mask & IN_DELETE) return (event.mask & IN_ISDIR) && folder_names_.contains(event.name);
    // A child that matters has a watch of its own.
    const bool is_of_child = event.len > 0;
    if (is_of_child && (event.mask & IN_ATTRIB)) return false;
    Watch& watch = found->second;
    watch.changed_at = ++event_count_;
    watch.is_gone |= event.mask & IN_IGNORED;
    return !watch.is_file && !is_of_child;
}

void WatchedPaths::forget_all() {
    last_clearing_ = last_look_;
    by_path_.clear();
    entries_ = {};
    folder_names_.clear();
    working_folder_ = nullptr;
    was_asked_for_.reset();
    event_count_ = 0;
    std::erase_if(watches_, [](const auto& numbered) { return numbered.second.is_gone; });
    for (auto& [number, watch] : watches_) watch.changed_at = 0;
}

const WatchedPaths::Watch* WatchedPaths::add_watch(const std::string& path, mode_t type, uint32_t events,
                                                   Allowance allowance) {
    if (is_stopped_) return nullptr;
    if (notifications_ < 0) notifications_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (notifications_ >= 0 && !alarm_) alarm_.emplace(notifications_);
    if (!S_ISLNK(type) && !is_local(path.c_str())) return nullptr;
    const int number = inotify_add_watch(notifications_, path.c_str(), events | IN_DONT_FOLLOW | IN_MASK_ADD);
    if (number < 0) return nullptr;
    // Only adding it tells whether the file has one already.
    if (watches_.size() >= allowance.watches && !watches_.contains(number)) {
        inotify_rm_watch(notifications_, number);
        return nullptr;
    }
    return &watches_.try_emplace(number, Watch{.is_file = S_ISREG(type)}).first->second;
}

/// A folder that some process still uses does not report its own removal.
bool WatchedPaths::watch_for_removal(const Entry& parent, std::string_view name, Allowance allowance) {
    folder_names_.emplace(name);
    return add_watch(std::string(parent.real), S_IFDIR, IN_DELETE, allowance) != nullptr;
}

/// It looks once more after adding the watch, so that no change falls in between.
WatchedPaths::Entry WatchedPaths::examine(const Entry& folder, std::string_view name, Allowance allowance) {
    const std::string path = join_path(folder.real, name);
    FileStatus before;
    FileStatus file;
    if (lstat(path.c_str(), &before) != 0) {
        const Watch* watch = errno == ENOENT
                                 ? add_watch(std::string(folder.real), S_IFDIR, IN_CREATE | IN_MOVED_TO, allowance)
                                 : nullptr;
        if (!watch || lstat(path.c_str(), &file) == 0 || errno != ENOENT) return {};
        return {.kind = Kind::Missing, .watch = watch};
    }
    const mode_t type = before.st_mode;
    if (!S_ISDIR(type) && !S_ISLNK(type) && !version_of(before)) return {};
    const uint32_t events = IN_MOVE_SELF | IN_DELETE_SELF | IN_ATTRIB | (S_ISDIR(type) ? 0 : IN_MODIFY);
    const Watch* watch = add_watch(path, type, events, allowance);
    if (!watch || (S_ISDIR(type) && !watch_for_removal(folder, name, allowance))) return {};
    if (lstat(path.c_str(), &file) != 0 || file.st_ino != before.st_ino) return {};
    if (S_ISDIR(type)) return {.kind = Kind::Folder, .real = entries_.copy(path)};
    if (const std::optional<SourceVersion> version = version_of(file))
        return {.kind = Kind::File, .source = {.version = *version}, .real = entries_.copy(path), .watch = watch};

    char buffer[PATH_MAX];
    const ssize_t size = allowance.links-- > 0 ? readlink(path.c_str(), buffer, sizeof buffer) : 0;
    if (size <= 0) return {};
    const std::string_view target(buffer, static_cast<size_t>(size));
    return resolve(target[0] == '/' ? std::string(target) : join_path(folder.real, target), allowance);
}

/// Null if there is none, or it is outdated.
WatchedPaths::Entry* WatchedPaths::known_entry(std::string_view path) {
    const auto found = by_path_.find(path);
    if (found == by_path_.end()) return nullptr;
    Entry& entry = *found->second;
    if (entry.checked_at != event_count_ && entry.watch && entry.watch->changed_at > entry.checked_at) return nullptr;
    if (entry.checked_at != event_count_) entry.checked_at = event_count_;
    return &entry;
}

WatchedPaths::Entry& WatchedPaths::resolve(std::string_view path, Allowance allowance) {
    if (Entry* known = known_entry(path)) return *known;
    Entry entry{.kind = Kind::Folder, .real = "/"};
    if (path.size() > 1) {
        const size_t slash = path.rfind('/');
        const std::string_view name = path.substr(slash + 1);
        entry = resolve(path.substr(0, slash), allowance);
        if (entry.kind == Kind::File || name.find('\0') != std::string_view::npos) {
            entry = {};
        } else if (entry.kind == Kind::Folder && name == "..") {
            entry.real = directory_name(entry.real);
        } else if (entry.kind == Kind::Folder && !name.empty() && name != ".") {
            entry = examine(entry, name, allowance);
        }
    }
    entry.checked_at = event_count_;
    entry.is_known_readable = false;  // it may be a copy of its folder's
    if (const auto outdated = by_path_.find(path); outdated != by_path_.end()) return *outdated->second = entry;
    const std::string_view key = entries_.copy(path);
    return *(by_path_[key] = entries_.make<Entry>(entry));
}

WatchedPaths::Entry* WatchedPaths::find_script(std::string_view path) {
    look_now_and_then();
    Entry* entry = path.size() < PATH_MAX ? &resolve(path, {kMostWatches}) : nullptr;
    return entry && entry->kind == Kind::File ? entry : nullptr;
}

const WatchedPaths::Entry* WatchedPaths::find_repeated(std::string_view path) {
    const Entry* entry = known_entry(path);
    if (!entry) {
        const size_t bit = Hash()(path) % was_asked_for_.size();
        if (was_asked_for_[bit] && path.size() < PATH_MAX) entry = &resolve(path, {kMostWatches / 2});
        was_asked_for_.set(bit);
    }
    return entry && entry->kind != Kind::Unwatched ? entry : nullptr;
}

const WatchedPaths::Entry* WatchedPaths::find_recent(std::string_view path) {
    look_now_and_then();
    const Entry* entry = find_repeated(path);
    return entry && entry->kind == Kind::Missing ? find_current(path) : entry;
}

const WatchedPaths::Entry* WatchedPaths::find_current(std::string_view path) {
    look_for_changes();
    return find_repeated(path);
}

bool WatchedPaths::enter(const String& path) {
    const Entry* entry = path[0] == '/' ? find_current(path) : nullptr;
    if (entry && entry == working_folder_) return true;
    if (chdir(path.c_str()) != 0) return false;
    working_folder_ = entry && entry->kind == Kind::Folder ? entry : nullptr;
    return true;
}

}  // namespace tusk::ext
