#pragma once

#include "runtime/symbols.h"
#include "vm/fast/handler.h"

namespace tusk::vm::fast {

inline bool is_late_bound(Operand cls) { return cls == Operand::number(ClassFetch::Static); }
/// A name, `self`, `parent` or `static`.
inline bool is_named_class(Operand cls) { return cls.is_constant() || cls.kind == Operand::Kind::Number; }

/// What such an operand means, if that takes no autoloading and raises no error.
inline Class* loaded_class(const Here& here, Operand cls) {
    if (cls.is_constant()) return find_class(here.constant(cls).as_string());
    if (is_late_bound(cls) || !here.scope()) return here.frame->called_class();
    return cls == Operand::number(ClassFetch::Self) ? here.scope() : here.scope()->parent;
}

/// Whether the operand means that class in later requests too.
inline bool names_for_good(const Here& here, Operand cls) {
    return !cls.is_constant() || !here.vm.is_renewed || symbol_of<Class>(here.constant(cls).as_string()).lasts;
}

}  // namespace tusk::vm::fast
