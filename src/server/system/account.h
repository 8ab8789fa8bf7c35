#pragma once

#include <sys/types.h>

#include <string>

namespace tusk::server {

/// Whom a server that starts as root goes on as. Failures throw std::runtime_error.
struct Account {
    /// `names` is "user" or "user:group".
    static Account find(const std::string& names);

    /// For good, with the user's groups, `HOME` and `USER`.
    void become() const;

    std::string name;
    std::string home;
    uid_t user;
    gid_t group;
};

}  // namespace tusk::server
