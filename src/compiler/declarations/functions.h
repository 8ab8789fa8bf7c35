// The steps that functions, closures, methods and hooks share.
#pragma once

#include "compiler/declarations/attributes.h"

namespace tusk::compiler {

/// A function with the name, modifiers and origin of `declaration`.
Function& begin_function(FileContext& file, const ast::Function& declaration, String& name);

// For the rest, `function` must be `file.current_function`.

/// Attributes, return type and parameters.
void compile_signature(FileContext& file, Function& function, const ast::Function& declaration, AttributeSite site);
/// It also declares the promoted ones as properties of the current class.
void compile_parameters(FileContext& file, Function& function, const ast::Function& declaration);
/// Completes the signature and generates the body, if there is one.
void finish_function(FileContext& file, Function& function, const ast::Function& declaration);

}  // namespace tusk::compiler
