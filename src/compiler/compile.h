// Source text to bytecode. The compiler knows nothing of the running request: only the builtins, which never change.
#pragma once

#include "runtime/unit.h"
#include "syntax/decoded_source.h"

namespace tusk {

/// A run of instructions, and the bytes of source that they were emitted for.
struct CodeOrigin {
    const Body* body;
    uint32_t first_position;
    uint32_t end_position;
    uint32_t begin;
    uint32_t end;
};

struct CompileOptions {
    /// What `__FILE__` gives; interned.
    String* path = nullptr;
    /// The source starts in PHP code, as that of `eval` does.
    bool is_code = false;
    bool skips_shebang = false;
    bool short_open_tag = true;
    /// False if `zend.assertions` is -1.
    bool compiles_assertions = true;
    /// Set if `zend.multibyte` is on.
    std::unique_ptr<syntax::DecodedSource> (*decode)(std::string_view source, bool is_code) = nullptr;
    /// Numbers keep apart the anonymous classes of one line, and those of a file that is compiled twice.
    uint32_t first_anonymous_class = 0;
    /// Set when compiling a stub.
    const BuiltinDeclaration* builtin = nullptr;
    /// If set, it gets one for each statement and expression, inner ones first.
    std::vector<CodeOrigin>* origins = nullptr;
};

Unit compile(std::string_view source, const CompileOptions& options);

/// The unit's `hoisted` has the function or class; for a constant, its script has one `constant_declarations`.
Unit compile_builtin(const BuiltinDeclaration& declaration);

}  // namespace tusk
