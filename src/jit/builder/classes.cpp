// The classes of objects, what they mean for an instruction, and declared types.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

const Class* only_class_in(const TypeDecl& type, const Class* scope) {
    const bool is_one_class = type.classes.size() == 1 && type.classes[0].size() == 1 &&
                              !(type.mask & (TypeDecl::kObject | TypeDecl::kCallable | TypeDecl::kStatic));
    return is_one_class ? class_in_type(*type.classes[0][0], scope) : nullptr;
}

}  // namespace

Node* Builder::class_of(const Known& object) {
    return object.is_exact ? address(object.cls) : load(Width::Word, object.payload, At::kClass, Area::Immutable);
}

/// The class of a value that may be no object.
Node* Builder::class_or(const Known& value, const Class& otherwise) {
    if (value.types == kObject) return class_of(value);
    auto* holder = tusk::engine().declarations.arena.make<const Class*>(&otherwise);
    Node* object =
        select(has_type(value, kObject), value.payload, constant(reinterpret_cast<int64_t>(holder) - At::kClass));
    return load(Width::Word, object, At::kClass, Area::Immutable);
}

Known Builder::this_value() {
    narrow_slot(here_->self(), kObject);
    slot(here_->self()).value.is_receiver = true;
    return borrow(view(here_->self()), here_->caller ? nullptr : &lasting_);
}

/// Null without a scope.
Node* Builder::called_class() {
    const Known self = view(here_->self());
    if (!scope() || !is_within(self.types, kObject | kPointer)) return nullptr;
    if (scope()->is(ClassFlag::Final) && !here_->function.flags.has_any({FunctionFlag::Closure, FunctionFlag::Script}))
        return address(scope());
    if (self.types == kPointer) return self.payload;
    return select(has_type(self, kObject), class_or(self, *scope()), self.payload);
}

/// The class that a name, `self` or `parent` means, and `static` if it has always been the same.
const Class* Builder::named_class(Operand operand) {
    if (operand.is_constant()) return class_called(literal(operand).as_string());
    if (operand.kind != Operand::Kind::Number || !scope()) return nullptr;
    if (operand != Operand::number(ClassFetch::Static))
        return operand == Operand::number(ClassFetch::Self) ? scope() : scope()->parent;
    Node* called = called_class();
    if (called && called->is_constant()) return std::bit_cast<const Class*>(called->number);
    if (!called || site().target_count != 1) return nullptr;
    require({Condition::Equal, called, address(site().targets[0])});
    return static_cast<const Class*>(site().targets[0]);
}

bool Builder::build_fetch_class() {
    const Types types = likely(b());
    if (types != kObject && types != kString) return false;
    const Known value = read(b(), types);
    Node* cls = types == kObject ? class_of(value) : call(helpers::class_called, value.payload);
    // `instanceof` does without a class that is not loaded, but a short name may be `self` or the like.
    const bool may_be_missing = ins().quiet && types == kString;
    require(may_be_missing
                ? test(Condition::Above, binary(Opcode::Or, cls, size_of_string(value)), std::ssize("static"))
                : test(Condition::NotEqual, cls, 0));
    consume({ins().b});
    give(make(Type::Pointer, cls));
    return true;
}

void Builder::require_class(Known& object, const Class& cls) {
    require({Condition::Equal, class_or(object, cls), address(&cls)});
    refine(object, kAnything, &cls, true);
    object.cls = &cls;
    object.is_exact = true;
}

Node* Builder::look_up(Node* cls, const Lookup& lookup) {
    if (cls->is_constant()) return constant(lookup.resolve(*std::bit_cast<const Class*>(cls->number)));
    LookupCache& cache = state<LookupCache>();
    Node* key = add(load(Width::Half, cls, At::kClassNumber, Area::Immutable), cache.add(lookup));
    Node* entry = indexed(address(cache.entries()), binary(Opcode::And, key, LookupCache::kEntries - 1), 4);
    Node* result = load(Width::Word, entry, offsetof(LookupCache::Entry, result), Area::Volatile);
    Node* cached_key = load(Width::Word, entry, offsetof(LookupCache::Entry, key), Area::Volatile);
    return call_if({Condition::NotEqual, cached_key, key}, result, LookupCache::fill, key, cls);
}

Node* Builder::dispatch(Node* cls, const Lookup& lookup, Known* object) {
    if (!cls->is_constant()) {
        const auto is_covered = [&](const void* seen) {
            return seen && lookup.resolve(*static_cast<const Class*>(seen)) != 0;
        };
        if (!site().target_count || !std::ranges::all_of(site().known_targets(), is_covered)) return nullptr;
        const auto* only = site().target_count == 1 ? static_cast<const Class*>(site().targets[0]) : nullptr;
        if (only) {
            object ? require_class(*object, *only) : require({Condition::Equal, cls, address(only)});
            cls = address(only);
        }
    }
    Node* result = look_up(cls, lookup);
    if (result->is_constant(0)) return nullptr;
    require(test(Condition::NotEqual, result, 0));
    return result;
}

Test Builder::is_instance(Known& value, const Class& cls) {
    if (!(value.types & kObject)) return always(false);
    if (value.cls && value.cls->is_subtype_of(cls)) return has_type(value, kObject);
    if (value.is_exact) return always(false);
    // Enums and closures are final, so one of them is a class that no other class has as its supertype.
    const Class& unrelated = builtin_class(&cls == &builtin_class("Closure") ? "Generator" : "Closure");
    Node* actual = class_or(value, unrelated);
    if (cls.is(ClassFlag::Final)) return {Condition::Equal, actual, address(&cls)};
    return test(Condition::Equal, look_up(actual, {.kind = Lookup::Kind::Type, .supertype = &cls}), Lookup::kAccepted);
}

/// Guards that a value has a declared type, turning an int into a float where that is wanted.
bool Builder::conform(Known& value, const TypeDecl& type, const Observed& seen, const Class* scope) {
    const Types allowed = type.mask & kMixed;
    if (is_within(value.types, allowed)) return true;
    const Types expected = value.types & seen.types ? value.types & seen.types : value.types;
    if ((expected & ~allowed & kInt) && (allowed & kFloat) && is_within(expected, kNumber)) {
        narrow(value, expected);
        value = make(Type::Float, float_of(value));
        return true;
    }
    const bool takes_objects = !type.classes.empty() || (type.mask & (TypeDecl::kCallable | TypeDecl::kStatic));
    const Types possible = allowed | (takes_objects && (expected & kObject) ? kObject : 0);
    if (expected & ~possible) return false;
    narrow(value, loosened(expected) & possible);
    return !(value.types & ~allowed) || conform_object(value, type, seen, scope);
}

bool Builder::conform_object(Known& value, const TypeDecl& type, const Observed& seen, const Class* scope) {
    const Lookup lookup{.kind = Lookup::Kind::Type, .type = &type, .scope = scope};
    const auto accepts = [&](const Class* cls) { return cls && lookup.resolve(*cls) == Lookup::kAccepted; };
    if (accepts(value.cls)) return true;
    if (type.mask & TypeDecl::kStatic) {
        Node* called = called_class();
        if (!called || value.types != kObject) return false;
        if (value.payload != view(here_->self()).payload) require({Condition::Equal, class_of(value), called});
        return true;
    }
    if (value.is_exact || (seen.cls() && !accepts(seen.cls()))) return false;
    const Class* declared = only_class_in(type, scope);
    // A guess at the very class pays only where nothing else is known about it.
    const Class* exact = declared && declared->is(ClassFlag::Final) ? declared : seen.only_class();
    if (exact) {
        require_class(value, *exact);
        return true;
    }
    if (!seen.cls()) return false;
    const Lookup shared{.kind = Lookup::Kind::Type, .supertype = declared};
    require(
        test(Condition::Equal, look_up(class_or(value, *seen.cls()), declared ? shared : lookup), Lookup::kAccepted));
    if (declared) refine(value, kAnything, value.cls = declared);
    return true;
}

void Builder::note_declared_class(Known& value, const TypeDecl& type, const Class* scope) {
    const Class* cls = value.cls ? nullptr : only_class_in(type, scope);
    // No guard stands behind this, and in another request the name may mean another class.
    if (!cls || (serves_many_ && !cls->is(ClassFlag::Builtin) && !(scope && scope->is_subtype_of(*cls)))) return;
    value.cls = cls;
    value.is_exact = cls->is(ClassFlag::Final);
}

}  // namespace tusk::jit
