// Subtyping between declared types. It never autoloads: what it lacks goes on LinkingState::wanted.
#pragma once

#include "runtime/linking/linker.h"

namespace tusk::linking {

/// A type with the class that gives meaning to its `self`, `parent` and `static`.
struct ScopedType {
    const TypeDecl& type;
    const Class& scope;
};

/// An undeclared type counts as `mixed`.
Verdict is_subtype(ScopedType sub, ScopedType super);
/// Each is a subtype of the other, and both or neither are declared.
Verdict is_same_type(ScopedType first, ScopedType second);

/// The verdict on two conditions that must both hold.
constexpr Verdict both(Verdict first, Verdict second) {
    if (first == Verdict::Incompatible || second == Verdict::Incompatible) return Verdict::Incompatible;
    return first == Verdict::Compatible ? second : first;
}

}  // namespace tusk::linking
