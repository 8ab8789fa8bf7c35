// Turns class declarations into classes: inheritance, interfaces, traits, enums, and all their checks.
#pragma once

#include "runtime/class.h"

namespace tusk {

/// Loads what the declaration names, links it, registers it and sets `declaration.declared`. Breaking a rule is PHP's
/// fatal error; a missing ancestor or a throwing autoloader throws, and leaves the name free.
Class& declare_class(ClassDecl& declaration);

/// The same if an earlier request has linked it, and nothing has to be loaded, checked or reported. So it needs no
/// frame.
bool try_redeclare_class(ClassDecl& declaration);

/// The same before the script runs, for a top-level declaration, if PHP would bind it that early. It never autoloads.
void declare_class_early(ClassDecl& declaration);

}  // namespace tusk
