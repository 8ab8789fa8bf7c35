#include "runtime/property_guards.h"

#include <algorithm>

namespace tusk {

ScopedGuard::ScopedGuard(Object& object, const String* name, PropertyGuard::Kind kind)
    : object_(object), guard_{&object, name, kind} {
    engine().property_guards.push_back(guard_);
    object.flags.set(ObjectFlag::InMagic);
}

// Fibers may end guards in any order.
ScopedGuard::~ScopedGuard() {
    std::erase_if(engine().property_guards, [&](const PropertyGuard& guard) {
        if (guard.object != guard_.object) return false;
        if (guard.kind == PropertyGuard::Kind::RewrittenInClone) return guard_.kind == PropertyGuard::Kind::Cloning;
        return guard.kind == guard_.kind && guard.name == guard_.name;
    });
}

bool is_guarded(const Object& object, const String* name, PropertyGuard::Kind kind) {
    if (!object.flags.has(ObjectFlag::InMagic)) return false;
    return std::ranges::any_of(engine().property_guards, [&](const PropertyGuard& guard) {
        return guard.object == &object && guard.kind == kind && (guard.name == name || *guard.name == *name);
    });
}

bool may_rewrite_in_clone(const Object& object, const Property& property, bool use_up) {
    if (!is_guarded(object, nullptr, PropertyGuard::Kind::Cloning)) return false;
    if (is_guarded(object, property.name, PropertyGuard::Kind::RewrittenInClone)) return false;
    if (use_up) engine().property_guards.push_back({&object, property.name, PropertyGuard::Kind::RewrittenInClone});
    return true;
}

}  // namespace tusk
