#pragma once

#include "server/protocol/request.h"

namespace tusk::server {

/// The bytes of a file from `start` up to `end`.
struct FilePart {
    Descriptor file;
    uint64_t start = 0;
    uint64_t end = 0;
};

struct FileAnswer {
    int status;
    /// What follows the head, if anything.
    FilePart body{};
};

/// Appends the head of the response to `wire`, heeding conditions and a range.
FileAnswer answer_with_file(const Request& request, const std::string& path, std::string& wire);

}  // namespace tusk::server
