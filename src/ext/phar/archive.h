// An archive in memory, whatever its format. Each change writes the whole file anew, unless it is buffering.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "ext/standard/streams/tree.h"
#include "runtime/errors.h"

namespace tusk::ext::phar {

/// What went wrong with an archive. Methods turn it into a PHP exception, and the wrapper into a warning.
struct Failure {
    std::string message;
};

template <class... Args>
[[noreturn]] void fail(tusk::Format<Args...> format, const Args&... args) {
    throw Failure{fmt::vformat(format, fmt::make_format_args(args...))};
}

/// Runs `action` with its failure thrown as `class_name`.
template <class Action>
auto raising(std::string_view class_name, Action action) {
    try {
        return action();
    } catch (const Failure& failure) {
        throw_exception(class_name, "{}", failure.message);
    }
}

// The values of the constants of Phar.
enum class Layout : uint8_t { Phar = 1, Tar, Zip };
enum class Compression : uint16_t { None = 0, Gzip = 0x1000, Bzip2 = 0x2000 };
enum class Signing : uint8_t { None, Md5, Sha1, Sha256, Sha512, OpenSsl = 16, OpenSslSha256, OpenSslSha512 };

/// A part of a shared buffer, which is outside `memory_limit` as an archive on disk would be.
struct Bytes {
    static Bytes own(std::string text);
    Bytes part(std::string_view inner) const { return {owner, inner}; }

    std::shared_ptr<const std::string> owner;
    std::string_view view;
};

struct Entry {
    /// Without a slash at either end.
    std::string name;
    Bytes stored;
    Compression compression = Compression::None;
    size_t size = 0;
    uint32_t crc = 0;
    bool is_crc_checked = true;
    uint32_t permissions = 0666;
    int64_t modified = 0;
    bool is_directory = false;
    /// Serialized, and empty for none.
    std::string metadata;
    /// The target of a link in a tar file.
    std::string link;
    bool is_hard_link = false;
    /// The outside path that `Phar::mount` put here. Such entries are not saved.
    std::string mounted;
    uint64_t order = 0;
    int readers = 0;
    int writers = 0;
};

using EntryPtr = std::shared_ptr<Entry>;

class Archive {
public:
    EntryPtr find(std::string_view name) const;
    /// Replaces any entry of the same name.
    EntryPtr add(Entry entry);
    void remove(std::string_view name);
    /// Also for one that only the names of other entries imply.
    bool has_directory(std::string_view name) const;
    /// The entries below a directory, at any depth.
    std::vector<EntryPtr> entries_below(std::string_view directory) const;
    /// What is saved, in the order of adding.
    std::vector<EntryPtr> saved_entries() const;
    /// Where a mount puts `name`, or empty.
    std::string mounted_path(std::string_view name) const;

    /// Decompressed and checked, through any links.
    Bytes contents(Entry& entry) const;
    static void set_contents(Entry& entry, std::string_view bytes);
    void recompress(Entry& entry, Compression wanted) const;

    /// Whether `phar.readonly` forbids changes.
    bool is_read_only() const;
    /// A new phar gets no file while it has neither an entry nor, as `has_new_stub` says, a stub of its own.
    void save(bool has_new_stub = false);

    std::string path;
    Layout layout = Layout::Phar;
    Compression compression = Compression::None;
    bool is_data = false;
    bool is_new = false;
    bool is_buffering = false;
    bool is_modified = false;
    std::string stub;
    std::string alias;
    /// Whether the alias belongs in the file, and so cannot be replaced by another on opening.
    bool has_own_alias = false;
    /// Whether `getAlias` gives the path for want of an alias.
    bool is_known_by_path = false;
    std::string metadata;
    std::string version = "1.1.1";
    Signing signing = Signing::None;
    std::string signature;
    std::string private_key;
    int64_t newest = 0;

    std::map<std::string, EntryPtr, std::less<>> entries;
    std::set<std::string, std::less<>> implied_directories;

private:
    uint64_t next_order_ = 0;
};

using ArchivePtr = std::shared_ptr<Archive>;

constexpr std::string_view kStubName = ".phar/stub.php";
constexpr std::string_view kAliasName = ".phar/alias.txt";
constexpr std::string_view kHaltToken = "__HALT_COMPILER();";

inline bool is_magic(std::string_view name) {
    return name == ".phar" || name.starts_with(".phar/") || name.starts_with(".phar\\");
}
inline bool is_valid_alias(std::string_view alias) { return alias.find_first_of("/\\:;\r\n") == std::string::npos; }
/// Why a name may not be given to an entry, or empty.
std::string_view name_problem(std::string_view name);
std::string default_stub(std::string_view index, std::string_view web_index);

/// Nothing if it cannot be read.
std::optional<std::string> read_whole_file(const std::string& path);

}  // namespace tusk::ext::phar
