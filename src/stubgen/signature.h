// The C++ types that stand for PHP's in a builtin's prototype.
#pragma once

#include <string>
#include <string_view>

#include "stubgen/stub.h"
#include "syntax/ast.h"

namespace tusk::stubgen {

NativeParameter native_parameter(const ast::Parameter& parameter, size_t index);
std::string native_return_type(const ast::Function& function);

/// Whether `value` is the placeholder `UNKNOWN`. It may be null.
bool is_unknown(const ast::Node* value);

const ast::Attribute* find_attribute(const ast::Declaration& declaration, std::string_view name);

}  // namespace tusk::stubgen
