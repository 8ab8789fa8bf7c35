// Source text to bytecode. The compiler knows nothing of the running request: only the builtins, which never change.
#pragma once

#include "runtime/unit.h"

namespace tusk {

struct CompileOptions {
    /// What `__FILE__` gives; interned.
    String* path = nullptr;
    /// The source starts in PHP code, as that of `eval` does.
    bool is_code = false;
    bool skips_shebang = false;
    bool short_open_tag = true;
    /// False if `zend.assertions` is -1.
    bool compiles_assertions = true;
    /// Set when compiling a stub.
    const BuiltinDeclaration* builtin = nullptr;
};

Unit compile(std::string_view source, const CompileOptions& options);

/// The unit's `hoisted` has the function or class; for a constant, its script has one `constant_declarations`.
Unit compile_builtin(const BuiltinDeclaration& declaration);

}  // namespace tusk
