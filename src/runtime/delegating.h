#pragma once

#include "runtime/native_object.h"

namespace tusk {

/// A native object that passes calls of methods it does not have on to another object, as SPL's outer iterators do.
class Delegating : public NativeObject {
public:
    /// Null if there is none.
    virtual Object* delegate() = 0;
};

}  // namespace tusk
