// The methods that traits bring, under the class's `insteadof` and `as` rules.
#include <algorithm>
#include <unordered_map>

#include "runtime/linking/steps.h"
#include "runtime/symbols.h"

namespace tusk::linking {
namespace {

class MethodComposer {
public:
    explicit MethodComposer(Linker& linker) : linker_(linker), cls_(linker.cls) {
        for (const auto& precedence : linker.declaration.trait_precedences) resolve_precedence(precedence);
        for (const auto& alias : linker.declaration.trait_aliases) aliases_.push_back({&alias, &resolve_alias(alias)});
    }

    void compose(TraitMethods which) {
        for (const Class* trait : cls_.traits) {
            for (const auto [key, method] : trait->methods) {
                if (method.is(FunctionFlag::Abstract) == (which == TraitMethods::Abstract)) use(*trait, key, method);
            }
        }
    }

private:
    using AliasRule = ClassDecl::TraitAlias;

    struct Alias {
        const AliasRule* rule;
        const Function* method;
    };
    struct Exclusion {
        const Class* trait;
        const String* key;

        bool operator==(const Exclusion&) const = default;
    };
    /// How a method appears in the class.
    struct Guise {
        String* name;
        Visibility visibility;
        bool is_final;

        void apply(const AliasRule& rule) {
            if (rule.changes_visibility) visibility = rule.visibility;
            is_final |= rule.is_final;
        }
    };

    const Class& named_trait(const String& name) const {
        const Class* trait = find_class(name);
        if (!trait) linker_.fail("Could not find trait {}", name);
        if (trait->kind != ClassKind::Trait) {
            linker_.fail("Class {} is not a trait, Only traits may be used in 'as' and 'insteadof' statements",
                         trait->display_name());
        }
        if (std::find(cls_.traits.begin(), cls_.traits.end(), trait) == cls_.traits.end()) {
            linker_.fail("Required Trait {} wasn't added to {}", *trait->name, linker_.name());
        }
        return *trait;
    }

    bool is_excluded(const Class& trait, const String& key) const {
        return std::find(exclusions_.begin(), exclusions_.end(), Exclusion{&trait, &key}) != exclusions_.end();
    }

    void resolve_precedence(const ClassDecl::TraitPrecedence& rule) {
        const Class& chosen = named_trait(*rule.trait);
        const String& key = intern_lowercase(*rule.method);
        if (!chosen.methods.find(key)) {
            linker_.fail("A precedence rule was defined for {}::{} but this method does not exist", *chosen.name,
                         *rule.method);
        }
        for (const String* name : rule.instead_of) {
            const Class& excluded = named_trait(*name);
            if (is_excluded(excluded, key)) {
                linker_.fail(
                    "Failed to evaluate a trait precedence ({}). Method of trait {} was defined to be excluded "
                    "multiple "
                    "times",
                    *rule.method, *excluded.name);
            }
            if (&excluded == &chosen) {
                linker_.fail(
                    "Inconsistent insteadof definition. The method {0} is to be used from {1}, but {1} is also on the "
                    "exclude list",
                    *rule.method, *chosen.name);
            }
            exclusions_.push_back({&excluded, &key});
        }
    }

    const Function& resolve_alias(const AliasRule& rule) const {
        const String& name = *rule.method;
        if (rule.trait) {
            const Class& trait = named_trait(*rule.trait);
            if (const Function* method = trait.find_method(name)) return *method;
            linker_.fail("An alias was defined for {}::{} but this method does not exist", *trait.name, name);
        }
        const Function* found = nullptr;
        for (const Class* trait : cls_.traits) {
            const Function* method = trait->find_method(name);
            if (method && found) {
                linker_.fail(
                    "An alias was defined for method {0}(), which exists in both {1} and {2}. Use {1}::{0} or {2}::{0} "
                    "to resolve the ambiguity",
                    name, *found->scope->name, *trait->name);
            }
            if (method) found = method;
        }
        if (found) return *found;
        if (rule.alias) {
            linker_.fail("An alias ({}) was defined for method {}(), but this method does not exist", *rule.alias,
                         name);
        }
        linker_.fail("The modifiers of the trait method {}() are changed, but this method does not exist. Error", name);
    }

    void use(const Class& trait, String& key, const Function& method) {
        const Guise original{method.name, method.visibility, method.is(FunctionFlag::Final)};
        Guise plain = original;
        for (const Alias& alias : aliases_) {
            if (alias.method != &method) continue;
            if (!alias.rule->alias) {
                plain.apply(*alias.rule);
                continue;
            }
            Guise renamed = original;
            renamed.name = alias.rule->alias;
            renamed.apply(*alias.rule);
            add(intern_lowercase(*renamed.name), method, renamed);
        }
        if (!is_excluded(trait, key)) add(key, method, plain);
    }

    void add(String& key, const Function& method, const Guise& guise) {
        if (const Function* existing = cls_.methods.find(key)) {
            if (method.is(FunctionFlag::Abstract)) return check_trait_requirement(linker_, *existing, method);
            const auto source = sources_.find(existing);
            if (source == sources_.end()) return;
            if (existing->body == method.body && existing->visibility == guise.visibility) return;
            linker_.fail("Trait method {}::{} has not been applied as {}::{}, because of collision with {}::{}",
                         *method.scope->name, *method.name, linker_.name(), *guise.name, *source->second->name,
                         *existing->name);
        }
        Function& copy = method.copy_for(&cls_);
        copy.name = guise.name;
        copy.visibility = guise.visibility;
        copy.prototype = nullptr;
        copy.flags.set(FunctionFlag::Final, guise.is_final);
        copy.flags.set(FunctionFlag::Constructor, key == "__construct");
        copy.flags.set(FunctionFlag::FromTrait);
        add_method(cls_, key, copy);
        sources_.emplace(&copy, method.scope);

        if (guise.is_final && guise.visibility == Visibility::Private && !method.is(FunctionFlag::Final) &&
            !copy.is(FunctionFlag::Constructor)) {
            linker_.complain(Severity::CompileWarning,
                             "Private methods cannot be final as they are never overridden by other classes",
                             linker_.location());
        }
    }

    Linker& linker_;
    Class& cls_;
    std::vector<Alias> aliases_;
    std::vector<Exclusion> exclusions_;
    /// The trait that each copy came from.
    std::unordered_map<const Function*, const Class*> sources_;
};

}  // namespace

void use_trait_methods(Linker& linker, TraitMethods which) { MethodComposer(linker).compose(which); }

}  // namespace tusk::linking
