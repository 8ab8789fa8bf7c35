#pragma once

#include "runtime/native_object.h"

namespace tusk::ext {

/// An InternalIterator: what `getIterator()` of a builtin class gives PHP code.
Ref<Object> make_internal_iterator(Ref<Iteration> iteration);

}  // namespace tusk::ext
