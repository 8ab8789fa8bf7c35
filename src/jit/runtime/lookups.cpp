#include "jit/runtime/lookups.h"

#include <algorithm>

#include "base/ascii.h"
#include "base/scoped_value.h"
#include "runtime/members.h"
#include "vm/fast/plain_members.h"

namespace tusk::jit {
namespace {

bool accepts(const TypeDecl& type, const Class& cls, const Class* scope) {
    if ((type.mask & TypeDecl::kCallable) && cls.magic.invoke) return true;
    if ((type.mask & TypeDecl::kCallable) && &cls == engine().closure_class) return true;
    return std::ranges::any_of(type.classes, [&](const TypeDecl::Intersection& names) {
        return std::ranges::all_of(names, [&](const String* name) {
            const Class* required = class_in_type(*name, scope);
            return required && cls.is_subtype_of(*required);
        });
    });
}

Function* find_method(const Lookup& lookup, const Class& cls) {
    if (&cls == engine().closure_class) return nullptr;
    const String& name = lookup.function->body->constants[lookup.instruction->c.index].as_string();
    try {
        const ScopedValue trying(engine().speculation.is_trying, true);
        Function* method = find_instance_method(const_cast<Class&>(cls), name, lookup.function->scope);
        return method && !method->is(FunctionFlag::Static) ? method : nullptr;
    } catch (const Declined&) {
        return nullptr;
    }
}

int64_t find_slot(const Lookup& lookup, const Class& cls) {
    const Property* property = vm::fast::plain_property(cls, *lookup.function, *lookup.instruction);
    if (!property) return 0;
    const TypeDecl* type = lookup.type;
    const bool is_alike = !type || type == &property->type ||
                          (type->mask == property->type.mask && type->classes.empty() &&
                           property->type.classes.empty() && !property->is_readonly);
    return is_alike ? static_cast<int64_t>(cls.slots_offset + property->slot * sizeof(Value)) : 0;
}

const void* find_class_member(const Lookup& lookup, const Class& cls) {
    const Instruction& ins = *lookup.instruction;
    if (ins.op == Op::InitStaticMethod) {
        const Function* method = vm::fast::plain_class_method(*lookup.function, ins, &cls);
        return method && method->is(FunctionFlag::Static) ? method : nullptr;
    }
    // Code that serves many requests tests for itself whether the member has been evaluated.
    void* member = (engine().is_renewed ? vm::fast::plain_member : vm::fast::ready_member)(*lookup.function, ins, &cls);
    if (!member) return nullptr;
    return ins.op == Op::GetClassConstant ? &static_cast<ClassConstant*>(member)->value
                                          : &static_cast<Property*>(member)->static_value;
}

}  // namespace

const Class* class_in_type(const String& name, const Class* scope) {
    if (ascii::equal_ignoring_case(name, "self")) return scope;
    if (ascii::equal_ignoring_case(name, "parent")) return scope ? scope->parent : nullptr;
    return symbol_of<Class>(name).latest;
}

int64_t Lookup::resolve(const Class& cls) const {
    switch (kind) {
        case Kind::Method: return reinterpret_cast<int64_t>(find_method(*this, cls));
        case Kind::Property: return find_slot(*this, cls);
        case Kind::ClassMember: return reinterpret_cast<int64_t>(find_class_member(*this, cls));
        default: return (supertype ? cls.is_subtype_of(*supertype) : accepts(*type, cls, scope)) ? kAccepted : kRefused;
    }
}

int64_t LookupCache::add(const Lookup& lookup) {
    // Tests for one class share their entries.
    int64_t unshared = 0;
    int64_t& number = lookup.supertype ? numbers_[lookup.supertype] : unshared;
    if (!number) {
        constexpr int64_t kSpread = 613;
        lookups_.push_back(lookup);
        const auto count = static_cast<int64_t>(lookups_.size());
        number = count << 32 | count * kSpread % static_cast<int64_t>(kEntries);
    }
    return number;
}

TypeDecl& LookupCache::make_type(String& class_name) {
    return types_.emplace_back(TypeDecl{.mask = 0, .classes = {{&class_name}}});
}

int64_t LookupCache::fill(int64_t key, const Class* cls) {
    LookupCache& cache = state<LookupCache>();
    const int64_t result = cache.lookups_[static_cast<size_t>(key >> 32) - 1].resolve(*cls);
    if (result) cache.entries()[static_cast<size_t>(key) % kEntries] = {key, result};
    return result;
}

}  // namespace tusk::jit
