// An unqualified function or constant in a namespace means the global one if the namespace has none.
#pragma once

#include <unordered_map>

#include "bytecode/instruction.h"
#include "runtime/extension_state.h"
#include "runtime/string.h"

namespace tusk::vm {

/// An instruction keeps to what it first found, even if the namespace gains that name later.
struct Fallbacks : ExtensionState {
    std::unordered_map<const Instruction*, void*> found;
};

template <class Find>
auto find_with_fallback(const Instruction& instruction, const String& name, Find find) {
    if (!instruction.falls_back) return find(name);
    void*& found = state<Fallbacks>().found[&instruction];
    if (!found) found = find(name);
    if (!found) found = find(name.view().substr(name.view().rfind('\\')));
    return static_cast<decltype(find(name))>(found);
}

}  // namespace tusk::vm
