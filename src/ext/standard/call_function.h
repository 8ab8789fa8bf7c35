#pragma once

#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {

/// Calls a builtin whose logic lies in its own file, with its checks and messages.
inline Value call_function(std::string_view name, std::initializer_list<Value> arguments) {
    Callable callable;
    callable.function = find_function(name);
    if (!callable) throw_error("Call to undefined function {}()", name);
    return callable.call(arguments);
}

}  // namespace tusk::ext
