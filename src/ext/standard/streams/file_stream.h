#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

/// A stream that owns a file descriptor.
class FileStream : public Stream {
public:
    FileStream(int descriptor, std::string_view open_mode);

    /// A new file in the temporary directory, which is removed on closing; null on failure.
    static Ref<FileStream> make_temporary();

    std::optional<FileStatus> status() override;
    bool can_truncate() override { return true; }
    bool truncate(int64_t size) override;
    bool can_lock() override { return true; }
    bool lock(int operation) override;
    std::optional<bool> set_option(StreamOption option, int64_t value, const Value& detail) override;
    int descriptor(bool) override { return descriptor_; }
    void describe(Array& metadata) override;

protected:
    std::optional<size_t> read_some(char* bytes, size_t size) override;
    std::optional<size_t> write_some(std::string_view bytes) override;
    bool move_to(int64_t offset, int whence) override;
    void release() override;

private:
    int descriptor_;
    bool is_temporary_ = false;
};

/// The flags of open(2) for a mode of `fopen`; nothing if it is invalid.
std::optional<int> open_flags(std::string_view mode);
std::string temporary_directory();
/// Creates a file with a new name, which it leaves in `path`. Returns its descriptor, or -1.
int create_unique_file(std::string_view directory, std::string_view prefix, std::string& path);

}  // namespace tusk::ext
