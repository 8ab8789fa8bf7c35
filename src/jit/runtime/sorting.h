// `usort` for machine code, which answers the sort's questions itself. All its state is in a string, which an exit
// drops.
#pragma once

#include "runtime/array.h"

namespace tusk::jit::helpers {

/// At the start of the string's bytes.
struct SortQuestion {
    /// Null once the sort is done.
    const Value* earlier;
    const Value* later;
};

/// The array must have no holes, and stay as it is.
String* start_sorting(const Array* source);
void continue_sorting(String* state, int64_t order);
Array* finish_sorting(const Array* source, String* state);

}  // namespace tusk::jit::helpers
