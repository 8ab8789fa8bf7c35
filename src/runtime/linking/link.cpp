#include "runtime/linking/link.h"

#include <algorithm>
#include <deque>
#include <optional>

#include "runtime/engine.h"
#include "runtime/linking/steps.h"
#include "runtime/members.h"
#include "runtime/symbols.h"

namespace tusk {
namespace linking {
namespace {

constexpr ClassFlag kInheritedFlags[] = {ClassFlag::AllowsDynamicProperties, ClassFlag::ForbidsDynamicProperties,
                                         ClassFlag::NotSerializable, ClassFlag::NotCloneable, ClassFlag::HasHooks};

struct Linkages : LastingState {
    std::deque<Linkage> all;
};

Class& blank_class(ClassDecl& declaration) {
    if (declaration.blank) return *declaration.blank;
    Class& cls = Class::make();
    cls.name = declaration.name;
    cls.kind = declaration.kind;
    cls.flags = declaration.flags;
    cls.declaration = &declaration;
    if (declaration.builtin) cls.native = declaration.builtin->layout;
    return *(declaration.blank = &cls);
}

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

void load_trait(const Linker& linker, const String& name, std::vector<Class*>& traits) {
    Class& trait = load_ancestor(name, "Trait");
    if (trait.kind != ClassKind::Trait) {
        throw_error("{} cannot use {} - it is not a trait", linker.name(), trait.display_name());
    }
    if (trait.is(ClassFlag::Deprecated)) {
        report_deprecated(fmt::format("Trait {} used by {}", *trait.name, linker.name()), trait.declaration->attributes,
                          &trait, false);
        check_pending();
    }
    if (std::find(traits.begin(), traits.end(), &trait) == traits.end()) traits.push_back(&trait);
}

Ancestors load_ancestors(const Linker& linker) {
    const ClassDecl& declaration = linker.declaration;
    Ancestors ancestors;
    try {
        if (declaration.parent) ancestors.parent = &load_ancestor(*declaration.parent, "Class");
        for (const String* name : declaration.traits) load_trait(linker, *name, ancestors.traits);
        for (const String* name : declaration.interfaces)
            ancestors.interfaces.push_back(&load_ancestor(*name, "Interface"));
    } catch (const Thrown&) {
        if (linker.is_relied_on) fail_uncaught(linker, " with variance dependencies");
        throw;
    }
    return ancestors;
}

/// The first class that a declaration becomes takes its functions, and any others get copies.
Function* adopt(Function* declared, Class& cls) {
    if (!declared) return nullptr;
    Function& own = cls.declaration->linkages ? declared->copy_for(&cls) : *declared;
    own.prototype = nullptr;
    own.flags.clear(FunctionFlag::ShadowsPrivate);
    return &own;
}

void add_own_members(Linker& linker) {
    Class& cls = linker.cls;
    for (Function* method : linker.declaration.methods)
        add_method(cls, lowercase_of_interned(*method->name), *adopt(method, cls));
    for (const ClassConstant& constant : linker.declaration.constants) add_own_constant(cls, constant);
    for (const Property& declared : linker.declaration.properties) {
        if (!declared.has_hooks()) {
            add_own_property(cls, declared);
            continue;
        }
        Property hooked = declared;
        hooked.get_hook = adopt(declared.get_hook, cls);
        hooked.set_hook = adopt(declared.set_hook, cls);
        add_own_property(cls, hooked);
    }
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

void link(Linker& linker, const Ancestors& ancestors) {
    Class& cls = linker.cls;
    linker.declaration.blank = nullptr;
    cls.parent = ancestors.parent;
    cls.traits = ancestors.traits;
    linker.stage = Linker::Stage::Inheriting;
    if (cls.parent) cls.magic = cls.parent->magic;
    cls.methods.reserve(linker.declaration.methods.size() + (cls.parent ? cls.parent->methods.size() : 0));
    cls.properties.reserve(linker.declaration.properties.size() + (cls.parent ? cls.parent->properties.size() : 0));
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
    implement_interfaces(linker, ancestors.interfaces);
    cls.finish_layout();
    if (linker.checks_rules()) {
        check_abstract_methods(linker);
        if (cls.kind == ClassKind::Enum) check_enum(linker);
    }
    linker.complete();
}

Linkage& link_and_record(Linker& linker, Ancestors ancestors) {
    link(linker, ancestors);
    Linkage& linkage = state<Linkages>().all.emplace_back(std::move(linker.record));
    linkage.cls = &linker.cls;
    linkage.ancestors = std::move(ancestors);
    linkage.older = std::exchange(linker.declaration.linkages, &linkage);
    return linkage;
}

Verdict check_reliances(const Linkage& linkage) {
    Verdict verdict = Verdict::Compatible;
    for (const auto& [name, cls] : linkage.reliances) {
        const Class* found = find_visible(*name);
        if (!found) want(*name);
        if (found != cls) verdict = Verdict::Unresolved;
    }
    return verdict;
}

/// Variance decides only whether there is an error, so the class stays as it is if there is none.
void check_again(Linkage& linkage) {
    Linker trial(blank_class(*linkage.cls->declaration), false);
    trial.task = Linker::Task::Check;
    link(trial, linkage.ancestors);
    linkage.reliances = std::move(trial.record.reliances);
    linkage.complaints = std::move(trial.record.complaints);
    linkage.meanings.clear();
}

/// False if declaring the class does more than to check them.
bool list_meanings(const ClassDecl& declaration, Linkage& linkage) {
    const Ancestors& ancestors = linkage.ancestors;
    const auto is_deprecated = [](const Class* trait) { return trait->is(ClassFlag::Deprecated); };
    if (ancestors.traits.size() != declaration.traits.size() || std::ranges::any_of(ancestors.traits, is_deprecated))
        return false;
    const auto add = [&](const String* name, const Class* cls) {
        linkage.meanings.push_back({&symbol_of<Class>(*name), cls});
    };
    add(declaration.name, nullptr);
    if (declaration.parent) add(declaration.parent, ancestors.parent);
    for (size_t i = 0; i < declaration.traits.size(); ++i) add(declaration.traits[i], ancestors.traits[i]);
    for (size_t i = 0; i < declaration.interfaces.size(); ++i) add(declaration.interfaces[i], ancestors.interfaces[i]);
    for (const auto& [name, cls] : linkage.reliances) add(name, cls);
    return true;
}

Linkage& redeclare(Linker& linker, Linkage& linkage) {
    linker.task = Linker::Task::Redeclare;
    linker.stage = Linker::Stage::Inheriting;
    if (linkage.ancestors.parent) linker.depend_on(*linkage.ancestors.parent);
    for (const Class* interface : linkage.ancestors.interfaces) linker.depend_on(*interface);
    linker.require([&linkage] { return check_reliances(linkage); }, [&linkage](Verdict) { check_again(linkage); });
    linker.complete();
    return linkage;
}

Class& declare(ClassDecl& declaration, bool is_early) {
    Linkage* known = declaration.linkages;
    std::optional<Linker> linker(std::in_place, known ? *known->cls : blank_class(declaration), is_early);
    Ancestors ancestors = load_ancestors(*linker);
    while (known && known->ancestors != ancestors) known = known->older;
    if (known != declaration.linkages) linker.emplace(known ? *known->cls : blank_class(declaration), is_early);
    const Linkage& linkage = known ? redeclare(*linker, *known) : link_and_record(*linker, std::move(ancestors));
    for (const auto& [severity, message, where] : linkage.complaints) report(severity, message, where);
    return *linkage.cls;
}

}  // namespace
}  // namespace linking

bool try_redeclare_class(ClassDecl& declaration) {
    linking::Linkage* linkage = declaration.linkages;
    if (!linkage || !linkage->complaints.empty()) return false;
    if (linkage->meanings.empty() && (declaration.builtin || !linking::list_meanings(declaration, *linkage)))
        return false;
    for (const auto& [symbol, cls] : linkage->meanings) {
        if (symbol->declared != cls) return false;
    }
    if (linking::find_linker(*declaration.name)) return false;
    register_class(*linkage->meanings.front().symbol, *linkage->cls);
    engine().traces.classes.push_back(declaration.declared = linkage->cls);
    return true;
}

Class& declare_class(ClassDecl& declaration) {
    if ((declaration.declared && declaration.flags.has(ClassFlag::Anonymous)) || try_redeclare_class(declaration))
        return *declaration.declared;
    if (const Class* earlier = declaration.builtin ? nullptr : linking::find_namesake(declaration)) {
        linking::fail_redeclared(declaration, *earlier);
    }
    return linking::declare(declaration, false);
}

void declare_class_early(ClassDecl& declaration) {
    if (!declaration.interfaces.empty() || !declaration.traits.empty() || try_redeclare_class(declaration)) return;
    if (declaration.parent && !find_class(*declaration.parent)) return;
    if (linking::find_namesake(declaration)) return;
    std::vector<String*>& wanted = state<linking::LinkingState>().wanted;
    std::vector<String*> wanted_before = wanted;
    try {
        linking::declare(declaration, true);
    } catch (const linking::TooEarly&) {
        wanted = std::move(wanted_before);
    }
}

}  // namespace tusk
