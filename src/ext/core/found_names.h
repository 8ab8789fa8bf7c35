#pragma once

#include "runtime/extension_state.h"
#include "runtime/string.h"

namespace tusk::ext {

/// Gives `find()`, a declaration or null. Declarations never go, so one that a literal name has found is remembered.
/// Each place that calls this has a memory of its own.
template <class Find>
auto find_remembering(const String& name, Find find) {
    using Found = decltype(find());
    struct Memory : ExtensionState {
        std::array<std::pair<const String*, Found>, 256> entries{};
    };
    if (!name.is_interned()) return find();
    auto& entry = state<Memory>().entries[name.hash() % 256];
    if (entry.first == &name) return entry.second;
    const Found found = find();
    if (found) entry = {&name, found};
    return found;
}

}  // namespace tusk::ext
