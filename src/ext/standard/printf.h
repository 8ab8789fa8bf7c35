#pragma once

#include <span>

#include "runtime/array.h"
#include "runtime/string_builder.h"

namespace tusk::ext {

/// `sprintf`. `leading_arguments` counts the running function's arguments before the values, for messages.
Str format_printf(std::string_view format, std::span<const Value> values, size_t leading_arguments = 1);
/// `vsprintf`.
Str format_printf(std::string_view format, const Array& values);

/// Appends a finite number that is not negative with `decimals` digits after a full stop.
void append_fixed(StringBuilder& out, double number, int decimals);

}  // namespace tusk::ext
