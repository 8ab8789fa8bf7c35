// Where sessions are kept: PHP's "save handlers".
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "runtime/string.h"

namespace tusk::ext::session {

inline constexpr size_t kLongestId = 256;
inline constexpr std::string_view kIdRule = R"(Only the A-Z, a-z, 0-9, "-", and "," characters are allowed)";

/// As the settings `session.sid_length` and `session.sid_bits_per_character` say.
Str make_random_id();
bool is_valid_id(std::string_view id);

class Store {
public:
    virtual ~Store() = default;

    virtual bool open(const String& path, const String& name) = 0;
    /// Does nothing unless it is open.
    virtual bool close() = 0;
    /// Null on failure; empty for a new session.
    virtual Str read(const String& id) = 0;
    virtual bool write(const String& id, const String& data) = 0;
    /// In place of `write`, when the data has not changed.
    virtual bool touch(const String& id, const String& data) = 0;
    virtual bool destroy(const String& id) = 0;
    /// How many sessions it removed; nothing on failure.
    virtual std::optional<int64_t> collect_garbage(int64_t lifetime) = 0;
    virtual Str create_id() { return make_random_id(); }
    /// Nothing if it cannot tell.
    virtual std::optional<bool> contains(const String& id) = 0;

    /// The warning for a failed `write` or `touch`.
    virtual std::string describe_write_failure(std::string_view path, bool was_touch) const = 0;
};

/// A file per session, locked while the session is open.
std::unique_ptr<Store> make_file_store();

}  // namespace tusk::ext::session
