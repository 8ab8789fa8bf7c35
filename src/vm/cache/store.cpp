#include "vm/cache/store.h"

#include <fcntl.h>
#include <fmt/compile.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstring>
#include <filesystem>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "base/descriptor.h"

namespace tusk::vm::cache {
namespace {

namespace fs = std::filesystem;

/// Each has its share of the size, so that trimming reads only a part of the cache.
constexpr unsigned kShards = 16;
constexpr uint64_t kBlockSize = 4096;

std::string shard_path(const std::string& folder, uint64_t number) { return fmt::format("{}/{:x}", folder, number); }
std::string path_in(std::string_view folder, Digest key) {
    return fmt::format(FMT_COMPILE("{}/{:x}/{:016x}{:016x}"), folder, key.high % kShards, key.high, key.low);
}

std::string parent_of(const std::string& path) { return path.substr(0, path.rfind('/')); }
uint64_t checksum(Digest key, std::string_view bytes) { return Digest::of(bytes, key).low; }
uint64_t space_for(uint64_t size) { return (size / kBlockSize + 1) * kBlockSize; }

/// Not inside another user's folder: `sudo` may keep HOME, and would leave there what its owner cannot use.
bool make_folder(const std::string& path) {
    const std::string parent = parent_of(path);
    struct stat status{};
    if (parent.empty()) return false;
    const bool is_ours = stat(parent.c_str(), &status) == 0 ? status.st_uid == geteuid() || (status.st_mode & S_ISVTX)
                                                            : make_folder(parent);
    return is_ours && (mkdir(path.c_str(), S_IRWXU) == 0 || errno == EEXIST);
}

/// Writing past the limit would raise a signal.
bool fits_file_limit(uint64_t size) {
    rlimit limit{};
    return getrlimit(RLIMIT_FSIZE, &limit) == 0 && size <= limit.rlim_cur;
}

/// Removes the files used longest ago, among them any that a killed writer left.
void trim(const std::string& shard, uint64_t most_bytes) {
    struct File {
        time_t used;
        uint64_t space;
        std::string path;
    };
    std::vector<File> files;
    std::error_code error;
    for (fs::directory_iterator entry(shard, error), end; entry != end; entry.increment(error)) {
        struct stat status{};
        if (lstat(entry->path().c_str(), &status) != 0) continue;
        const time_t used = std::max(status.st_atime, status.st_mtime);
        files.push_back({used, space_for(static_cast<uint64_t>(status.st_size)), entry->path()});
    }
    std::ranges::sort(files, std::greater(), &File::used);
    uint64_t total = 0;
    for (const File& file : files) {
        total += file.space;
        if (total > most_bytes) unlink(file.path.c_str());
    }
}

}  // namespace

Digest Digest::of(std::string_view bytes, Digest before) {
    const XXH128_hash_t own = XXH3_128bits(bytes.data(), bytes.size());
    const uint64_t both[] = {own.high64, own.low64, before.high, before.low};
    const XXH128_hash_t hash = XXH3_128bits(both, sizeof both);
    return {hash.high64, hash.low64};
}

std::string Store::default_folder() {
    // The specification has relative paths ignored.
    if (const char* base = secure_getenv("XDG_CACHE_HOME"); base && *base == '/') return fmt::format("{}/tusk", base);
    const char* home = secure_getenv("HOME");
    return home && *home == '/' ? fmt::format("{}/.cache/tusk", home) : "";
}

std::optional<Store> Store::open(std::string folder, uint64_t most_bytes) {
    struct stat status{};
    const auto exists = [&] { return stat(folder.c_str(), &status) == 0; };
    if (!exists() && !(make_folder(folder) && exists())) return std::nullopt;
    if (!S_ISDIR(status.st_mode) || status.st_uid != geteuid() || (status.st_mode & (S_IRWXG | S_IRWXO)))
        return std::nullopt;
    return Store(std::move(folder), status.st_uid, most_bytes);
}

std::error_code Store::clear(const std::string& folder) {
    std::error_code error;
    for (unsigned shard = 0; shard < kShards && !folder.empty() && !error; ++shard)
        fs::remove_all(shard_path(folder, shard), error);
    return error;
}

std::string Store::path_of(Digest key) const { return path_in(folder_, key); }

std::optional<std::string_view> Store::read(Digest key, Arena& arena) const {
    const Descriptor file(::open(path_of(key).c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
    struct stat status{};
    uint64_t sum = 0;
    if (!file || fstat(file.get(), &status) != 0 || status.st_uid != owner_) return std::nullopt;
    const auto size = static_cast<size_t>(status.st_size);
    if (size < sizeof sum || size > most_bytes_ / kShards) return std::nullopt;
    auto* block = static_cast<char*>(arena.allocate(size));
    if (::read(file.get(), block, size) != status.st_size) return std::nullopt;
    std::memcpy(&sum, block, sizeof sum);
    const std::string_view bytes(block + sizeof sum, size - sizeof sum);
    return sum == checksum(key, bytes) ? std::optional(bytes) : std::nullopt;
}

void Store::write(Digest key, std::string_view bytes) const {
    uint64_t sum = checksum(key, bytes);
    const uint64_t size = sizeof sum + bytes.size();
    const uint64_t share = most_bytes_ / kShards;
    if (space_for(size) > share || !fits_file_limit(size)) return;

    const std::string path = path_of(key);
    const std::string draft = fmt::format("{}.{}", path, getpid());
    const auto create = [&] {
        return ::open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    };
    const int created = create();
    const Descriptor file(created < 0 && errno == ENOENT && make_folder(parent_of(path)) ? create() : created);
    if (!file) return;
    const iovec parts[] = {{&sum, sizeof sum}, {const_cast<char*>(bytes.data()), bytes.size()}};
    if (writev(file.get(), parts, 2) != static_cast<ssize_t>(size) || rename(draft.c_str(), path.c_str()) != 0)
        unlink(draft.c_str());

    trim_at_times(key, size);
}

std::optional<Digest> Store::read_alias(Digest alias) const {
    constexpr size_t kDigits = 16;
    char target[sizeof "../0/" + 2 * kDigits];
    if (readlink(path_of(alias).c_str(), target, sizeof target) != sizeof target - 1) return std::nullopt;
    const char* low = std::end(target) - 1 - kDigits;
    Digest key{};
    std::from_chars(low - kDigits, low, key.high, 16);
    std::from_chars(low, low + kDigits, key.low, 16);
    return key;
}

void Store::write_alias(Digest alias, Digest key) const {
    if (space_for(0) > most_bytes_ / kShards) return;
    const std::string path = path_of(alias);
    const auto create = [&] { return symlink(path_in("..", key).c_str(), path.c_str()) == 0; };
    if (!create() && (errno == ENOENT ? make_folder(parent_of(path)) : errno == EEXIST && unlink(path.c_str()) == 0))
        create();
    trim_at_times(alias, 0);
}

// The key serves as a die: on average a shard is trimmed whenever a sixteenth of its share has been written.
void Store::trim_at_times(Digest key, uint64_t size) const {
    const uint64_t share = most_bytes_ / kShards;
    if (key.low % (share / 16) < space_for(size)) trim(parent_of(path_of(key)), share - share / 4);
}

}  // namespace tusk::vm::cache
