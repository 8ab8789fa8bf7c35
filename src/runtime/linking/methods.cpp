#include <algorithm>

#include "runtime/linking/steps.h"
#include "runtime/linking/variance.h"

namespace tusk::linking {
namespace {

struct MagicName {
    std::string_view key;
    Function* MagicMethods::* member;
};

constexpr MagicName kMagicNames[] = {
    {"__construct", &MagicMethods::constructor},
    {"__destruct", &MagicMethods::destructor},
    {"__get", &MagicMethods::get},
    {"__set", &MagicMethods::set},
    {"__isset", &MagicMethods::isset},
    {"__unset", &MagicMethods::unset},
    {"__call", &MagicMethods::call},
    {"__callstatic", &MagicMethods::call_static},
    {"__invoke", &MagicMethods::invoke},
    {"__tostring", &MagicMethods::to_string},
    {"__clone", &MagicMethods::clone},
    {"__debuginfo", &MagicMethods::debug_info},
};

Verdict compare_parameters(ScopedMethod child, ScopedMethod parent) {
    const Function& ours = *child.function;
    const Function& theirs = *parent.function;
    if (ours.required_count > theirs.required_count) return Verdict::Incompatible;
    if (theirs.is(FunctionFlag::Variadic) && !ours.is(FunctionFlag::Variadic)) return Verdict::Incompatible;
    Verdict result = Verdict::Compatible;
    const size_t count = std::max(ours.parameters.size(), theirs.parameters.size());
    for (size_t i = 0; i < count && result != Verdict::Incompatible; ++i) {
        const Parameter* promised = theirs.parameter_for(i);
        if (!promised) break;
        const Parameter* taken = ours.parameter_for(i);
        if (!taken || taken->by_reference != promised->by_reference) return Verdict::Incompatible;
        result = both(result, is_subtype({promised->type, *parent.scope}, {taken->type, *child.scope}));
    }
    return result;
}

Verdict compare_results(ScopedMethod child, ScopedMethod parent) {
    const TypeDecl& ours = child.function->return_type;
    const TypeDecl& theirs = parent.function->return_type;
    if (!theirs.is_declared()) return Verdict::Compatible;
    const Verdict verdict =
        ours.is_declared() ? is_subtype({ours, *child.scope}, {theirs, *parent.scope}) : Verdict::Incompatible;
    const bool is_tentative = parent.function->is(FunctionFlag::TentativeReturnType);
    return verdict == Verdict::Incompatible && is_tentative ? Verdict::Tolerated : verdict;
}

Verdict compare_signatures(ScopedMethod child, ScopedMethod parent) {
    if (parent.function->is(FunctionFlag::ReturnsReference) && !child.function->is(FunctionFlag::ReturnsReference)) {
        return Verdict::Incompatible;
    }
    const Verdict parameters = compare_parameters(child, parent);
    return parameters == Verdict::Incompatible ? parameters : both(parameters, compare_results(child, parent));
}

void complain(Linker& linker, Verdict verdict, ScopedMethod child, ScopedMethod parent) {
    if (verdict == Verdict::Tolerated && find_attribute(child.function->attributes, "ReturnTypeWillChange")) return;
    const Location where = linker.location_of(child.function->origin);
    const std::string ours = signature_of(child);
    const std::string theirs = signature_of(parent);
    if (verdict == Verdict::Unresolved) {
        linker.fail_at(where, "Could not check compatibility between {} and {}, because class {} is not available",
                       ours, theirs, *state<LinkingState>().wanted.front());
    }
    if (verdict == Verdict::Incompatible) {
        linker.fail_at(where, "Declaration of {} must be compatible with {}", ours, theirs);
    }
    linker.deprecate(
        fmt::format("Return type of {} should either be compatible with {}, or the "
                    "#[\\ReturnTypeWillChange] attribute should be used to temporarily suppress the notice",
                    ours, theirs),
        where);
}

void check_signature(Linker& linker, ScopedMethod child, ScopedMethod parent) {
    linker.require([=] { return compare_signatures(child, parent); },
                   [&linker, child, parent](Verdict verdict) { complain(linker, verdict, child, parent); });
}

void check_modifiers(const Linker& linker, const Function& child, const Function& parent) {
    const Location where = linker.location_of(child.origin);
    if (parent.is(FunctionFlag::Final)) {
        linker.fail_at(where, "Cannot override final {} {}::{}()", parent.hooked_property ? "property hook" : "method",
                       parent.scope->display_name(), *parent.name);
    }
    const bool is_static = child.is(FunctionFlag::Static);
    if (is_static != parent.is(FunctionFlag::Static)) {
        linker.fail_at(where, "Cannot make {} method {}::{}() {} in class {}", is_static ? "non static" : "static",
                       parent.scope->display_name(), *child.name, is_static ? "static" : "non static",
                       child.scope->display_name());
    }
}

}  // namespace

void add_method(Class& cls, String& key, Function& method) {
    method.scope = &cls;
    cls.methods.set(key, method);
    if (key[0] != '_') return;
    for (const MagicName& magic : kMagicNames) {
        if (key == magic.key) cls.magic.*magic.member = &method;
    }
}

void inherit_methods(Linker& linker, const Class& ancestor) {
    Class& cls = linker.cls;
    for (const auto [key, inherited] : ancestor.methods) {
        Function* existing = cls.methods.find(key);
        if (!existing) {
            cls.methods.set(key, inherited);
        } else if (existing != &inherited) {
            override_method(linker, *existing, inherited);
        }
    }
}

void override_method(Linker& linker, Function& child, Function& parent) {
    // An inherited method that meets an interface here is shared with the parent, and stays as it is.
    const bool is_own = child.scope == &linker.cls;
    const bool is_private = parent.visibility == Visibility::Private;
    const bool is_constructor = parent.is(FunctionFlag::Constructor);
    if (is_own && (is_private || parent.is(FunctionFlag::ShadowsPrivate)))
        child.flags.set(FunctionFlag::ShadowsPrivate);
    if (is_private && !is_constructor && !parent.is(FunctionFlag::Abstract)) return;

    if (linker.checks_rules()) check_modifiers(linker, child, parent);
    if (child.is(FunctionFlag::Abstract) && !parent.is(FunctionFlag::Abstract)) {
        linker.fail_at(linker.location_of(child.origin),
                       "Cannot make non abstract method {}::{}() abstract in class {}", parent.scope->display_name(),
                       *parent.name, child.scope->display_name());
    }
    Function& prototype = parent.prototype ? *parent.prototype : parent;
    if (is_constructor && !prototype.is(FunctionFlag::Abstract)) return;
    if (is_own) child.prototype = &prototype;
    if (!linker.checks_rules()) return;

    const Function& model = is_constructor && !parent.is(FunctionFlag::Abstract) ? prototype : parent;
    if (child.visibility > parent.visibility) {
        linker.fail_at(linker.location_of(child.origin), "Access level to {}::{}() must be {} (as in class {}){}",
                       child.scope->display_name(), *child.name, name_of(parent.visibility),
                       model.scope->display_name(), or_weaker(parent.visibility));
    }
    check_signature(linker, {&child, child.scope}, {&model, model.scope});
}

void check_trait_requirement(Linker& linker, const Function& method, const Function& required) {
    check_modifiers(linker, method, required);
    check_signature(linker, {&method, method.scope}, {&required, &linker.cls});
}

}  // namespace tusk::linking
