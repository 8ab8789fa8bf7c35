// The two halves of the compiler meet here. compiler/declarations turns signatures, types, attributes and classes into
// Functions and ClassDecls; compiler/codegen turns statements and expressions into bytecode. Each calls the other.
#pragma once

#include "compiler/file_context.h"

namespace tusk::compiler {

// ---- compiler/declarations ----

/// A named function, closure or arrow function: name, flags, signature, attributes, and through `generate_body` its
/// code.
Function& compile_function(FileContext& file, const ast::Function& declaration);
/// Named or anonymous, with all its members.
ClassDecl& compile_class(FileContext& file, const ast::Class& declaration);
/// `const A = 1, B = 2;` outside a class.
std::vector<ConstantDecl> compile_constants(FileContext& file, const ast::ConstantGroup& group);

// ---- compiler/codegen ----

/// Sets `function.body`. The signature and flags must be complete and `file.current_function` must be `function`.
/// It assigns promoted parameters, handles captures and their errors, and checks `return` and `yield` against the
/// return type. A hook's `=> expression` is returned by `get` and assigned to the property by `set`.
void generate_body(FileContext& file, Function& function, const ast::Function& declaration);

/// Whether `new` may appear in a constant expression.
enum class AllowNew : bool { No, Yes };

/// Checks that `expression` is constant, and folds or compiles it.
Initializer compile_initializer(FileContext& file, const ast::Node& expression, AllowNew allow_new);

}  // namespace tusk::compiler
