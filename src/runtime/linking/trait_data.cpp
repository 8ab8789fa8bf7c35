// The constants and properties that traits bring. One that the class has already must be defined in the same way.
#include "runtime/compare.h"
#include "runtime/linking/steps.h"
#include "runtime/linking/variance.h"

namespace tusk::linking {
namespace {

bool have_same_value(const Initializer& first, const Initializer& second, Class& scope) {
    if (!first.exists() || !second.exists()) return first.exists() == second.exists();
    if (first.code && first.code == second.code) return true;
    const Value value = evaluate(first, &scope);
    return identical(value, evaluate(second, &scope));
}

bool have_same_type(const TypeDecl& first, const TypeDecl& second, const Class& scope) {
    return is_same_type({first, scope}, {second, scope}) == Verdict::Compatible;
}

/// The class itself if `declared` has the name, or else the first trait whose `table` does.
template <class Member>
std::string_view first_definer(const Class& cls, const std::vector<Member>& declared, NameTable<Member> Class::* table,
                               const String& name) {
    for (const Member& member : declared) {
        if (member.name == &name) return cls.display_name();
    }
    for (const Class* trait : cls.traits) {
        if ((trait->*table).find(name)) return *trait->name;
    }
    return cls.display_name();
}

void check_same_constant(const Linker& linker, const ClassConstant& existing, const ClassConstant& added) {
    Class& cls = linker.cls;
    if (existing.visibility == added.visibility && existing.is_final == added.is_final && !existing.is_case &&
        have_same_type(existing.type, added.type, cls) &&
        have_same_value(existing.initializer, added.initializer, cls)) {
        return;
    }
    linker.fail(
        "{} and {} define the same constant ({}) in the composition of {}. However, the definition differs and is "
        "considered incompatible. Class was composed",
        first_definer(cls, linker.declaration.constants, &Class::constants, *added.name), *added.owner->name,
        *added.name, linker.name());
}

void check_same_property(const Linker& linker, const Property& existing, const Property& added) {
    Class& cls = linker.cls;
    const bool hooked = existing.has_hooks() || added.has_hooks();
    if (!hooked && existing.visibility == added.visibility && existing.set_visibility == added.set_visibility &&
        existing.is_static == added.is_static && existing.is_readonly == added.is_readonly &&
        existing.is_final == added.is_final && have_same_type(existing.type, added.type, cls) &&
        have_same_value(existing.default_value, added.default_value, cls)) {
        return;
    }
    linker.fail("{} and {} define the same {}property (${}) in the composition of {}. {}. Class was composed",
                first_definer(cls, linker.declaration.properties, &Class::properties, *added.name), *added.owner->name,
                hooked ? "hooked " : "", *added.name, linker.name(),
                hooked ? "Conflict resolution between hooked properties is currently not supported"
                       : "However, the definition differs and is considered incompatible");
}

void copy_property(const Linker& linker, Property property) {
    Class& cls = linker.cls;
    if (cls.is(ClassFlag::Readonly) && !property.is_readonly) {
        linker.fail("Readonly class {} cannot use trait with a non-readonly property {}::${}", linker.name(),
                    *property.owner->name, *property.name);
    }
    property.static_value = Value::undefined();
    for (Function** hook : {&property.get_hook, &property.set_hook}) {
        if (!*hook) continue;
        *hook = &(*hook)->copy_for(&cls);
        (*hook)->flags.set(FunctionFlag::FromTrait);
        cls.flags.set(ClassFlag::HasHooks);
    }
    add_own_property(cls, property);
}

}  // namespace

void use_trait_constants(Linker& linker) {
    for (const Class* trait : linker.cls.traits) {
        for (const auto [name, constant] : trait->constants) {
            if (const ClassConstant* existing = linker.cls.constants.find(name)) {
                check_same_constant(linker, *existing, constant);
            } else {
                add_own_constant(linker.cls, constant);
            }
        }
    }
}

void use_trait_properties(Linker& linker) {
    for (const Class* trait : linker.cls.traits) {
        for (const auto [name, property] : trait->properties) {
            if (linker.cls.kind == ClassKind::Enum) linker.fail("Enum {} cannot include properties", linker.name());
            if (const Property* existing = linker.cls.properties.find(name)) {
                check_same_property(linker, *existing, property);
            } else {
                copy_property(linker, property);
            }
        }
    }
}

}  // namespace tusk::linking
