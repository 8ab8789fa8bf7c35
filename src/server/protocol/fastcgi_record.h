// FastCGI's records: a header of eight bytes, the content, and padding.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tusk::server::fastcgi {

inline constexpr uint8_t kVersion = 1;
inline constexpr size_t kHeaderSize = 8;

enum class Type : uint8_t {
    Begin = 1,
    Abort,
    End,
    Params,
    Stdin,
    Stdout,
    Stderr,
    Data,
    GetValues,
    GetValuesResult,
    Unknown,
};

enum class Outcome : uint8_t { Complete, CannotMultiplex, Overloaded, UnknownRole };

/// As many as `content` needs, and one if it is empty.
void append_records(std::string& wire, Type type, uint16_t id, std::string_view content);
void append_end(std::string& wire, uint16_t id, Outcome outcome);

}  // namespace tusk::server::fastcgi
