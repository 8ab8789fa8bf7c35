#pragma once

#include "runtime/frame.h"

namespace tusk::ext {

/// The unknown named arguments of the running #[NamedArguments] builtin, or null.
inline const Array* named_arguments() {
    const Value& extras = current_frame().extras;
    return extras.is_counted() ? &extras.as_array() : nullptr;
}

}  // namespace tusk::ext
