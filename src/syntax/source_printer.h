#pragma once

#include <functional>
#include <string>

#include "syntax/ast.h"

namespace tusk::syntax {

struct PrintOptions {
    /// The `precision` setting, for floats.
    int precision = 14;
    /// If set, gives the text of each name in an expression; Reflection prints them resolved.
    std::function<std::string(const ast::Name&, ast::UseKind)> resolve_name = nullptr;
};

/// An expression or statement as PHP shows it in a failed `assert()` and in Reflection. Like PHP's, the text is for
/// people and may drop parentheses and modifiers. Parts nested more than 500 deep are shown as "...".
std::string print_source(const ast::Node& node, const PrintOptions& options = {});

}  // namespace tusk::syntax
