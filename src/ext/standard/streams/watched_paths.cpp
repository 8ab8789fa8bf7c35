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

/// Less than it takes to have another process change a file and to hear back from it.
constexpr auto kTrustedTime = 50us;
/// A few changes go unreported: a mount, or a write through a mapping.
constexpr auto kLongestMemory = 10s;
/// Watches count against a limit that all of a user's programs share.
constexpr size_t kMostWatches = 8192;
constexpr int kMostLinks = 40;

}  // namespace

bool is_local(const char* path) {
    constexpr uint32_t kZfs = 0x2fc12fc1;
    constexpr uint32_t kLocal[] = {EXT4_SUPER_MAGIC, XFS_SUPER_MAGIC, BTRFS_SUPER_MAGIC,     F2FS_SUPER_MAGIC,
                                   TMPFS_MAGIC,      SQUASHFS_MAGIC,  OVERLAYFS_SUPER_MAGIC, kZfs};
    struct statfs system{};
    return statfs(path, &system) == 0 && std::ranges::count(kLocal, static_cast<uint32_t>(system.f_type));
}

std::optional<SourceVersion> version_of(const FileStatus& file) {
    constexpr time_t kCoarsestTimestamp = 2;
    constexpr uint64_t kBillion = 1'000'000'000;
    if (!S_ISREG(file.st_mode) || time(nullptr) <= file.st_ctime + kCoarsestTimestamp) return std::nullopt;
    return SourceVersion{file.st_dev, file.st_ino, static_cast<uint64_t>(file.st_size),
                         static_cast<uint64_t>(file.st_ctime) * kBillion + static_cast<uint64_t>(file.st_ctim.tv_nsec)};
}

WatchedPaths::~WatchedPaths() {
    if (notifications_ >= 0) close(notifications_);
}

// Each watch is on one file, folder or link itself, so any event is of a change that matters.
void WatchedPaths::look_for_changes() {
    const Clock::time_point now = Clock::now();
    if (now - last_look_ < kTrustedTime) return;
    last_look_ = now;
    bool has_changed = now - last_clearing_ > kLongestMemory;
    char events[4096];
    while (notifications_ >= 0 && read(notifications_, events, sizeof events) > 0) has_changed = true;
    if (!has_changed) return;
    last_clearing_ = now;
    by_path_ = {};
    entries_.clear();
}

bool WatchedPaths::add_watch(const std::string& path, const FileStatus& file) {
    if (notifications_ < 0) notifications_ = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch_count_ >= kMostWatches || (!S_ISLNK(file.st_mode) && !is_local(path.c_str()))) return false;
    // On a folder, the last two would report all that happens inside it.
    const uint32_t events = IN_MOVE_SELF | IN_DELETE_SELF | (S_ISDIR(file.st_mode) ? 0 : IN_MODIFY | IN_ATTRIB);
    const int number = inotify_add_watch(notifications_, path.c_str(), events | IN_DONT_FOLLOW);
    if (number >= 0) watch_count_ = std::max(watch_count_, static_cast<size_t>(number));
    return number >= 0;
}

/// `path` is in a canonical folder. Nothing if it cannot be remembered yet.
std::optional<WatchedPaths::Entry> WatchedPaths::examine(const std::string& path, int links_left) {
    FileStatus before;
    FileStatus file;
    if (lstat(path.c_str(), &before) != 0 || (S_ISREG(before.st_mode) && !version_of(before))) return std::nullopt;
    if (!add_watch(path, before)) return Entry();
    if (lstat(path.c_str(), &file) != 0 || file.st_ino != before.st_ino) return std::nullopt;
    if (!S_ISLNK(file.st_mode)) return Entry{&intern(path), version_of(file)};

    char buffer[PATH_MAX];
    const ssize_t size = links_left > 0 ? readlink(path.c_str(), buffer, sizeof buffer) : 0;
    if (size <= 0) return std::nullopt;
    const std::string_view target(buffer, static_cast<size_t>(size));
    const Entry* entry =
        resolve(target[0] == '/' ? std::string(target) : join_path(directory_name(path), target), links_left - 1);
    return entry ? std::optional(*entry) : std::nullopt;
}

const WatchedPaths::Entry* WatchedPaths::resolve(std::string_view path, int links_left) {
    if (const Entry* known = by_path_.find(path)) return known;
    std::optional<Entry> entry = Entry{&String::character('/'), {}};
    if (path.size() > 1) {
        const size_t slash = path.rfind('/');
        const Entry* folder = resolve(path.substr(0, slash), links_left);
        if (!folder || !folder->real) return folder;
        const std::string_view name = path.substr(slash + 1);
        if (folder->version) return nullptr;
        entry = name.empty() || name == "." ? *folder
                : name == ".."              ? Entry{&intern(directory_name(*folder->real)), {}}
                                            : examine(join_path(*folder->real, name), links_left);
    }
    if (!entry) return nullptr;
    by_path_.set(intern(path), entries_.emplace_back(*entry));
    return &entries_.back();
}

const WatchedPaths::Entry* WatchedPaths::find(std::string_view absolute_path) {
    if (entries_.empty()) return nullptr;
    look_for_changes();
    const Entry* known = by_path_.find(absolute_path);
    return known && known->real ? known : nullptr;
}

const WatchedPaths::Entry* WatchedPaths::watch(std::string_view absolute_path) {
    if (const Entry* known = find(absolute_path)) return known;
    look_for_changes();
    const Entry* entry = absolute_path.size() < PATH_MAX ? resolve(absolute_path, kMostLinks) : nullptr;
    return entry && entry->real ? entry : nullptr;
}

}  // namespace tusk::ext
