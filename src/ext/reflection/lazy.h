// The checks that Reflection makes before an object becomes lazy.
#pragma once

#include "runtime/call.h"

namespace tusk::ext::reflection {

enum class Laziness : bool { Ghost, Proxy };

Ref<Object> new_lazy(Class& cls, Laziness kind, const Callable& initializer, int64_t options);
void reset_as_lazy(Class& cls, Object& object, Laziness kind, const Callable& initializer, int64_t options);

/// Throws the TypeError for the first argument unless it is an instance of `cls`.
void require_instance_argument(const Class& cls, const Object& object);
/// The builtin class, other than stdClass, that `cls` is or extends; such a class cannot be lazy.
const Class* builtin_ancestor(const Class& cls);

}  // namespace tusk::ext::reflection
