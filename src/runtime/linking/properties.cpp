#include "runtime/properties.h"

#include "runtime/linking/steps.h"
#include "runtime/linking/variance.h"

namespace tusk::linking {
namespace {

std::string label(const Property& property) {
    return fmt::format("{}::${}", property.owner->display_name(), *property.name);
}

bool is_asymmetric(const Property& property) { return property.set_visibility != property.visibility; }

ScopedType type_of(const Property& property) { return {property.type, *property.owner}; }

/// What the set hook takes.
ScopedType set_type_of(const Property& property) {
    return {property.set_hook->parameters[0].type, *property.set_hook->scope};
}

void check_modifiers(const Linker& linker, const Property& child, const Property& parent) {
    const std::string_view ancestor = parent.owner->display_name();
    if (parent.is_final) linker.fail("Cannot override final property {}", label(parent));
    if (child.is_static != parent.is_static) {
        linker.fail("Cannot redeclare {}static {} as {}static {}::${}", parent.is_static ? "" : "non ", label(parent),
                    child.is_static ? "" : "non ", linker.name(), *child.name);
    }
    if (child.is_readonly != parent.is_readonly && !parent.is_abstract) {
        linker.fail("Cannot redeclare {}readonly property {} as {}readonly {}::${}", parent.is_readonly ? "" : "non-",
                    label(parent), child.is_readonly ? "" : "non-", linker.name(), *child.name);
    }
    const bool parent_is_writable = !parent.is_virtual || parent.set_hook;
    if (is_asymmetric(child) && parent_is_writable && child.set_visibility > parent.set_visibility) {
        if (!is_asymmetric(parent)) {
            linker.fail("Set access level of {}::${} must be omitted (as in class {})", linker.name(), *child.name,
                        ancestor);
        }
        linker.fail("Set access level of {}::${} must be {}(set) (as in class {}) or weaker", linker.name(),
                    *child.name, name_of(parent.set_visibility), ancestor);
    }
    if (child.visibility > parent.visibility) {
        linker.fail("Access level to {}::${} must be {} (as in class {}){}", linker.name(), *child.name,
                    name_of(parent.visibility), ancestor, or_weaker(parent.visibility));
    }
}

/// A property that can only be read is covariant, one that can only be written contravariant.
void check_type(Linker& linker, const Property& child, const Property& parent) {
    if (!parent.type.is_declared()) {
        if (!child.type.is_declared()) return;
        linker.fail("Type of {}::${} must be omitted to match the parent definition in class {}", linker.name(),
                    *child.name, parent.owner->display_name());
    }
    const bool may_narrow = parent.is_virtual && !parent.set_hook;
    const bool may_widen = parent.is_virtual && !parent.get_hook;
    linker.require(
        [&child, &parent, may_narrow, may_widen] {
            if (!child.type.is_declared()) return Verdict::Incompatible;
            if (may_narrow) return is_subtype(type_of(child), type_of(parent));
            if (may_widen) return is_subtype(type_of(parent), type_of(child));
            return is_same_type(type_of(child), type_of(parent));
        },
        [&linker, &child, &parent, may_narrow, may_widen](Verdict) {
            linker.fail("Type of {} must be {}{}{} (as in class {})", label(child), may_narrow ? "subtype of " : "",
                        may_widen ? "supertype of " : "", parent.type.to_string(parent.owner),
                        parent.owner->display_name());
        });
    if (!parent.set_hook || child.set_hook) return;
    linker.require([&child, &parent] { return is_subtype(set_type_of(parent), type_of(child)); },
                   [&linker, &child, &parent](Verdict) {
                       linker.fail("Set type of {} must be supertype of {} (as in {} {})", label(child),
                                   set_type_of(parent).type.to_string(parent.owner), parent.owner->kind_name(),
                                   parent.owner->display_name());
                   });
}

void inherit_hook(Linker& linker, Property*& child, const Property& parent, bool write) {
    const auto hook = write ? &Property::set_hook : &Property::get_hook;
    Function* inherited = parent.*hook;
    if (!inherited || inherited == child->*hook) return;
    if (child->*hook) return override_method(linker, *(child->*hook), *inherited);
    if (inherited->is(FunctionFlag::Abstract) && has_operation(*child, write)) return;
    if (child->owner != &linker.cls) {
        // An interface asks more of an inherited property, which the parent must not see.
        Class* owner = child->owner;
        child = &linker.cls.add_property(*child);
        child->owner = owner;
        linker.cls.properties.set(*child->name, *child);
    }
    child->*hook = inherited;
}

void override_property(Linker& linker, Property* child, const Property& parent) {
    const bool is_private = parent.visibility == Visibility::Private;
    if (is_private || parent.shadows_private) child->shadows_private = true;
    if (is_private) return;
    if (linker.checks_rules()) check_modifiers(linker, *child, parent);
    if (parent.owner->kind != ClassKind::Interface) child->prototype = parent.prototype;
    if (parent.slot != Property::kNoSlot) {
        child->slot = parent.slot;
        child->is_virtual = false;
        linker.cls.slots[parent.slot] = child;
    }
    inherit_hook(linker, child, parent, false);
    inherit_hook(linker, child, parent, true);
    if (linker.checks_rules()) check_type(linker, *child, parent);
}

void check_hooked_property(Linker& linker, const Property& property) {
    const Location where = linker.cls.parent ? linker.location() : linker.location_of(property.origin);
    const Function* get = property.get_hook;
    const Function* set = property.set_hook;
    if (property.is_virtual && property.default_value.exists()) {
        linker.fail_at(where, "Cannot specify default value for virtual hooked property {}", label(property));
    }
    if (!property.is_virtual && get && set && get->is(FunctionFlag::ReturnsReference)) {
        linker.fail_at(where, "Get hook of backed property {}::{} with set hook may not return by reference",
                       linker.name(), *property.name);
    }
    const auto is_abstract = [](const Function* hook) { return hook && hook->is(FunctionFlag::Abstract); };
    if (property.is_abstract && !is_abstract(get) && !is_abstract(set)) {
        linker.fail_at(where, "Abstract property {} must specify at least one abstract hook", label(property));
    }
    if (property.is_virtual && is_asymmetric(property) && !(get && set)) {
        linker.fail_at(where, "{}-only virtual property {} must not specify asymmetric visibility",
                       get ? "Read" : "Write", label(property));
    }
    if (!set || set->scope != &linker.cls) return;
    linker.require([&property] { return is_subtype(type_of(property), set_type_of(property)); },
                   [&linker, &property, set](Verdict) {
                       linker.fail_at(linker.location_of(set->origin),
                                      "Type of parameter ${} of hook {}::set must be compatible with property type",
                                      *set->parameters[0].name, label(property));
                   });
}

}  // namespace

bool has_operation(const Property& property, bool write) {
    if (write) return property.set_hook || (!property.is_virtual && !property.is_readonly);
    return property.get_hook || !property.is_virtual;
}

Property& add_own_property(Class& cls, const Property& declared) {
    Property& property = cls.add_property(declared);
    property.owner = &cls;
    property.prototype = &property;
    property.slot = Property::kNoSlot;
    property.mangled_name = &mangle(*property.name, property.visibility, *cls.name);
    for (Function* hook : {property.get_hook, property.set_hook}) {
        if (hook) hook->scope = &cls;
    }
    cls.properties.set(*property.name, property);
    return property;
}

void inherit_properties(Linker& linker, const Class& ancestor) {
    Class& cls = linker.cls;
    for (const auto [name, inherited] : ancestor.properties) {
        Property* existing = cls.properties.find(name);
        if (!existing) {
            cls.properties.set(name, inherited);
            if (inherited.has_hooks()) cls.flags.set(ClassFlag::HasHooks);
        } else if (existing != &inherited) {
            override_property(linker, existing, inherited);
        }
    }
}

void assign_slots(Class& cls) {
    for (const auto& property : cls.own_properties) {
        if (property->is_static || property->is_virtual || property->slot != Property::kNoSlot) continue;
        property->slot = static_cast<uint32_t>(cls.slots.size());
        cls.slots.push_back(property.get());
    }
}

void finish_hooked_properties(Linker& linker) {
    for (const auto& property : linker.cls.own_properties) {
        if (!property->has_hooks()) continue;
        if (linker.checks_rules()) check_hooked_property(linker, *property);
        if (!property->is_virtual && !property->type.is_declared() && !property->default_value.exists()) {
            property->default_value.literal = Value();
        }
    }
}

}  // namespace tusk::linking
