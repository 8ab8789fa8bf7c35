#include "server/system/account.h"

#include <grp.h>
#include <pwd.h>

#include <cstdlib>
#include <stdexcept>

#include "server/system/descriptor.h"

namespace tusk::server {

Account Account::find(const std::string& names) {
    const size_t colon = names.find(':');
    const std::string name = names.substr(0, colon);
    const passwd* entry = getpwnam(name.c_str());
    if (!entry) throw std::runtime_error("There is no user " + name);
    Account account{name, entry->pw_dir, entry->pw_uid, entry->pw_gid};
    if (colon == std::string::npos) return account;
    const struct group* chosen = getgrnam(names.c_str() + colon + 1);
    if (!chosen) throw std::runtime_error("There is no group " + names.substr(colon + 1));
    account.group = chosen->gr_gid;
    return account;
}

void Account::become() const {
    if (geteuid() == user && getegid() == group) return;
    if (initgroups(name.c_str(), group) != 0 || setgid(group) != 0 || setuid(user) != 0)
        throw_system_error("Cannot become " + name);
    setenv("HOME", home.c_str(), 1);
    setenv("USER", name.c_str(), 1);
}

}  // namespace tusk::server
