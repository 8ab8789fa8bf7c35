#include "serial/command/input.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace tusk::serial {

Input::Input(const std::string& path) : descriptor_(path == "-" ? STDIN_FILENO : open(path.c_str(), O_RDONLY)) {
    if (descriptor_ < 0) throw std::system_error(errno, std::generic_category(), "cannot open " + path);
    struct stat status{};
    if (fstat(descriptor_, &status) == 0 && S_ISREG(status.st_mode) && lseek(descriptor_, 0, SEEK_CUR) == 0) {
        known_size_ = static_cast<size_t>(status.st_size);
    }
}

Input::~Input() {
    if (mapping_ != nullptr) munmap(mapping_, known_size_);
    if (descriptor_ != STDIN_FILENO) close(descriptor_);
}

size_t Input::read(char* buffer, size_t size) {
    const ssize_t count = ::read(descriptor_, buffer, size);
    if (count < 0) throw std::system_error(errno, std::generic_category(), "cannot read the input");
    return static_cast<size_t>(count);
}

std::string_view Input::contents() {
    // A pipe cannot be mapped.
    if (void* mapping = mmap(nullptr, known_size_, PROT_READ, MAP_PRIVATE, descriptor_, 0); mapping != MAP_FAILED) {
        mapping_ = mapping;
        return {static_cast<const char*>(mapping), known_size_};
    }
    char block[65536];
    while (const size_t count = read(block, sizeof block)) copy_.append(block, count);
    return copy_;
}

void Input::release_before(size_t offset) {
    if (mapping_ == nullptr) return;
    offset -= offset % static_cast<size_t>(sysconf(_SC_PAGESIZE));
    madvise(static_cast<char*>(mapping_) + released_, offset - released_, MADV_DONTNEED);
    released_ = offset;
}

}  // namespace tusk::serial
