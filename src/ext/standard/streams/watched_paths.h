// For an engine that serves many requests: what its paths lead to, kept until the kernel reports a change. So including
// a file or asking whether one exists takes no system call, and an edit still takes effect at once.
#pragma once

#include <bitset>
#include <boost/unordered/unordered_flat_map.hpp>
#include <chrono>
#include <unordered_map>
#include <unordered_set>

#include "base/arena.h"
#include "ext/standard/streams/input_alarm.h"
#include "ext/standard/streams/stream.h"
#include "runtime/extension_state.h"
#include "runtime/source_files.h"

struct inotify_event;

namespace tusk::ext {

/// A file on any other kind of file system may change without this kernel knowing.
bool is_local(const char* path);
bool is_local(int descriptor);
/// Nothing unless its last change is so long ago that another would show.
std::optional<SourceVersion> settled_version_of(const FileStatus& file);
/// The same, for regular files only.
std::optional<SourceVersion> version_of(const FileStatus& file);

class WatchedPaths : public LastingState {
    struct Watch;

public:
    enum class Kind : uint8_t { Unwatched, Missing, Folder, File };

    struct Entry {
        Kind kind = Kind::Unwatched;
        /// Whether that has been found out, for `is_readable`.
        mutable bool is_known_readable = false;
        /// The count of all events when it was last known to hold.
        uint32_t checked_at = 0;
        /// For `include` to fill in, but for the version of a file.
        SourceIdentity source{};
        void* compiled = nullptr;
        /// The canonical path.
        std::string_view real{};
        /// On the file itself, or on the folder that a name is missing from.
        const Watch* watch = nullptr;
    };

    ~WatchedPaths() override;
    void end_request() override { suspect_change(); }
    /// For when this process may have changed a file, or waited for one that has.
    void suspect_change() { last_look_ = {}; }
    /// For a forked process, which would take its parent's events, and one whose user or root changes.
    void stop();

    // These take absolute paths, and give null for those that are not watched. An entry holds until the next call.
    /// A change by another process is seen within a tick of the system's clock.
    Entry* find_script(std::string_view path);
    /// The same, but it watches only a path that has been asked for before. That one is missing is never outdated.
    const Entry* find_recent(std::string_view path);
    /// Likewise, and nothing is outdated.
    const Entry* find_current(std::string_view path);

    /// `chdir`, unless it is known to change nothing. No other way of changing the folder may be used.
    bool enter(const String& path);

private:
    struct Watch {
        /// The count of all events after its own last.
        uint32_t changed_at = 0;
        bool is_file = false;
        bool is_gone = false;
    };
    struct Hash {
        size_t operator()(std::string_view path) const { return String::hash_of(path); }
    };
    /// How much may be spent on a path.
    struct Allowance {
        size_t watches;
        int links = 40;
    };

    void look_now_and_then();
    void look_for_changes();
    // These give whether the events may concern any path.
    bool read_events();
    bool note_event(const inotify_event& event);
    void forget_all();
    Entry* known_entry(std::string_view path);
    const Entry* find_repeated(std::string_view path);
    Entry& resolve(std::string_view path, Allowance allowance);
    Entry examine(const Entry& folder, std::string_view name, Allowance allowance);
    const Watch* add_watch(const std::string& path, mode_t type, uint32_t events, Allowance allowance);
    bool watch_for_removal(const Entry& parent, std::string_view name, Allowance allowance);

    int notifications_ = -1;
    std::optional<InputAlarm> alarm_;
    bool is_stopped_ = false;
    uint32_t event_count_ = 0;
    std::chrono::nanoseconds last_look_{};
    std::chrono::nanoseconds last_clearing_{};
    boost::unordered_flat_map<std::string_view, Entry*, Hash> by_path_;
    Arena entries_;
    std::unordered_map<int, Watch> watches_;
    /// The last parts of the paths of watched folders.
    std::unordered_set<std::string> folder_names_;
    const Entry* working_folder_ = nullptr;
    /// By hash.
    std::bitset<1 << 16> was_asked_for_;
};

}  // namespace tusk::ext
