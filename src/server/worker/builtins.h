#pragma once

#include <vector>

#include "runtime/builtin.h"
#include "server/settings.h"

namespace tusk::server {

/// The builtins without what only a command has, and with what only a server has.
class ServerBuiltins {
public:
    explicit ServerBuiltins(Protocol protocol);
    ServerBuiltins(const ServerBuiltins&) = delete;
    ServerBuiltins& operator=(const ServerBuiltins&) = delete;

    const BuiltinTables& tables() const { return tables_; }

private:
    std::vector<BuiltinDeclaration> functions_;
    std::vector<BuiltinDeclaration> classes_;
    std::vector<BuiltinDeclaration> constants_;
    BuiltinTables tables_;
};

}  // namespace tusk::server
