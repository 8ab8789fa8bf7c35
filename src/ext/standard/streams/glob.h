#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// A "glob://" directory. Its entries are the base names of the matches.
class GlobStream : public Stream {
public:
    explicit GlobStream(Arr matches) : Stream("glob", "r"), matches_(std::move(matches)) { is_directory = true; }

    Str read_entry() override;
    size_t match_count() const { return matches_->size(); }
    /// The directory of the entry that was read last.
    std::string_view directory() const;

protected:
    std::optional<size_t> read_some(char*, size_t) override { return std::nullopt; }
    bool move_to(int64_t, int) override;

private:
    Arr matches_;
    uint32_t next_ = 0;
};

}  // namespace tusk::ext
