#include "runtime/linking/variance.h"

#include <algorithm>

#include "base/ascii.h"

namespace tusk::linking {
namespace {

using Intersection = TypeDecl::Intersection;

constexpr uint32_t kTypeBits = ~(TypeDecl::kUndeclared | TypeDecl::kSpelledIterable);

constexpr Verdict verdict_of(bool holds) { return holds ? Verdict::Compatible : Verdict::Incompatible; }

/// The verdict on two conditions of which one must hold.
constexpr Verdict either(Verdict first, Verdict second) {
    if (first == Verdict::Compatible || second == Verdict::Compatible) return Verdict::Compatible;
    return first == Verdict::Incompatible ? second : first;
}

String& resolve(String& name, const Class& scope) {
    if (ascii::equal_ignoring_case(name, "self")) return *scope.name;
    if (scope.parent && ascii::equal_ignoring_case(name, "parent")) return *scope.parent->name;
    return name;
}

/// `instanceof`, where a class that is still being linked goes by the names in its declaration.
bool descends_from(const Class& cls, const Class& ancestor) {
    std::vector<const Class*> lineage{&cls};
    const auto follow = [&](const String& name) {
        const Class* next = find_visible(name);
        if (next && std::find(lineage.begin(), lineage.end(), next) == lineage.end()) lineage.push_back(next);
    };
    for (size_t visited = 0; visited < lineage.size();) {
        const Class& current = *lineage[visited++];
        if (current.is_subtype_of(ancestor)) return true;
        const ClassDecl& declaration = *current.declaration;
        if (declaration.declared) continue;
        if (declaration.parent) follow(*declaration.parent);
        for (const String* name : declaration.interfaces) follow(*name);
    }
    return false;
}

Verdict is_subclass(const String& sub, const String& super) {
    if (&sub == &super || ascii::equal_ignoring_case(sub, super)) return Verdict::Compatible;
    const Class* sub_class = find_visible(sub);
    const Class* super_class = find_visible(super);
    return sub_class && super_class ? verdict_of(descends_from(*sub_class, *super_class)) : Verdict::Unresolved;
}

/// Whether `object`, `callable` or `static` in `super` takes in the class.
Verdict fits_keywords(const String& name, const Class& scope, const TypeDecl& super) {
    const bool may_be_static = (super.mask & TypeDecl::kStatic) && scope.is(ClassFlag::Final);
    const bool may_be_closure = super.mask & TypeDecl::kCallable;
    if (!super.allows(Type::Object) && !may_be_static && !may_be_closure) return Verdict::Incompatible;
    const Class* cls = find_visible(name);
    if (!cls) return Verdict::Unresolved;
    return verdict_of(super.allows(Type::Object) || (may_be_static && cls == &scope) ||
                      (may_be_closure && *cls->name == "Closure"));
}

Verdict intersection_fits(const Intersection& names, const Class& scope, ScopedType super) {
    Verdict result = Verdict::Incompatible;
    for (String* name : names) result = either(result, fits_keywords(resolve(*name, scope), scope, super.type));
    for (const Intersection& alternative : super.type.classes) {
        if (result == Verdict::Compatible) break;
        Verdict all = Verdict::Compatible;
        for (String* required : alternative) {
            Verdict any = Verdict::Incompatible;
            for (String* name : names) {
                any = either(any, is_subclass(resolve(*name, scope), resolve(*required, super.scope)));
            }
            all = both(all, any);
        }
        result = either(result, all);
    }
    return result;
}

/// The ancestors of a class are all loaded, so this needs no other.
bool admits_instances(ScopedType super, const Class& cls) {
    if (super.type.allows(Type::Object)) return true;
    const auto is_ancestor = [&](String* name) {
        const Class* ancestor = find_visible(resolve(*name, super.scope));
        return ancestor && descends_from(cls, *ancestor);
    };
    return std::any_of(super.type.classes.begin(), super.type.classes.end(),
                       [&](const Intersection& names) { return std::all_of(names.begin(), names.end(), is_ancestor); });
}

void want_missing_classes(ScopedType scoped) {
    for (const Intersection& names : scoped.type.classes) {
        for (String* written : names) {
            if (String& name = resolve(*written, scoped.scope); !find_visible(name)) want(name);
        }
    }
}

}  // namespace

Verdict is_subtype(ScopedType sub, ScopedType super) {
    if (super.type.is_mixed()) return verdict_of(!(sub.type.mask & TypeDecl::kVoid));
    uint32_t added = sub.type.mask & ~super.type.mask & kTypeBits;
    if ((added & TypeDecl::kStatic) && admits_instances(super, sub.scope)) added &= ~TypeDecl::kStatic;
    if (added) return verdict_of(added == TypeDecl::kNever);

    Verdict result = Verdict::Compatible;
    for (const Intersection& names : sub.type.classes)
        result = both(result, intersection_fits(names, sub.scope, super));
    if (result == Verdict::Unresolved) {
        want_missing_classes(sub);
        want_missing_classes(super);
    }
    return result;
}

Verdict is_same_type(ScopedType first, ScopedType second) {
    if (first.type.mask == second.type.mask && first.type.classes == second.type.classes) return Verdict::Compatible;
    if (first.type.is_declared() != second.type.is_declared()) return Verdict::Incompatible;
    const Verdict narrower = is_subtype(first, second);
    return both(narrower, is_subtype(second, first));
}

}  // namespace tusk::linking
