// The steps of linking, by subject. link.cpp has their order.
#pragma once

#include "runtime/linking/linker.h"

namespace tusk::linking {

/// For "Access level to ... must be ..." messages.
inline std::string_view or_weaker(Visibility required) { return required == Visibility::Public ? "" : " or weaker"; }

// methods.cpp

/// A method with the class that gives meaning to its `self`.
struct ScopedMethod {
    const Function* function;
    const Class* scope;
};

/// Enters one of the class's own methods under its lower-case name.
void add_method(Class& cls, String& key, Function& method);
/// From the parent or an interface.
void inherit_methods(Linker& linker, const Class& ancestor);
/// `child` overrides or implements `parent`.
void override_method(Linker& linker, Function& child, Function& parent);
/// `method` stands in for a trait's abstract one.
void check_trait_requirement(Linker& linker, const Function& method, const Function& required);

// signatures.cpp

/// As the messages about incompatible methods show it.
std::string signature_of(ScopedMethod method);

// properties.cpp

Property& add_own_property(Class& cls, const Property& declared);
/// From the parent or an interface.
void inherit_properties(Linker& linker, const Class& ancestor);
/// After the parent's properties: gives a slot to each own one that needs it and has none.
void assign_slots(Class& cls);
/// The rules that depend on whether a property turned out virtual.
void finish_hooked_properties(Linker& linker);
/// Whether the property can be read or, with `write`, written, by a hook or its slot.
bool has_operation(const Property& property, bool write);

// constants.cpp

void add_own_constant(Class& cls, const ClassConstant& declared);
/// From the parent or an interface.
void inherit_constants(Linker& linker, const Class& ancestor);

// traits.cpp

enum class TraitMethods : bool { Concrete, Abstract };

void use_trait_methods(Linker& linker, TraitMethods which);

// trait_data.cpp

void use_trait_constants(Linker& linker);
void use_trait_properties(Linker& linker);

// interfaces.cpp

/// The parent's, then the `declared` ones with their members, and the rules of builtin interfaces.
void implement_interfaces(Linker& linker, const std::vector<Class*>& declared);

// enums.cpp

void add_enum_members(Linker& linker);
void check_enum(const Linker& linker);

// completeness.cpp

void check_abstract_methods(const Linker& linker);
/// That each member with #[Override] overrides something.
void check_overrides(const Linker& linker);

}  // namespace tusk::linking
