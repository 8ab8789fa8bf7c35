#pragma once

#include "runtime/heap.h"

namespace tusk {

/// The base of an extension's per-request state. It is destroyed after the script's destructors have run.
class ExtensionState {
public:
    ExtensionState() = default;
    ExtensionState(const ExtensionState&) = delete;
    ExtensionState& operator=(const ExtensionState&) = delete;
    virtual ~ExtensionState() = default;
};

namespace detail {
size_t next_state_index();
ExtensionState& state_at(size_t index, ExtensionState* (*make)());
}  // namespace detail

/// The running engine's one T, made at first use.
template <class T>
T& state() {
    static const size_t index = detail::next_state_index();
    return static_cast<T&>(detail::state_at(index, []() -> ExtensionState* { return new T(); }));
}

}  // namespace tusk
