#pragma once

#include <string>
#include <vector>

#include "base/scoped_value.h"
#include "runtime/extension_state.h"

namespace tusk {

/// The ini settings that a server gives one request before its script starts. `Ini` consults it.
struct IniOverrides : ExtensionState {
    enum class Authority : uint8_t {
        Script,
        /// `.user.ini`, which may also change INI_PERDIR settings.
        Folder,
        /// PHP_VALUE, which may change any, and what it sets is what `ini_restore` goes back to.
        Pool,
        /// PHP_ADMIN_VALUE: the same, and no one else may change it afterwards.
        Administrator,
    };

    struct Entry {
        std::string name;
        std::string value;
        bool is_locked;
    };

    /// Runs an action whose changes have that authority.
    template <class Action>
    void with(Authority raised, Action action) {
        const ScopedValue scope(authority, raised);
        action();
    }

    const Entry* find(std::string_view name) const {
        for (size_t i = entries.size(); i-- > 0;) {
            if (entries[i].name == name) return &entries[i];
        }
        return nullptr;
    }

    Authority authority = Authority::Script;
    /// Those of the pool and the administrator.
    std::vector<Entry> entries;
};

}  // namespace tusk
