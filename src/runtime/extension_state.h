#pragma once

#include <atomic>
#include <concepts>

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

/// State that an engine keeps from one request to the next. Between them it may hold only immortal values.
class LastingState : public ExtensionState {
public:
    /// Runs when the request's objects and states have gone, and no PHP code can run.
    virtual void end_request() {}
};

namespace detail {
ExtensionState& make_state(std::atomic<uint32_t>& index, ExtensionState* (*make)(), bool lasts);
}  // namespace detail

/// The running engine's one T, made at first use.
template <class T>
T& state() {
    static constinit std::atomic<uint32_t> index = 0;  // no state has 0
    ExtensionState* known = running_engine->states[index.load(std::memory_order_relaxed)];
    if (!known) [[unlikely]] {
        known =
            &detail::make_state(index, []() -> ExtensionState* { return new T(); }, std::derived_from<T, LastingState>);
    }
    return static_cast<T&>(*known);
}

}  // namespace tusk
