#pragma once

#include "inspect/text.h"
#include "syntax/ast.h"

namespace tusk::inspect {

/// The nodes in preorder. JSON is a flat list in which each names its parent, since trees can be very deep.
std::string dump_ast(const ast::Node& root, Format format);

}  // namespace tusk::inspect
