#pragma once

#include <span>
#include <string>

#include "stubgen/stub.h"

namespace tusk::stubgen {

/// The prototypes, entries and layouts of one stub file.
std::string emit_header(const Stub& stub);

/// The definition of `builtin_tables()`. Throws StubError for a duplicate name or an alias of nothing.
std::string emit_registry(std::span<const Stub> stubs);

}  // namespace tusk::stubgen
