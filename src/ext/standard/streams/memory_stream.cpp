#include "ext/standard/streams/memory_stream.h"

#include "runtime/errors.h"

namespace tusk::ext {

MemoryStream::MemoryStream(std::string_view open_mode, std::string_view type)
    : Stream(type, ""),
      is_read_only_(open_mode.find_first_of("wa+") == std::string_view::npos),
      appends_(open_mode.find('a') != std::string_view::npos) {
    mode = appends_ ? "a+b" : is_read_only_ ? "rb" : "w+b";
    is_buffered = false;
    reads_fully = true;
}

std::optional<FileStatus> MemoryStream::status() {
    FileStatus file{};
    file.st_dev = 12;  // what PHP reports: the device of /dev/null
    file.st_mode = S_IFREG | (is_read_only_ ? 0444 : 0666);
    file.st_nlink = 1;
    file.st_rdev = static_cast<dev_t>(-1);
    file.st_size = static_cast<off_t>(contents_->size());
    file.st_blksize = file.st_blocks = -1;
    return file;
}

void MemoryStream::resize(size_t size) {
    const size_t old_size = contents_->size();
    if (!contents_->is_unique()) {
        const Str old = std::exchange(contents_, String::allocate(size));
        old->view().copy(contents_->data(), size);
    } else {
        String::resize(contents_, size);
    }
    if (size > old_size) std::memset(contents_->data() + old_size, 0, size - old_size);
}

bool MemoryStream::truncate(int64_t size) {
    if (is_read_only_) return false;
    resize(static_cast<size_t>(size));
    offset_ = std::min(offset_, contents_->size());
    return true;
}

std::optional<size_t> MemoryStream::read_some(char* bytes, size_t size) {
    const size_t count = offset_ < contents_->size() ? contents_->view().copy(bytes, size, offset_) : 0;
    ended_ = count == 0;
    offset_ += count;
    return count;
}

std::optional<size_t> MemoryStream::write_some(std::string_view bytes) {
    if (is_read_only_) return std::nullopt;
    if (appends_) offset_ = contents_->size();
    if (offset_ == contents_->size()) {
        String::append(contents_, bytes);
    } else {
        resize(std::max(contents_->size(), checked_size(1, offset_, bytes.size())));
        bytes.copy(contents_->data() + offset_, bytes.size());
    }
    offset_ += bytes.size();
    return bytes.size();
}

bool MemoryStream::move_to(int64_t offset, int whence) {
    if (whence != SEEK_SET && whence != SEEK_END) return false;
    const auto base = static_cast<int64_t>(whence == SEEK_END ? contents_->size() : 0);
    if (__builtin_add_overflow(base, offset, &position_) || position_ < 0) position_ = -1;
    offset_ = static_cast<size_t>(std::max<int64_t>(position_, 0));
    return position_ >= 0;
}

bool TemporaryStream::spill() {
    if (file_) return true;
    Ref<FileStream> file = FileStream::make_temporary();
    if (!file) function_warning("Unable to create temporary file, Check permissions in temporary files directory.");
    if (!file || file->write(*contents_) != contents_->size()) return false;
    file->seek(static_cast<int64_t>(offset_));
    file->may_be_closed = false;
    file_ = std::move(file);
    MemoryStream::release();
    return true;
}

std::optional<size_t> TemporaryStream::read_some(char* bytes, size_t size) {
    if (!file_) {
        const std::optional<size_t> count = MemoryStream::read_some(bytes, size);
        ended_ = count < size;
        return count;
    }
    const Str chunk = file_->read(size);
    ended_ = file_->at_end();
    return chunk ? std::optional(chunk->view().copy(bytes, size)) : std::nullopt;
}

std::optional<size_t> TemporaryStream::write_some(std::string_view bytes) {
    if (is_read_only_ || (!file_ && offset_ + bytes.size() < most_in_memory_)) return MemoryStream::write_some(bytes);
    if (!spill()) return 0;
    if (appends_) file_->seek(0, SEEK_END);
    return file_->write(bytes);
}

bool TemporaryStream::move_to(int64_t offset, int whence) {
    if (!file_) return MemoryStream::move_to(offset, whence);
    const bool moved = file_->seek(offset, whence);
    position_ = file_->position();
    return moved;
}

void TemporaryStream::release() {
    file_ = nullptr;
    MemoryStream::release();
}

}  // namespace tusk::ext
