// The cache's files: checksummed entries in a folder that only the user can enter. Any failure is just a miss.
#pragma once

#include <sys/types.h>

#include <optional>
#include <string>
#include <system_error>

#include "base/arena.h"

namespace tusk::vm::cache {

struct Digest {
    uint64_t high;
    uint64_t low;

    bool operator==(const Digest&) const = default;
    /// Of `bytes` and, if given, of all that went into `before`.
    static Digest of(std::string_view bytes, Digest before = {});
};

class Store {
public:
    /// `$XDG_CACHE_HOME/tusk` or `~/.cache/tusk`; empty if neither is set.
    static std::string default_folder();
    /// Makes the folder if need be. Nothing if it cannot, or if anyone else could have written there.
    static std::optional<Store> open(std::string folder, uint64_t most_bytes);
    /// Removes the entries, and nothing else that may be in the folder.
    static std::error_code clear(const std::string& folder);

    /// The bytes are in `arena`.
    std::optional<std::string_view> read(Digest key, Arena& arena) const;
    void write(Digest key, std::string_view bytes) const;
    /// An alias is a second way to a key, kept as a symbolic link.
    std::optional<Digest> read_alias(Digest alias) const;
    void write_alias(Digest alias, Digest key) const;

private:
    Store(std::string folder, uid_t owner, uint64_t most_bytes)
        : folder_(std::move(folder)), owner_(owner), most_bytes_(most_bytes) {}

    std::string path_of(Digest key) const;
    /// For an entry that has just been written.
    void trim_at_times(Digest key, uint64_t size) const;

    std::string folder_;
    uid_t owner_;
    uint64_t most_bytes_;
};

}  // namespace tusk::vm::cache
