// The names in a folder. A worker remembers those of small ones, for as long as their time of change stays the same.
#pragma once

#include <dirent.h>

#include <memory>
#include <vector>

namespace tusk::ext {

class FolderReader {
public:
    /// Null on failure, with the cause in `errno`.
    static std::unique_ptr<FolderReader> open(const char* path);

    explicit FolderReader(DIR* folder) : folder_(folder, closedir) {}

    /// Null at the end. It holds until the next call.
    const dirent* next();
    void rewind();

private:
    using Listing = std::vector<dirent>;
    class Listings;

    std::unique_ptr<DIR, int (*)(DIR*)> folder_;
    std::shared_ptr<const Listing> listing_;
    size_t position_ = 0;
};

}  // namespace tusk::ext
