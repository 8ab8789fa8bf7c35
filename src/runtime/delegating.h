#pragma once

#include "runtime/native_object.h"

namespace tusk {

/// A native object that passes calls of methods it does not have on to another object, as SPL's outer iterators do.
class Delegating : public NativeObject {
public:
    /// Null if there is none.
    virtual Object* delegate() = 0;
};

/// A native object with static methods that work on it when they are called on it, as `XMLReader::open` does.
class InstanceForms {
public:
    /// What to call in place of a static method.
    virtual Function& instance_form(Function& method) = 0;

protected:
    ~InstanceForms() = default;
};

}  // namespace tusk
