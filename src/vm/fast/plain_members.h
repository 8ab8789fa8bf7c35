// The members that an instruction can use with no further check, and so can remember.
#pragma once

#include "runtime/unit.h"

namespace tusk::vm::fast {

/// The declaration, if the instruction needs nothing but its slot.
const Property* plain_property(const Class& cls, const Function& function, const Instruction& ins,
                               const String* name = nullptr);
/// Null if the call raises something, or goes through `__call` or `__callStatic`.
Function* plain_class_method(const Function& function, const Instruction& ins, const Class* cls);
/// A ClassConstant or a static Property.
void* plain_member(const Function& function, const Instruction& ins, const Class* cls);
/// The same, but null until the generic form has initialised it.
void* ready_member(const Function& function, const Instruction& ins, const Class* cls);

}  // namespace tusk::vm::fast
