#pragma once

#include <unistd.h>

#include <string>
#include <string_view>
#include <utility>

namespace tusk::server {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
    Descriptor& operator=(Descriptor other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor() {
        if (number_ >= 0) close(number_);
    }

    int get() const { return number_; }
    explicit operator bool() const { return number_ >= 0; }

private:
    int number_ = -1;
};

/// A file without a name in `folder`; none on failure.
Descriptor make_spool_file(const std::string& folder);
/// For a file or a blocking socket.
bool write_all(int descriptor, std::string_view bytes);
/// Throws std::system_error for `errno`.
[[noreturn]] void throw_system_error(const std::string& action);

}  // namespace tusk::server
