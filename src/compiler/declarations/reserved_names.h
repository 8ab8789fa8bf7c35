// Names that PHP keeps for itself.
#pragma once

#include "compiler/file_context.h"

namespace tusk::compiler {

/// The part after the last backslash.
inline std::string_view unqualified(std::string_view name) { return name.substr(name.rfind('\\') + 1); }

/// For "self", "parent" and "static" in any case.
std::optional<ClassFetch> relative_class(std::string_view name);
/// The TypeDecl mask of a type such as `int`, or 0.
uint32_t keyword_type(std::string_view name);
bool is_reserved_class_name(std::string_view name);
/// `role` is "a class name", "a type name" or the like.
void check_class_name(FileContext& file, std::string_view name, std::string_view role, uint32_t line);
/// Resolves the name of a parent, interface or trait. `role` is "class name" or the like.
String& resolve_ancestor(FileContext& file, const ast::Name& name, std::string_view role, uint32_t line);

}  // namespace tusk::compiler
