#include "ext/standard/streams/folder_reader.h"

#include <algorithm>
#include <map>

#include "ext/standard/streams/watched_paths.h"
#include "runtime/engine.h"

namespace tusk::ext {

class FolderReader::Listings : public LastingState {
public:
    /// Null if the folder has to be read as usual.
    std::shared_ptr<const Listing> find_or_read(DIR* folder) {
        FileStatus status;
        const auto version = fstat(dirfd(folder), &status) == 0 ? settled_version_of(status) : std::nullopt;
        if (!version) return nullptr;
        if (name_count_ > kMostNames) {
            by_file_.clear();
            name_count_ = 0;
        }
        Known& known = by_file_[{status.st_dev, status.st_ino}];
        if (known.version != *version) {
            known = {*version, is_local(dirfd(folder)) ? read_whole(folder) : nullptr};
            name_count_ += known.listing ? known.listing->size() + 1 : 1;
        }
        return known.listing;
    }

private:
    static constexpr size_t kLongestListing = 512;
    static constexpr size_t kMostNames = 8192;

    struct Known {
        SourceVersion version;
        std::shared_ptr<const Listing> listing;
    };

    static std::shared_ptr<const Listing> read_whole(DIR* folder) {
        auto listing = std::make_shared<Listing>();
        while (listing->size() <= kLongestListing) {
            errno = 0;
            const dirent* entry = readdir(folder);
            if (!entry && errno == 0) return listing;
            if (!entry) break;
            // The library's entry ends with its name.
            std::memcpy(&listing->emplace_back(), entry, std::min<size_t>(entry->d_reclen, sizeof(dirent)));
        }
        rewinddir(folder);
        return nullptr;
    }

    std::map<std::pair<dev_t, ino_t>, Known> by_file_;
    size_t name_count_ = 0;
};

std::unique_ptr<FolderReader> FolderReader::open(const char* path) {
    DIR* folder = opendir(path);
    return folder ? std::make_unique<FolderReader>(folder) : nullptr;
}

const dirent* FolderReader::next() {
    if (position_ == 0 && engine().is_renewed) listing_ = state<Listings>().find_or_read(folder_.get());
    const size_t position = position_++;
    if (!listing_) return readdir(folder_.get());
    return position < listing_->size() ? &(*listing_)[position] : nullptr;
}

void FolderReader::rewind() {
    if (std::exchange(position_, 0) > 0) rewinddir(folder_.get());
}

}  // namespace tusk::ext
