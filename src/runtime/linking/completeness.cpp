// Checks on a class that has all its members.
#include <algorithm>

#include "runtime/linking/steps.h"

namespace tusk::linking {
namespace {

constexpr size_t kMostListedMethods = 3;

/// Those that the class must implement: for an abstract class, the private ones that its traits require.
std::vector<const Function*> missing_methods(const Class& cls) {
    const bool is_abstract = cls.is(ClassFlag::Abstract);
    std::vector<const Function*> missing;
    const auto note = [&](const Function* method) {
        if (!method || !method->is(FunctionFlag::Abstract)) return;
        if (!is_abstract || method->visibility == Visibility::Private) missing.push_back(method);
    };
    for (const auto [key, method] : cls.methods) note(&method);
    if (!cls.is(ClassFlag::HasHooks)) return missing;
    for (const auto [name, property] : cls.properties) {
        note(property.get_hook);
        note(property.set_hook);
    }
    return missing;
}

template <class Test>
bool any_ancestor(const Class& cls, Test test) {
    return (cls.parent && test(cls.parent)) || std::any_of(cls.interfaces.begin(), cls.interfaces.end(), test);
}

bool overrides_method(const Class& cls, const String& key, const Function& method) {
    if (method.prototype) return true;
    return std::any_of(cls.traits.begin(), cls.traits.end(), [&](const Class* trait) {
        const Function* required = trait->methods.find(key);
        return required && required->is(FunctionFlag::Abstract) && !method.is(FunctionFlag::Abstract);
    });
}

/// The property of this name that `ancestor` passes on, or null.
const Property* inherited_property(const Class* ancestor, const String& name) {
    const Property* property = ancestor->properties.find(name);
    return property && property->visibility != Visibility::Private ? property : nullptr;
}

[[noreturn]] void fail_override(const Linker& linker, const Function& method) {
    linker.fail_at(linker.location_of(method.origin),
                   "{}::{}() has #[\\Override] attribute, but no matching parent method exists", linker.name(),
                   *method.name);
}

void check_property_overrides(const Linker& linker, const Property& property) {
    const Class& cls = linker.cls;
    const String& name = *property.name;
    if (!property.attributes.empty() && find_attribute(property.attributes, "Override") &&
        !any_ancestor(cls, [&](const Class* ancestor) { return inherited_property(ancestor, name) != nullptr; })) {
        linker.fail("{}::${} has #[\\Override] attribute, but no matching parent property exists", linker.name(), name);
    }
    for (const bool write : {false, true}) {
        const Function* hook = write ? property.set_hook : property.get_hook;
        if (!hook || hook->scope != &cls || !hook->is(FunctionFlag::Override)) continue;
        const bool overrides = any_ancestor(cls, [&](const Class* ancestor) {
            const Property* inherited = inherited_property(ancestor, name);
            return inherited && has_operation(*inherited, write);
        });
        if (!overrides) fail_override(linker, *hook);
    }
}

}  // namespace

void check_abstract_methods(const Linker& linker) {
    const Class& cls = linker.cls;
    if (cls.kind == ClassKind::Interface || cls.kind == ClassKind::Trait) return;
    const bool may_have_any = (cls.parent && cls.parent->is(ClassFlag::Abstract)) || !cls.traits.empty() ||
                              !linker.declaration.interfaces.empty() || cls.is(ClassFlag::HasHooks);
    if (!may_have_any) return;
    const std::vector<const Function*> missing = missing_methods(cls);
    if (missing.empty()) return;

    std::string list;
    for (size_t i = 0; i < std::min(missing.size(), kMostListedMethods); ++i) {
        list += fmt::format("{}{}::{}", i ? ", " : "", missing[i]->scope->display_name(), *missing[i]->name);
    }
    if (missing.size() > kMostListedMethods) list += ", ...";
    const std::string_view noun = missing.size() == 1 ? "method" : "methods";
    if (cls.kind == ClassKind::Enum || cls.flags.has_any({ClassFlag::Abstract, ClassFlag::Anonymous})) {
        linker.fail("{} {} must implement {} abstract {} ({})", linker.title(), linker.name(), missing.size(), noun,
                    list);
    }
    linker.fail(
        "Class {0} contains {1} abstract {2} and must therefore be declared abstract or implement the remaining {2} "
        "({3})",
        linker.name(), missing.size(), noun, list);
}

void check_overrides(const Linker& linker) {
    const Class& cls = linker.cls;
    if (cls.kind == ClassKind::Trait) return;
    for (const auto [key, method] : cls.methods) {
        if (method.scope != &cls) {
            // The class's own methods come first, but for abstract ones of its traits.
            if (cls.traits.empty()) break;
        } else if (method.is(FunctionFlag::Override) && !overrides_method(cls, key, method)) {
            fail_override(linker, method);
        }
    }
    for (const auto& property : cls.own_properties) {
        if (property->owner == &cls) check_property_overrides(linker, *property);
    }
}

}  // namespace tusk::linking
