#include "ext/standard/streams/open_files.h"

#include <fcntl.h>

#include <algorithm>

#include "base/descriptor.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/watched_paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/engine.h"

namespace tusk::ext {
namespace {

constexpr size_t kMostFiles = 64;
/// One that is deleted keeps its space on the disk until it is closed.
constexpr uint64_t kLargestFile = 256 << 10;
constexpr std::chrono::seconds kLongestOpen{10};

class OpenFiles : public LastingState {
public:
    /// Only here, since closing a file drops the locks that a library such as SQLite has on it.
    void end_request() override {
        if (!files_.empty() && Clock::now() - first_opened_ > kLongestOpen) files_.clear();
    }

    const Descriptor* find_or_open(const String& path, const SourceVersion& version) {
        if (const auto known = std::ranges::find(files_, version, &File::version); known != files_.end())
            return &known->descriptor;
        if (files_.size() == kMostFiles || !is_already_busy(version.device)) return nullptr;
        Descriptor descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
        FileStatus file;
        if (!descriptor || fstat(descriptor.get(), &file) != 0 || version_of(file) != version) return nullptr;
        if (files_.empty()) first_opened_ = Clock::now();
        return &files_.emplace_back(File{version, std::move(descriptor)}).descriptor;
    }

private:
    using Clock = std::chrono::steady_clock;

    struct File {
        SourceVersion version;
        Descriptor descriptor;
    };

    /// An open file stops its file system from being unmounted, which the working directory does anyway.
    static bool is_already_busy(uint64_t device) {
        FileStatus directory;
        return stat(".", &directory) == 0 && directory.st_dev == device;
    }

    std::vector<File> files_;
    Clock::time_point first_opened_;
};

}  // namespace

Str read_open_file(const String& path) {
    if (!engine().is_renewed || path[0] != '/' || !locate_wrapper(path, true).is_plain() ||
        !is_path_allowed(path, Refusal::Silent))
        return nullptr;
    const WatchedPaths::Entry* entry = state<WatchedPaths>().find_current(path);
    if (!entry || entry->kind != WatchedPaths::Kind::File) return nullptr;
    const SourceVersion version = entry->source.version;
    const bool is_small = version.size > 0 && version.size <= kLargestFile;
    const Descriptor* file = is_small ? state<OpenFiles>().find_or_open(path, version) : nullptr;
    if (!file) return nullptr;
    // Asking for a byte more, in the place of the final NUL, shows whether the file has just grown.
    Str text = String::allocate(version.size);
    if (std::cmp_not_equal(pread(file->get(), text->data(), version.size + 1, 0), version.size)) return nullptr;
    engine().resources.skip_id();
    return text;
}

}  // namespace tusk::ext
