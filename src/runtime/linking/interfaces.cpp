#include <algorithm>

#include "runtime/linking/steps.h"
#include "runtime/symbols.h"

namespace tusk::linking {
namespace {

bool contains(const std::vector<Class*>& classes, const Class* wanted) {
    return std::find(classes.begin(), classes.end(), wanted) != classes.end();
}

bool implements(const Class& cls, std::string_view builtin) {
    return std::any_of(cls.interfaces.begin(), cls.interfaces.end(),
                       [&](const Class* interface) { return *interface->name == builtin; });
}

void add_interface(Class& cls, Class& interface) {
    if (contains(cls.interfaces, &interface)) return;
    cls.interfaces.push_back(&interface);
    cls.add_supertype(interface);
}

/// PHP lists these backwards.
void add_interfaces_of(Class& cls, const Class& ancestor) {
    for (size_t i = ancestor.interfaces.size(); i-- > 0;) add_interface(cls, *ancestor.interfaces[i]);
}

void inherit_members(Linker& linker, const Class& interface) {
    inherit_constants(linker, interface);
    inherit_methods(linker, interface);
    inherit_properties(linker, interface);
    add_interfaces_of(linker.cls, interface);
}

/// A builtin takes each interface together with those it extends, and Stringable before its parent's.
void add_to_builtin(Linker& linker, const std::vector<Class*>& declared) {
    Class& cls = linker.cls;
    if (!declared.empty() && *declared[0]->name == "Stringable") add_interface(cls, *declared[0]);
    if (cls.parent) add_interfaces_of(cls, *cls.parent);
    for (Class* interface : declared) {
        add_interface(cls, *interface);
        inherit_members(linker, *interface);
    }
}

void add_declared(Linker& linker, const std::vector<Class*>& declared) {
    Class& cls = linker.cls;
    if (cls.parent) cls.interfaces = cls.parent->interfaces;
    const size_t inherited_count = cls.interfaces.size();
    for (Class* interface : declared) {
        linker.depend_on(*interface);
        if (interface->kind != ClassKind::Interface) {
            linker.fail("{} cannot implement {} - it is not an interface", linker.name(), interface->display_name());
        }
        if (cls.parent && cls.parent->is_subtype_of(*interface)) {
            inherit_constants(linker, *interface);
        } else if (contains(cls.interfaces, interface)) {
            linker.fail("{} {} cannot implement previously implemented interface {}", linker.title(), linker.name(),
                        *interface->name);
        }
        add_interface(cls, *interface);
    }
    const size_t count = cls.interfaces.size();
    for (size_t i = inherited_count; i < count; ++i) inherit_members(linker, *cls.interfaces[i]);
}

void check_traversable(const Linker& linker) {
    const Class& cls = linker.cls;
    const bool is_iterator = implements(cls, "Iterator");
    const bool is_aggregate = implements(cls, "IteratorAggregate");
    if (is_iterator && is_aggregate) {
        linker.fail("Class {} cannot implement both Iterator and IteratorAggregate at the same time", linker.name());
    }
    if (is_iterator || is_aggregate || cls.is(ClassFlag::Abstract)) return;
    linker.fail_at({}, "{} {} must implement interface Traversable as part of either Iterator or IteratorAggregate",
                   linker.title(), linker.name());
}

void check_serializable(Linker& linker) {
    const Class& cls = linker.cls;
    if (cls.is(ClassFlag::Abstract) || (cls.methods.find("__serialize") && cls.methods.find("__unserialize"))) return;
    std::string message = fmt::format(
        "{} implements the Serializable interface, which is deprecated. Implement __serialize() and __unserialize() "
        "instead (or in addition, if support for old PHP versions is necessary)",
        linker.name());
    if (cls.kind != ClassKind::Enum) return linker.deprecate(std::move(message), linker.location());
    report(Severity::Deprecated, message, linker.location());
    linker.fail("Enum {} cannot implement the Serializable interface", linker.name());
}

void check_builtin_rules(Linker& linker, const Class& interface) {
    const Class& cls = linker.cls;
    const std::string_view name = *interface.name;
    const bool is_inherited = cls.parent && cls.parent->is_subtype_of(interface);
    if (name == "Traversable") {
        check_traversable(linker);
    } else if (name == "Serializable") {
        check_serializable(linker);
    } else if (name == "Throwable" && !is_inherited) {
        linker.fail("{} {} cannot implement interface Throwable{}", linker.title(), linker.name(),
                    cls.kind == ClassKind::Enum ? "" : ", extend Exception or Error instead");
    } else if (name == "DateTimeInterface" && !is_inherited) {
        linker.fail("DateTimeInterface can't be implemented by user classes");
    } else if ((name == "UnitEnum" || name == "BackedEnum") && cls.kind != ClassKind::Enum) {
        linker.fail("Non-enum class {} cannot implement interface {}", linker.name(), name);
    } else if (name == "BackedEnum" && linker.declaration.backing_type == Type::Undefined) {
        linker.fail("Non-backed enum {} cannot implement interface BackedEnum", linker.name());
    }
}

/// Finds the methods that the engine calls on behalf of a builtin interface.
void find_protocol_methods(Class& cls, std::string_view interface) {
    MagicMethods& magic = cls.magic;
    if (interface == "ArrayAccess") {
        magic.offset_get = cls.methods.find("offsetget");
        magic.offset_set = cls.methods.find("offsetset");
        magic.offset_exists = cls.methods.find("offsetexists");
        magic.offset_unset = cls.methods.find("offsetunset");
    } else if (interface == "Countable") {
        magic.count = cls.methods.find("count");
    } else if (interface == "IteratorAggregate") {
        magic.get_iterator = cls.methods.find("getiterator");
    } else if (interface == "Iterator") {
        magic.rewind = cls.methods.find("rewind");
        magic.valid = cls.methods.find("valid");
        magic.current = cls.methods.find("current");
        magic.key = cls.methods.find("key");
        magic.next = cls.methods.find("next");
    }
}

}  // namespace

void implement_interfaces(Linker& linker, const std::vector<Class*>& declared) {
    Class& cls = linker.cls;
    if (!linker.checks_rules()) {
        add_to_builtin(linker, declared);
    } else if (!declared.empty()) {
        add_declared(linker, declared);
    } else if (cls.parent) {
        cls.interfaces.assign(cls.parent->interfaces.rbegin(), cls.parent->interfaces.rend());
    }
    if (cls.kind == ClassKind::Interface || cls.kind == ClassKind::Trait) return;
    if (cls.magic.to_string && !cls.traits.empty()) add_interface(cls, builtin_class("Stringable"));
    for (const Class* interface : cls.interfaces) {
        if (!interface->is(ClassFlag::Builtin)) continue;
        if (linker.checks_rules()) check_builtin_rules(linker, *interface);
        find_protocol_methods(cls, *interface->name);
    }
}

}  // namespace tusk::linking
