#pragma once

#include "ext/mysqli/objects.h"

namespace tusk::ext::mysqli {

/// The arguments of `mysqli_connect`. The ini settings stand in for those that are null.
struct Login {
    const String* host;
    const String* user;
    const String* password;
    const String* database;
    std::optional<int64_t> port;
    const String* socket;
    int64_t flags = 0;
};

/// False after a warning.
bool connect(MysqliObject& self, const Login& login);
/// False for an option that it does not know.
bool set_option(MysqliObject& self, int64_t option, const Value& value);

}  // namespace tusk::ext::mysqli
