#pragma once

#include <string>

#include "syntax/ast.h"

namespace tusk {

/// The tree with one node on each line, indented by depth, as `--dump=ast` prints it.
std::string dump_ast(const ast::Node& root);

}  // namespace tusk
