#pragma once

#include <tusk/tusk.h>

#include "runtime/builtin.h"

namespace tusk::embed::detail {

/// The builtins that a host allows. Those that would change the whole process refuse to.
class AllowedBuiltins {
public:
    /// Engines with the default choice share one.
    static std::shared_ptr<const AllowedBuiltins> by(const Options& options);

    explicit AllowedBuiltins(const Options& options);

    BuiltinTables tables;

private:
    std::vector<BuiltinDeclaration> functions_;
    std::vector<BuiltinDeclaration> classes_;
    std::vector<BuiltinDeclaration> constants_;
};

}  // namespace tusk::embed::detail
