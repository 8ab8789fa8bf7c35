#pragma once

#include "ext/standard/streams/file_stream.h"

namespace tusk::ext {

class MemoryStream : public Stream {
public:
    /// The mode decides only whether it is read-only or appends.
    explicit MemoryStream(std::string_view open_mode, std::string_view type = "MEMORY");

    std::optional<FileStatus> status() override;
    bool can_truncate() override { return true; }
    bool truncate(int64_t size) override;

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override;
    std::optional<size_t> write_some(std::string_view bytes) override;
    bool move_to(int64_t offset, int whence) override;
    void release() override { contents_ = String::empty(); }

    Str contents_ = String::empty();
    size_t offset_ = 0;
    bool is_read_only_;
    bool appends_;

private:
    void resize(size_t size);
};

/// In memory until it grows past a limit or its descriptor is needed, and then in a temporary file.
class TemporaryStream : public MemoryStream {
public:
    TemporaryStream(std::string_view open_mode, size_t most_in_memory)
        : MemoryStream(open_mode, "TEMP"), most_in_memory_(most_in_memory) {}

    std::optional<FileStatus> status() override { return file_ ? file_->status() : MemoryStream::status(); }
    bool truncate(int64_t size) override { return file_ ? file_->truncate(size) : MemoryStream::truncate(size); }
    int descriptor(bool for_select) override { return spill() ? file_->descriptor(for_select) : -1; }
    void describe(Array&) override {}

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override;
    std::optional<size_t> write_some(std::string_view bytes) override;
    bool move_to(int64_t offset, int whence) override;
    void release() override;

private:
    bool spill();

    size_t most_in_memory_;
    Ref<FileStream> file_;
};

}  // namespace tusk::ext
