#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tusk::serial {

/// Why data cannot be read.
enum class Fault : uint8_t {
    None,
    // Found by Reader.
    BadToken,
    EarlyClose,  ///< PHP's "Unexpected end of serialized data".
    MissingClose,
    BadKey,
    LengthTooLarge,
    WrongLength,
    EmptyName,
    BadCount,
    BadHeader,
    MissingObjectHeader,  ///< PHP's "Bad unserialize data".
    PayloadTooLarge,      ///< PHP's "Insufficient data for unserializing".
    // Found by Stream.
    BadClassName,
    BadEnumName,
    UnknownReference,
    NotAnObject,
    TooDeep,
    MissingSessionBar,
    TrailingData,
};

std::string_view describe(Fault fault);

/// What every function of the library throws for data it cannot accept. `what()` joins the three parts.
class Error : public std::runtime_error {
public:
    static constexpr size_t kNoOffset = SIZE_MAX;

    explicit Error(std::string cause, size_t offset = kNoOffset, std::string path = {});

    const std::string& cause() const { return cause_; }
    /// Counted in bytes from 0.
    size_t offset() const { return offset_; }
    /// The way from the root to the value, as in `['widgets'][3]->title`.
    const std::string& path() const { return path_; }

private:
    std::string cause_;
    size_t offset_;
    std::string path_;
};

}  // namespace tusk::serial
