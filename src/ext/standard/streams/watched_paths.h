// For an engine that serves many requests: what the paths of its scripts lead to, kept until the kernel reports a
// change. So including a file takes no system call, and an edit still takes effect at once.
#pragma once

#include <chrono>
#include <deque>

#include "ext/standard/streams/stream.h"
#include "runtime/extension_state.h"
#include "runtime/name_table.h"
#include "runtime/source_files.h"

namespace tusk::ext {

/// A file on any other kind of file system may change without this kernel knowing.
bool is_local(const char* path);
/// Nothing unless it is a regular file, whose last change is so long ago that another would show.
std::optional<SourceVersion> version_of(const FileStatus& file);

class WatchedPaths : public LastingState {
public:
    struct Entry {
        /// Interned. Null if the path cannot be watched, as on a network file system.
        String* real = nullptr;
        std::optional<SourceVersion> version;
    };

    ~WatchedPaths() override;
    void end_request() override { suspect_change(); }
    /// For when this process may have changed a file.
    void suspect_change() { last_look_ = {}; }

    /// Null if the path is not known. An entry holds until the next call.
    const Entry* find(std::string_view absolute_path);
    /// The same, but it starts to watch the path.
    const Entry* watch(std::string_view absolute_path);

private:
    using Clock = std::chrono::steady_clock;

    void look_for_changes();
    const Entry* resolve(std::string_view path, int links_left);
    std::optional<Entry> examine(const std::string& path, int links_left);
    bool add_watch(const std::string& path, const FileStatus& file);

    int notifications_ = -1;
    size_t watch_count_ = 0;
    Clock::time_point last_look_;
    Clock::time_point last_clearing_;
    NameTable<Entry> by_path_;
    std::deque<Entry> entries_;
};

}  // namespace tusk::ext
