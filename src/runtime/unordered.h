#pragma once

namespace tusk {

/// For `NativeObject::compare`: neither value is less than the other or equal to it, whichever side it is on.
constexpr int kUnordered = 2;

}  // namespace tusk
