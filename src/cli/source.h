#pragma once

#include <optional>
#include <string>

#include "compiler/compile.h"

namespace tusk::cli {

/// A script that the command line names.
struct Source {
    /// As the user wrote it.
    std::string name;
    std::string path;
    /// Null if it cannot be read.
    Str text;
};

/// Null if it cannot be read.
Str read_file(const std::string& path);
/// Without a file, reads standard input. Says so if it cannot be read.
Source read_source(const std::optional<std::string>& file);

CompileOptions options_for_main(std::string_view path);

}  // namespace tusk::cli
