#include "runtime/linking/link.h"

#include <algorithm>

#include "runtime/linking/steps.h"
#include "runtime/members.h"
#include "runtime/symbols.h"

namespace tusk {
namespace linking {
namespace {

constexpr ClassFlag kInheritedFlags[] = {ClassFlag::AllowsDynamicProperties, ClassFlag::ForbidsDynamicProperties,
                                         ClassFlag::NotSerializable, ClassFlag::NotCloneable, ClassFlag::HasHooks};

/// The class that has the declaration's name, even if it is still being linked.
const Class* find_namesake(const ClassDecl& declaration) {
    if (const Linker* linker = find_linker(*declaration.name)) return &linker->cls;
    return find_class(*declaration.name);
}

[[noreturn]] void fail_redeclared(const ClassDecl& declaration, const Class& earlier) {
    std::string message = fmt::format("Cannot redeclare {} {}", earlier.kind_name(), earlier.display_name());
    if (const Origin& origin = earlier.declaration->origin; origin.file) {
        message += fmt::format(" (previously declared in {}:{})", *origin.file, origin.line);
    }
    report_fatal(Severity::CompileError, message, {declaration.origin.file, declaration.origin.line});
}

Class& load_ancestor(const String& name, std::string_view title) {
    Class* ancestor = nullptr;
    if (const Linker* linker = find_linker(name)) {
        if (linker->stage == Linker::Stage::AwaitingObligations) ancestor = &linker->cls;
    } else {
        ancestor = load_class(name);
    }
    if (ancestor) return *ancestor;
    check_pending();
    throw_error("{} \"{}\" not found", title, name);
}

void load_trait(Linker& linker, const String& name) {
    Class& trait = load_ancestor(name, "Trait");
    if (trait.kind != ClassKind::Trait) {
        throw_error("{} cannot use {} - it is not a trait", linker.name(), trait.display_name());
    }
    if (trait.is(ClassFlag::Deprecated)) {
        report_deprecated(fmt::format("Trait {} used by {}", *trait.name, linker.name()), trait.declaration->attributes,
                          &trait, false);
        check_pending();
    }
    std::vector<Class*>& traits = linker.cls.traits;
    if (std::find(traits.begin(), traits.end(), &trait) == traits.end()) traits.push_back(&trait);
}

/// Sets the parent and traits, and returns the interfaces that the declaration names.
std::vector<Class*> load_ancestors(Linker& linker) {
    const ClassDecl& declaration = linker.declaration;
    std::vector<Class*> interfaces;
    try {
        if (declaration.parent) linker.cls.parent = &load_ancestor(*declaration.parent, "Class");
        for (const String* name : declaration.traits) load_trait(linker, *name);
        for (const String* name : declaration.interfaces) interfaces.push_back(&load_ancestor(*name, "Interface"));
    } catch (const Thrown&) {
        if (linker.is_relied_on) fail_uncaught(linker, " with variance dependencies");
        throw;
    }
    return interfaces;
}

/// A declaration becomes a class at most once, so the class adopts its functions.
void add_own_members(Linker& linker) {
    Class& cls = linker.cls;
    for (Function* method : linker.declaration.methods) add_method(cls, intern_lowercase(*method->name), *method);
    for (const ClassConstant& constant : linker.declaration.constants) add_own_constant(cls, constant);
    for (const Property& property : linker.declaration.properties) add_own_property(cls, property);
    if (cls.kind == ClassKind::Enum) add_enum_members(linker);
}

void check_parent(const Linker& linker, const Class& parent) {
    if (parent.kind != ClassKind::Class) {
        linker.fail("Class {} cannot extend {} {}", linker.name(), parent.kind_name(), parent.display_name());
    }
    if (parent.is(ClassFlag::Final)) {
        linker.fail("Class {} cannot extend final class {}", linker.name(), parent.display_name());
    }
    const bool is_readonly = linker.cls.is(ClassFlag::Readonly);
    if (is_readonly != parent.is(ClassFlag::Readonly)) {
        linker.fail("{} class {} cannot extend {} class {}", is_readonly ? "Readonly" : "Non-readonly", linker.name(),
                    is_readonly ? "non-readonly" : "readonly", parent.display_name());
    }
}

void extend(Linker& linker, Class& parent) {
    Class& cls = linker.cls;
    if (linker.checks_rules()) check_parent(linker, parent);
    linker.depend_on(parent);
    cls.add_supertype(parent);
    for (const ClassFlag flag : kInheritedFlags) {
        if (parent.is(flag)) cls.flags.set(flag);
    }
    if (!cls.native) cls.native = parent.native;
    cls.slots = parent.slots;
    inherit_properties(linker, parent);
    inherit_constants(linker, parent);
    inherit_methods(linker, parent);
}

void link(Linker& linker) {
    Class& cls = linker.cls;
    const std::vector<Class*> interfaces = load_ancestors(linker);
    linker.stage = Linker::Stage::Inheriting;
    if (cls.parent) cls.magic = cls.parent->magic;
    add_own_members(linker);
    // What traits bring overrides the parent's members, but the parent may supply what they require.
    if (!cls.traits.empty()) {
        use_trait_methods(linker, TraitMethods::Concrete);
        use_trait_constants(linker);
        use_trait_properties(linker);
    }
    if (cls.parent) extend(linker, *cls.parent);
    if (!cls.traits.empty()) use_trait_methods(linker, TraitMethods::Abstract);
    assign_slots(cls);
    if (cls.is(ClassFlag::HasHooks)) finish_hooked_properties(linker);
    implement_interfaces(linker, interfaces);
    cls.finish_layout();
    if (linker.checks_rules()) {
        check_abstract_methods(linker);
        if (cls.kind == ClassKind::Enum) check_enum(linker);
    }
    linker.complete();
    linker.report_deprecations();
}

}  // namespace
}  // namespace linking

Class& declare_class(ClassDecl& declaration) {
    if (declaration.declared && declaration.flags.has(ClassFlag::Anonymous)) return *declaration.declared;
    if (const Class* earlier = declaration.builtin ? nullptr : linking::find_namesake(declaration)) {
        linking::fail_redeclared(declaration, *earlier);
    }
    linking::Linker linker(declaration, false);
    linking::link(linker);
    return linker.cls;
}

void declare_class_early(ClassDecl& declaration) {
    if (!declaration.interfaces.empty() || !declaration.traits.empty()) return;
    if (declaration.parent && !find_class(*declaration.parent)) return;
    if (linking::find_namesake(declaration)) return;
    std::vector<String*>& wanted = state<linking::LinkingState>().wanted;
    std::vector<String*> wanted_before = wanted;
    try {
        linking::Linker linker(declaration, true);
        linking::link(linker);
    } catch (const linking::TooEarly&) {
        wanted = std::move(wanted_before);
    }
}

}  // namespace tusk
