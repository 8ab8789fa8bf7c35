#pragma once

#include "runtime/engine.h"

namespace tusk {

/// Notes, while it lives, that a magic accessor or a clone is running on an object.
class ScopedGuard {
public:
    ScopedGuard(Object& object, const String* name, PropertyGuard::Kind kind);
    ScopedGuard(const ScopedGuard&) = delete;
    ScopedGuard& operator=(const ScopedGuard&) = delete;
    ~ScopedGuard();

private:
    Ref<Object> object_;
    PropertyGuard guard_;
};

bool is_guarded(const Object& object, const String* name, PropertyGuard::Kind kind);

/// A clone may write each readonly property once. Whether it still may; with `use_up`, it then no longer does.
bool may_rewrite_in_clone(const Object& object, const Property& property, bool use_up);

}  // namespace tusk
