// From source text to a script that is ready to run.
#pragma once

#include <optional>

#include "compiler/compile.h"
#include "runtime/extension_state.h"

namespace tusk::vm {

/// The options for every script that come from the layers above.
struct ScriptHooks : LastingState {
    decltype(CompileOptions::decode) decode = nullptr;
    /// Told of each superglobal that a script names.
    void (*on_superglobal)(std::string_view name) = nullptr;
};

/// Options by the ini settings and the hooks.
CompileOptions compile_options_for(std::string_view path);
/// Reports the unit's warnings, and raises its error if it has one.
void report_diagnostics(const Unit& unit, String& path);
/// Compiles, reports, and declares the functions and classes that exist before the script runs.
Function& load_script(std::string_view source, const CompileOptions& options);

struct Inclusion {
    /// Null if there is nothing to run.
    Function* script = nullptr;
    /// Any scope will do for most files, which only declare things.
    bool needs_scope = true;
    /// Without a script.
    Value result = false;
};

/// All of `include`, `require` and `eval` but running the script.
Inclusion load_inclusion(IncludeMode mode, const String& operand);

/// Runs a script in the global scope.
Value run_script(Function& script);
/// The same for a file, as `include` would; nothing if it cannot be opened.
std::optional<Value> include_file(IncludeMode mode, const String& path);

}  // namespace tusk::vm
