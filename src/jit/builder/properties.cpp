// Declared properties, static properties and class constants.
#include "jit/builder/builder.h"
#include "vm/fast/plain_members.h"

namespace tusk::jit {
namespace {

Types declared_types(const Property* property) {
    if (!property) return kMixed;
    const bool takes_objects = !property->type.classes.empty();
    return (property->type.mask & kMixed) | (takes_objects ? kObject : 0);
}

Types expected(const Observed& seen, Types declared) {
    const Types likely = loosened(seen.types) & declared;
    return likely ? likely : declared;
}

Area property_area(size_t number) { return static_cast<Area>(static_cast<size_t>(Area::Properties) + 2 * number); }

}  // namespace

Area area_of_property(const String& name) {
    // Not the string's own hash, which differs from run to run.
    size_t hash = 0;
    for (const char byte : name.view()) hash = hash * 31 + static_cast<uint8_t>(byte);
    return property_area(hash % kPropertyAreas);
}

void Builder::require_without(const Known& object, ObjectFlag flag) {
    require(test(Condition::NoBits, load(Width::Byte, object.payload, At::kObjectFlags, Area::Immutable),
                 static_cast<int64_t>(flag)));
}

std::optional<Known> Builder::receiver(bool is_place) {
    const Instruction& instruction = ins();
    const bool has_name = instruction.c.is_constant() && literal(instruction.c).is_string();
    if (!has_name || instruction.b.is_constant() || here_->function.is(FunctionFlag::ConstantExpression))
        return std::nullopt;
    if (is_place && instruction.b.is_temporary() && (slot(index_of(instruction.b)).value.types & kPointer)) {
        const std::optional<Place> place = site().b.types == kObject ? place_of(b()) : std::nullopt;
        return place ? std::optional(load_from(*place, kObject)) : std::nullopt;
    }
    return likely(b()) == kObject ? std::optional(peek(b(), kObject)) : std::nullopt;
}

Known* Builder::unallocated_field(const Known& object, const Property** property) {
    const Property* found =
        object.is_unallocated() ? vm::fast::plain_property(*object.cls, here_->function, ins()) : nullptr;
    if (property) *property = found;
    return found ? &unallocated(object.payload).fields[found->slot] : nullptr;
}

std::optional<Builder::Member> Builder::find_member(Known& object) {
    if (object.is_unallocated()) object.payload = allocate(object.payload);
    const Area area = area_of_property(literal(ins().c).as_string());
    const auto plain_in = [&](const Class& cls) { return vm::fast::plain_property(cls, here_->function, ins()); };
    // A subclass has the same slot, and differs only if it adds hooks.
    const bool is_inherited = object.cls && !object.is_exact && !object.cls->native &&
                              !object.cls->is(ClassFlag::HasHooks) && !site().b.cls()->is(ClassFlag::HasHooks);
    if (const Property* property = is_inherited ? plain_in(*object.cls) : nullptr) {
        require_without(object, ObjectFlag::Hooked);
        return Member{
            add(object.payload, static_cast<int64_t>(object.cls->slots_offset + property->slot * sizeof(Value))), area,
            property};
    }
    const Class* example = object.is_exact ? object.cls : site().b.cls();
    const Property* property = example ? plain_in(*example) : nullptr;
    if (!property) return std::nullopt;
    const bool writes = ins().op == Op::SetProperty || ins().op == Op::UpdateProperty;
    Node* offset =
        dispatch(class_of(object),
                 {Lookup::Kind::Property, &here_->function, &ins(), writes ? &property->type : nullptr}, &object);
    if (!offset) return std::nullopt;
    return Member{binary(Opcode::Add, object.payload, offset), area,
                  writes || offset->is_constant() ? property : nullptr};
}

/// For a name that is computed. Gives the object and the address, unless the generic form is needed.
std::optional<std::pair<Known, Node*>> Builder::find_named_property() {
    if (ins().b.is_constant() || likely(b()) != kObject || likely(c()) != kString || !site().b.cls() ||
        site().b.cls()->native || here_->function.is(FunctionFlag::ConstantExpression))
        return std::nullopt;
    const Known object = read(b(), kObject);
    Node* found = call(helpers::find_named_property, object.payload, read(c(), kString).payload,
                       address(&here_->function), address(&ins()));
    require_result(found);
    return std::pair(object, found);
}

bool Builder::build_get_named_property() {
    const auto found = find_named_property();
    if (!found) return false;
    const bool asks = ins().op == Op::HasProperty;
    const bool is_quiet = asks || ins().mode_as<Access>() == Access::Quiet;
    const Observed seen{.was_direct = true, .was_reference = site().part.was_reference};
    const Known value = read_cell(found->second, anchor_in(found->first, Area::Volatile), seen, kMixed | kUndefined,
                                  kMixed | (is_quiet ? kUndefined : 0));
    if (asks) {
        answer_presence(value, {ins().c, ins().b});
        return true;
    }
    const Known result = null_if_undefined(value);
    consume({ins().c, ins().b});
    give(result);
    return true;
}

bool Builder::build_set_named_property() {
    const bool has_place = ins().b.is_temporary() && (slot(index_of(ins().b)).value.types & kPointer);
    if (ins().a || has_place || (likely(d()) & ~kMixed) || site().part.was_reference ||
        site().sightings.has(Sighting::Unusual))
        return false;
    read(d(), kMixed);
    const auto found = find_named_property();
    if (!found) return false;
    const Known old = load_cell(found->second, Area::Volatile, kMixed | kReference, kMixed);
    const Known value = escape(take(ins().d, read(d(), kMixed)));
    for (size_t i = 0; i < kPropertyAreas; ++i) {
        protect_area(property_area(i));
        clobber(property_area(i));
        clobber(tags_of(property_area(i)));
    }
    overwrite({found->second, Area::Volatile, old}, value);
    consume({ins().c, ins().b});
    return true;
}

bool Builder::build_get_property() {
    if (!ins().c.is_constant()) return build_get_named_property();
    std::optional<Known> object = receiver(false);
    if (!object || !site().b.cls()) return false;
    const bool asks = ins().op == Op::HasProperty;
    const Observed& seen = site().part;
    Known value;
    if (const Known* field = unallocated_field(*object); field && !(field->types & kUndefined) && !asks) {
        value = borrow(*field);
    } else if (site().b.cls() == tusk::engine().std_class && site().b.only_class()) {
        return build_dynamic_property(*object);
    } else {
        const bool may_be_unset = seen.types & kUndefined;
        const bool is_quiet = asks || ins().mode_as<Access>() == Access::Quiet;
        if (site().sightings.has(Sighting::Unusual) || (may_be_unset && !is_quiet)) return false;
        const std::optional<Member> member = find_member(*object);
        if (!member) return false;
        const Types declared = declared_types(member->property);
        value = read_cell(member->address, anchor_in(*object, member->area), seen, declared | kUndefined,
                          expected(seen, declared) | (may_be_unset ? kUndefined : 0));
        if (may_be_unset) require_uninitialized(value, member->address);
        if (member->property) note_declared_class(value, member->property->type, member->property->owner);
    }
    if (asks) {
        answer_presence(value, {ins().b});
    } else {
        value = null_if_undefined(value);
        consume({ins().b});
        give(value);
    }
    return true;
}

/// An undefined property that has been unset, or is lazy, needs the generic form.
void Builder::require_uninitialized(const Known& value, Node* address) {
    Node* expected = constant(static_cast<int64_t>(EmptySlot::Uninitialized));
    require({Condition::Equal,
             select(has_type(value, kUndefined), load(Width::Word, address, 0, Area::Volatile), expected), expected});
}

bool Builder::build_dynamic_property(Known& object) {
    if (object.is_unallocated()) object.payload = allocate(object.payload);
    require_class(object, *tusk::engine().std_class);
    Node* table = load(Width::Word, object.payload, At::kDynamicProperties, Area::Immutable);
    Node* found = call_if(test(Condition::NotEqual, table, 0), address(missing_value()), helpers::find_name, table,
                          address(&literal(ins().c).as_string()));
    const bool is_quiet = ins().op == Op::HasProperty || ins().mode_as<Access>() == Access::Quiet;
    // Machine code never changes these, and a lazy object has none.
    require_without(object, ObjectFlag::Lazy);
    const Observed seen{.was_direct = true, .was_reference = site().part.was_reference};
    const Known value = read_cell(found, anchor_in(object, Area::Immutable), seen, kMixed | kUndefined,
                                  kMixed | (is_quiet ? kUndefined : 0));
    if (ins().op == Op::HasProperty) {
        answer_presence(value, {ins().b});
        return true;
    }
    const Known result = null_if_undefined(value);
    consume({ins().b});
    give(result);
    return true;
}

bool Builder::build_set_property() {
    if (!ins().c.is_constant()) return build_set_named_property();
    const Instruction& instruction = ins();
    const Types types = likely(d());
    std::optional<Known> object = receiver(true);
    if (!object || !site().b.cls() || (types & ~kMixed) || site().sightings.has(Sighting::Unusual)) return false;
    const auto finish_with = [&](const Known& stored) {
        consume({instruction.b});
        if (instruction.a) give(stored);
        return true;
    };
    const Property* property = nullptr;
    if (const Known* field = instruction.a ? nullptr : unallocated_field(*object, &property)) {
        Known value = peek(d(), loosened(types));
        if ((field->types == kUndefined || !property->is_readonly) && !contains(value, object->payload)) {
            if (!conform(value, property->type, site().d, property->owner)) return false;
            release(std::exchange(*unallocated_field(*object), take(instruction.d, value)));
            return finish_with({});
        }
    }
    if (object->is_unallocated()) object->payload = allocate(object->payload);
    Known value = read(d(), loosened(types));
    const std::optional<Member> member = find_member(*object);
    if (!member || !conform(value, member->property->type, site().d, member->property->owner)) return false;
    const bool may_be_unset = site().part.types & kUndefined;
    if (member->property->is_readonly && site().part.types != kUndefined) return false;
    // A clone remembers which of them have been written.
    if (member->property->is_readonly) require_without(*object, ObjectFlag::InMagic);
    const Types possible =
        member->property->is_readonly ? kUndefined : declared_types(member->property) | (may_be_unset ? kUndefined : 0);
    const std::optional<Target> target = target_at(member->address, member->area, site().part, possible);
    if (!target) return false;
    if (target->old.types & kUndefined) require_uninitialized(target->old, target->address);
    value = take(instruction.d, value);
    const Known copy = instruction.a ? escape(borrow(value, value.anchor)) : Known();
    overwrite(*target, value);
    return finish_with(copy);
}

bool Builder::build_property_place() {
    // An object that only a temporary holds may die before the next instruction.
    const bool is_held = !ins().b.is_temporary() || slot(index_of(ins().b)).value.types == kPointer;
    std::optional<Known> object = is_held ? receiver(true) : std::nullopt;
    const std::optional<Member> member = object && site().b.cls() ? find_member(*object) : std::nullopt;
    return member && build_place(*member, site().part, object->payload);
}

/// Ends PropertyPlace and StaticPlace, if the place already has what the next instruction needs there.
bool Builder::build_place(const Member& member, const Observed& seen, Node* object) {
    const auto use = static_cast<PlaceUse>(ins().d.index);
    if (use == PlaceUse::Reference) return build_property_reference(member, seen, object);
    const Types needed = use == PlaceUse::Array ? kArray : kObject;
    if (seen.types != needed) return false;
    load_from(container_at(member.address, member.area, seen), needed);
    consume({ins().b});
    give({.payload = member.address, .tag = tag_of(Type::Pointer), .types = kPointer, .area = member.area});
    return true;
}

bool Builder::build_property_reference(const Member& member, const Observed& seen, Node* object) {
    const bool is_shared = seen.was_always_reference();
    if ((seen.types & kUndefined) || !(is_shared || object)) return false;
    Known reference = is_shared ? borrow(load_cell(member.address, member.area, kAnything, kReference))
                                : share(member.address, member.area, object);
    if (is_shared) retain(reference);
    consume({ins().b});
    give(reference);
    return true;
}

bool Builder::build_update_property() {
    std::optional<Known> object = receiver(true);
    const std::optional<Member> member = object && site().b.cls() ? find_member(*object) : std::nullopt;
    const std::optional<Place> place = member ? place_at(member->address, member->area, site().part) : std::nullopt;
    return place && build_update(*place, site().part, member->property->type.mask & kMixed, {ins().b});
}

bool Builder::build_class_member() {
    const Instruction& instruction = ins();
    const bool is_late = instruction.b == Operand::number(ClassFetch::Static);
    if (instruction.op == Op::GetClassName) {
        Node* cls = is_late ? called_class() : nullptr;
        if (instruction.b.kind != Operand::Kind::Number && likely(b()) == kObject) cls = class_of(peek(b(), kObject));
        if (!cls) return false;
        Node* name = load(Width::Word, cls, At::kClassName, Area::Immutable);
        consume({instruction.b});
        give(make_unknown(name, constant(static_cast<int64_t>(Type::String)), kString));
        return true;
    }
    if (!instruction.c.is_constant() || !literal(instruction.c).is_string()) return false;
    const Lookup lookup{Lookup::Kind::ClassMember, &here_->function, &instruction};
    const Class* cls = named_class(instruction.b);
    const bool only_reads = instruction.op == Op::GetStatic || instruction.op == Op::GetClassConstant;
    Node* actual = cls ? address(cls) : (is_late && only_reads ? called_class() : nullptr);
    Node* cell = actual ? dispatch(actual, lookup) : nullptr;
    if (!cell) return false;
    const auto& current = *std::bit_cast<const Value*>(
        cls ? cell->number : lookup.resolve(*static_cast<const Class*>(site().targets[0])));
    const String& name = literal(instruction.c).as_string();
    if (instruction.op == Op::GetClassConstant) {
        const bool is_known = cls && !current.is_undefined() && (!serves_many_ || cls->constants.find(name)->lasts());
        give(is_known ? make(current) : evaluated_value(cell, site().part.types));
        return true;
    }
    const Area area = area_of_property(name);
    const Property* property = cls ? cls->properties.find(name) : nullptr;
    if (serves_many_ ? property && !property->default_value.exists() : current.is_undefined()) return false;
    if (serves_many_ && !(cls && cls->is(ClassFlag::Initialized) && !cls->is(ClassFlag::InitializedByCode)))
        require_defined(cell, area);
    // What it holds now is as good as feedback.
    Observed seen{.types = site().part.types};
    if (!current.is_undefined()) seen.add(current);
    const Types declared = declared_types(property);
    switch (instruction.op) {
        case Op::GetStatic: {
            Known value = read_cell(cell, graph_.arena.make<Anchor>(nullptr, area, nullptr), seen,
                                    declared | kUndefined, expected(seen, declared));
            if (property) note_declared_class(value, property->type, property->owner);
            give(value);
            return true;
        }
        case Op::StaticPlace: return build_place({cell, area, property}, seen, nullptr);
        case Op::SetStatic: {
            if (instruction.a || (likely(d()) & ~kMixed)) return false;
            Known value = read(d(), loosened(likely(d())));
            seen.types = declared;
            const std::optional<Target> target = conform(value, property->type, site().d, property->owner)
                                                     ? target_at(cell, area, seen, declared)
                                                     : std::nullopt;
            if (target) overwrite(*target, take(instruction.d, value));
            return target.has_value();
        }
        default: {
            const std::optional<Place> place = place_at(cell, area, seen);
            return place && build_update(*place, seen, property->type.mask & kMixed, {});
        }
    }
}

}  // namespace tusk::jit
