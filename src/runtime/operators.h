// PHP's arithmetic, bitwise and string operators for all types. Operands may be references.
#pragma once

#include "bytecode/operator.h"
#include "runtime/value.h"

namespace tusk {

Value apply(BinaryOperator op, const Value& a, const Value& b);
/// `$array += $other`
void add_missing_elements(Value& array, const Array& other);
Value bitwise_not(const Value& value);
/// `++` and `--` on a value that is not a reference, and that an error handler cannot reach.
void increment(Value& value);
void decrement(Value& value);

/// Whether `apply` would give its result without a diagnostic or exception, so that the compiler may fold it.
bool applies_silently(BinaryOperator op, const Value& a, const Value& b);

}  // namespace tusk
