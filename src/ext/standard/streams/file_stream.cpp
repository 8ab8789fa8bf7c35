#include "ext/standard/streams/file_stream.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {

FileStream::FileStream(int descriptor, std::string_view open_mode)
    : Stream("STDIO", open_mode), descriptor_(descriptor) {
    position_ = lseek(descriptor, 0, SEEK_CUR);
    is_seekable = reads_fully = position_ >= 0;
}

Ref<FileStream> FileStream::make_temporary() {
    std::string path;
    const int descriptor = create_unique_file(temporary_directory(), "php", path);
    if (descriptor < 0) return nullptr;
    Ref<FileStream> stream = make_resource<FileStream>(descriptor, "r+b");
    stream->uri = String::make(path);
    stream->wrapper = locate_wrapper(*stream->uri).wrapper;
    stream->is_temporary_ = true;
    return stream;
}

std::optional<size_t> FileStream::read_some(char* bytes, size_t size) {
    ssize_t count = ::read(descriptor_, bytes, size);
    if (count < 0 && errno == EINTR) count = ::read(descriptor_, bytes, size);
    if (count >= 0) {
        ended_ = count == 0;
        return count;
    }
    const int cause = errno;
    if (cause == EAGAIN) return 0;
    if (cause == EINTR) return std::nullopt;
    ended_ = ended_ || cause != EBADF;
    function_notice("Read of {} bytes failed with errno={} {}", size, cause, std::strerror(cause));
    return std::nullopt;
}

std::optional<size_t> FileStream::write_some(std::string_view bytes) {
    const ssize_t count = ::write(descriptor_, bytes.data(), bytes.size());
    const int cause = errno;
    forget_file_status();
    if (count >= 0) return count;
    if (cause == EAGAIN) return 0;
    if (cause != EINTR)
        function_notice("Write of {} bytes failed with errno={} {}", bytes.size(), cause, std::strerror(cause));
    return std::nullopt;
}

bool FileStream::move_to(int64_t offset, int whence) {
    const int64_t reached = lseek(descriptor_, offset, whence);
    if (reached >= 0) {
        position_ = reached;
    } else {
        lseek(descriptor_, position_, SEEK_SET);  // what was read ahead is about to be dropped
    }
    return reached >= 0;
}

void FileStream::release() {
    ::close(std::exchange(descriptor_, -1));
    if (is_temporary_) unlink(uri->c_str());
}

std::optional<FileStatus> FileStream::status() {
    FileStatus file;
    return fstat(descriptor_, &file) == 0 ? std::optional(file) : std::nullopt;
}

bool FileStream::truncate(int64_t size) {
    forget_file_status();
    return ftruncate(descriptor_, size) == 0;
}

bool FileStream::lock(int operation) { return flock(descriptor_, operation) == 0; }

std::optional<bool> FileStream::set_option(StreamOption option, int64_t value, const Value&) {
    if (option != StreamOption::Blocking) return std::nullopt;
    const int flags = fcntl(descriptor_, F_GETFL);
    return fcntl(descriptor_, F_SETFL, value ? flags & ~O_NONBLOCK : flags | O_NONBLOCK) == 0;
}

void FileStream::describe(Array& metadata) {
    Stream::describe(metadata);
    metadata.set_name("blocked", !(fcntl(descriptor_, F_GETFL) & O_NONBLOCK));
}

std::optional<int> open_flags(std::string_view mode) {
    constexpr int kCreation[] = {0, O_CREAT | O_TRUNC, O_CREAT | O_APPEND, O_CREAT | O_EXCL, O_CREAT};
    const size_t kind = mode.empty() ? std::string_view::npos : std::string_view("rwaxc").find(mode[0]);
    if (kind == std::string_view::npos) return std::nullopt;
    const auto has = [&](char letter) { return mode.find(letter) != std::string_view::npos; };
    const int access = has('+') ? O_RDWR : kind == 0 ? O_RDONLY : O_WRONLY;
    return kCreation[kind] | access | (has('e') ? O_CLOEXEC : 0) | (has('n') ? O_NONBLOCK : 0);
}

std::string temporary_directory() {
    std::string_view directory = ini().get_string("sys_temp_dir");
    if (const char* variable = std::getenv("TMPDIR"); directory.empty() && variable) directory = variable;
    if (directory.size() > 1 && directory.ends_with('/')) directory.remove_suffix(1);
    return std::string(directory.empty() ? "/tmp" : directory);
}

int create_unique_file(std::string_view directory, std::string_view prefix, std::string& path) {
    const Str real = directory.empty() ? nullptr : real_path(directory);
    if (!real) return -1;
    // PHP's names have 19 random characters, of which mkstemp gives the last six.
    uint8_t noise[13];
    if (getentropy(noise, sizeof noise) != 0) return -1;
    path = join_path(*real, prefix);
    for (const uint8_t byte : noise) path += "0123456789abcdefghijklmnopqrstuv"[byte % 32];
    path += "XXXXXX";
    return mkstemp(path.data());
}

}  // namespace tusk::ext
