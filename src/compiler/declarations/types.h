#pragma once

#include "compiler/file_context.h"

namespace tusk::compiler {

/// Undeclared if `type` is null. Errors are reported on `line`.
TypeDecl compile_type(FileContext& file, const ast::Type* type, uint32_t line);

/// Whether the type admits the initializer, as far as can be told before it runs. An int for a float becomes one.
bool fit_default(const TypeDecl& type, Initializer& initializer);

/// Whether it has `callable`, `void` or `never`, which nothing stored can have.
inline bool is_unstorable(const TypeDecl& type) {
    return type.mask & (TypeDecl::kCallable | TypeDecl::kVoid | TypeDecl::kNever);
}

}  // namespace tusk::compiler
