#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace tusk::serial {

/// A file, or standard input for the path "-". Failures throw std::system_error.
class Input {
public:
    explicit Input(const std::string& path);
    Input(const Input&) = delete;
    Input& operator=(const Input&) = delete;
    ~Input();

    /// The size of a regular file, or 0 for a pipe.
    size_t known_size() const { return known_size_; }

    /// Reads the next piece, giving 0 at the end.
    size_t read(char* buffer, size_t size);

    /// All of the input at once. A regular file is mapped, not copied.
    std::string_view contents();
    /// Gives back the memory behind contents() up to `offset`. The bytes stay readable.
    void release_before(size_t offset);

private:
    int descriptor_;
    size_t known_size_ = 0;
    void* mapping_ = nullptr;
    size_t released_ = 0;
    std::string copy_;
};

}  // namespace tusk::serial
