#pragma once

#include "base/scoped_value.h"
#include "runtime/engine.h"

namespace tusk::jit {

/// Runs an operation of the runtime for machine code, and gives `declined` where it would report something.
template <class Operation, class Result = std::invoke_result_t<Operation>>
[[gnu::always_inline]] inline Result attempt(Operation operation, Result declined = {}) {
    try {
        const ScopedValue trying(engine().speculation.is_trying, true);
        return operation();
    } catch (const Declined&) {
        return declined;
    } catch (const std::bad_alloc&) {
        return declined;
    }
}

}  // namespace tusk::jit
