// Lazy ghosts and proxies. A lazy object's slots are empty, so inline caches miss and the property code asks here.
#pragma once

#include "runtime/call.h"

namespace tusk {

/// An uninitialised lazy object, or a proxy.
inline bool is_lazy(const Object& object) { return object.flags.has(ObjectFlag::Lazy); }

struct LazyState {
    bool is_proxy = false;
    bool skips_initialization_on_serialize = false;
    /// The callback as it was given, until it has run.
    Value initializer;
    Callable callable;
    /// What an initialised proxy stands for.
    Ref<Object> instance;
};

/// `object` must be lazy.
LazyState& lazy_state(const Object& object);
inline bool is_uninitialized_lazy(const Object& object) { return is_lazy(object) && !lazy_state(object).instance; }

/// Runs the initializer if it has not run, and returns the object that has the properties.
Object& initialize_lazy(Object& object);
inline Object& initialized(Object& object) { return is_lazy(object) ? initialize_lazy(object) : object; }

/// Empties the slots that `declaring` knows, after running the destructor unless `skips_destructor`.
void make_lazy(Object& object, Class& declaring, LazyState state, bool skips_destructor);
/// Gives the lazy slots their defaults and drops the initializer.
void mark_initialized(Object& object);
/// Makes one lazy slot an ordinary one; after the last, the object is no longer lazy.
void realize_slot(Object& object, uint32_t slot, Value value);
void forget_lazy_state(Object& object) noexcept;

}  // namespace tusk
