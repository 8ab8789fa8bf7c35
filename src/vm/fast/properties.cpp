// Declared properties. A cell keeps a class in `cache`, and in `c` the offset of the slot in its objects.
//
// A property of `$this` that the method's own class knows has the same slot in all subclasses, so that form checks no
// class at all, only that the object has no hooks.
#include "runtime/properties.h"

#include "vm/fast/plain_members.h"
#include "vm/fast/polymorphic_cache.h"
#include "vm/fast/truth.h"
#include "vm/fast/update.h"

namespace tusk::vm::fast {
namespace {

enum class Receiver : uint8_t { Variable, Temporary, This, Own };

constexpr From from_of(Receiver receiver) {
    return receiver == Receiver::Variable ? From::Variable
                                          : (receiver == Receiver::Temporary ? From::Temporary : From::This);
}

/// In `a` of a write, beside the mask of types.
constexpr int32_t kReadonly = 1 << 30;

void fill(Cell& cell, const Class& cls, const Property& property, bool is_write) {
    cell.cache = const_cast<Class*>(&cls);
    cell.c = static_cast<int32_t>(cls.slots_offset + property.slot * sizeof(Value));
    if (is_write)
        cell.a = static_cast<int32_t>(property.type.mask & TypeDecl::kMixed) | (property.is_readonly ? kReadonly : 0);
}

template <bool kIsWrite>
[[gnu::noinline]] bool refill(Frame* frame, Cell* pc, Engine& vm, const Class& cls) {
    const Here here{frame, pc, vm};
    const auto find = [&] { return plain_property(cls, *frame->function, here.instruction()); };
    const Property* property = pc->cache ? find_member<const Property>(vm, pc, cls, find) : find();
    if (property) fill(*pc, cls, *property, kIsWrite);
    return property;
}

/// Null if the instruction has to take its generic form. The slot may be undefined.
template <Receiver kReceiver, bool kIsWrite = false, bool kRefills = true>
TUSK_INLINE Value* slot_in(const Here& here, const Value* container) {
    if (kReceiver <= Receiver::Temporary && unlikely(!container || !container->is_object())) return nullptr;
    Object& object = container->as_object();
    if (kReceiver == Receiver::Own) {
        if (unlikely(object.flags.has(ObjectFlag::Hooked))) return nullptr;
    } else if (unlikely(&object.cls() != here.pc->cache) &&
               !(kRefills && refill<kIsWrite>(here.frame, here.pc, here.vm, object.cls()))) {
        return nullptr;
    }
    Value* slot = offset_by<Value>(&object, here.pc->c);
    __builtin_assume(slot != nullptr);
    return slot;
}

template <Receiver kReceiver>
TUSK_INLINE const Value& receiver_of(const Here& here) {
    return kReceiver >= Receiver::This ? here.frame->self : here.read<from_of(kReceiver)>(here.pc->b);
}

template <Receiver kReceiver>
TUSK_INLINE const Value* receiver_to_write(const Here& here) {
    if (kReceiver >= Receiver::This) return &here.frame->self;
    return here.place<from_of(kReceiver)>(here.pc->b);
}

/// A property that no class declares, as those of stdClass.
template <Receiver kReceiver>
TUSK_INLINE Next get_dynamic(Here here) {
    const Value& container = receiver_of<kReceiver>(here);
    if (!container.is_object() || &container.as_object().cls() != here.vm.std_class) return here.generic();
    const Array* properties = container.as_object().dynamic_properties();
    const Value* found =
        properties ? properties->find(Key::name(here.constant(here.instruction().c).as_string())) : nullptr;
    if (!found) return here.generic();
    Value result = found->deref();
    here.consume<from_of(kReceiver)>(here.pc->b);
    return here.give(std::move(result));
}

template <Receiver kReceiver>
TUSK_INLINE Next get(Here here) {
    const Value* slot = slot_in<kReceiver>(here, &receiver_of<kReceiver>(here));
    if (unlikely(!slot || slot->is_undefined())) return here.pass_to(handler<get_dynamic<kReceiver>>);
    Value result = slot->deref();
    here.consume<from_of(kReceiver)>(here.pc->b);
    return here.give(std::move(result));
}

/// The usual case of `get`, which calls nothing.
template <Receiver kReceiver>
TUSK_INLINE Next get_cached(Here here) {
    const Value* slot = slot_in<kReceiver, false, false>(here, &receiver_of<kReceiver>(here));
    return likely(slot) && likely(here.try_give_part<from_of(kReceiver)>(*slot))
               ? here.next()
               : here.pass_to(handler<get<kReceiver>>);
}

/// `d` is set for `empty`.
template <Receiver kReceiver, Then kThen>
TUSK_INLINE Next has(Here here) {
    const Value* slot = slot_in<kReceiver>(here, &receiver_of<kReceiver>(here));
    bool truth = false;
    if (unlikely(!slot || (slot->is_undefined() && why_empty(*slot) != EmptySlot::Uninitialized) ||
                 !try_presence(slot, here.pc->d, truth))) {
        return here.generic();
    }
    here.consume<from_of(kReceiver)>(here.pc->b);
    return here.answer<kThen>(truth);
}

/// With `kGives`, `a` is the destination, and what it would hold is taken from the declaration.
template <Receiver kReceiver, From kValue, bool kGives>
TUSK_INLINE Next set(Here here) {
    const Value* container = receiver_to_write<kReceiver>(here);
    Value* slot = slot_in<kReceiver, !kGives>(here, container);
    if (unlikely(!slot)) return here.generic();
    const Object& object = container->as_object();
    const Property& property = *object.cls().slots[static_cast<size_t>(slot - object.slots())];
    Value& source = here.read<kValue>(here.pc->d);
    const bool is_constrained = property.is_readonly || (slot->is_reference() && slot->as_reference().type_sources);
    const bool is_writable = slot->is_undefined() ? why_empty(*slot) == EmptySlot::Uninitialized : !is_constrained;
    const Class* likely_class = property.type.likely_class;
    const bool has_type = property.type.allows(source.type()) ||
                          (source.is_object() && likely_class && source.as_object().instance_of(*likely_class));
    if (unlikely(!is_writable || !has_type)) return here.generic();
    Value value = Here::take<kValue>(source, 0);
    if constexpr (kGives) {
        here.replace(slot->deref(), value);
        return here.give(std::move(value));
    } else {
        here.replace(slot->deref(), std::move(value));
        return here.next();
    }
}

/// The usual case of `set`, which calls nothing.
template <Receiver kReceiver, From kValue>
TUSK_INLINE Next set_cached(Here here) {
    Value* slot = slot_in<kReceiver, true, false>(here, receiver_to_write<kReceiver>(here));
    Value& value = here.raw<kValue>(here.pc->d);
    if (unlikely(!slot) || unlikely(slot->is_counted()) ||
        unlikely(!((static_cast<uint32_t>(here.pc->a) >> (value.tag() % 32)) & 1)) ||
        unlikely(slot->is_undefined() ? why_empty(*slot) != EmptySlot::Uninitialized : here.pc->a & kReadonly)) {
        return here.pass_to(handler<set<kReceiver, kValue, false>>);
    }
    slot->initialize(Here::take<kValue>(value, 0));
    return here.next();
}

/// `d` is the type that the next instruction needs there.
template <Receiver kReceiver>
TUSK_INLINE Next place(Here here) {
    const Value* slot = slot_in<kReceiver>(here, receiver_to_write<kReceiver>(here));
    if (unlikely(!slot || slot->deref().type() != static_cast<Type>(here.pc->d))) return here.generic();
    here.slot(here.pc->a).initialize(Value::pointer(slot));
    return here.next();
}

template <Receiver kReceiver, Update kUpdate>
TUSK_INLINE Next update(Here here) {
    Value* slot = slot_in<kReceiver>(here, receiver_to_write<kReceiver>(here));
    return likely(slot) ? update_in_place<kUpdate>(here, slot->deref()) : here.generic();
}

/// `$object->$name`, and references to properties: the object is in a variable or is `$this`, and `c` is marked.
template <Op kOp>
TUSK_INLINE Next look_up(Here here) {
    const Value& container = here.read<From::Variable>(here.pc->b);
    const Value& name = here.read<From::Any>(here.pc->c);
    if (unlikely(!container.is_object() || !name.is_string())) return here.generic();
    const Object& object = container.as_object();
    const Property* property =
        plain_property(object.cls(), *here.frame->function, here.instruction(), &name.as_string());
    Value* slot = property ? &object.slot(property->slot) : nullptr;
    if (unlikely(!slot || slot->is_undefined())) return here.generic();
    if constexpr (kOp == Op::SetProperty) {
        Value& value = here.read<From::Any>(here.pc->d);
        if (unlikely(property->is_readonly || slot->is_reference() || !property->type.allows(value.type())))
            return here.generic();
        here.consume<From::Any>(here.pc->c);
        here.replace(*slot, Here::take<From::Any>(value, here.pc->d));
        return here.next();
    }
    here.consume<From::Any>(here.pc->c);
    if (kOp == Op::GetProperty) return here.give(slot->deref());
    here.save_pc();
    return here.give(Ref<Reference>(make_property_reference(*slot, property->type.is_declared() ? property : nullptr)));
}

Handler select_lookup(const Site& site) {
    const Instruction& ins = site.ins;
    if (ins.b.is_temporary() || (ins.op == Op::SetProperty && ins.a)) return nullptr;
    if (ins.op == Op::PropertyPlace && static_cast<PlaceUse>(ins.d.index) != PlaceUse::Reference) return nullptr;
    site.cell.c |= mark_of(ins.c);
    site.cell.d |= mark_of(ins.d);
    return pick<Op::GetProperty, Op::SetProperty, Op::PropertyPlace>(ins.op,
                                                                     []<Op kOp>() { return handler<look_up<kOp>>; });
}

Receiver receiver_for(const Site& site) {
    if (site.ins.b.kind != Operand::Kind::This)
        return site.ins.b.is_temporary() ? Receiver::Temporary : Receiver::Variable;
    // A closure may be bound to an object of any class.
    const Function& function = site.function;
    if (!function.scope || function.flags.has_any({FunctionFlag::Closure, FunctionFlag::Script})) return Receiver::This;
    const Property* property = plain_property(*function.scope, function, site.ins);
    if (!property) return Receiver::This;
    fill(site.cell, *function.scope, *property, site.ins.op == Op::SetProperty && !site.ins.a);
    return Receiver::Own;
}

template <Receiver kReceiver>
Handler select_for(const Site& site) {
    const Instruction& ins = site.ins;
    if (kReceiver == Receiver::Own && (ins.op == Op::GetProperty || ins.op == Op::PropertyPlace)) {
        if (const Handler both = select_element_of_own_property(site)) return both;
    }
    switch (ins.op) {
        case Op::GetProperty: return replica<get_cached<kReceiver>>();
        case Op::HasProperty:
            site.cell.d = ins.mode_as<Presence>() == Presence::NotEmpty;
            return pick_then(site, []<Then kThen>() { return handler<has<kReceiver, kThen>>; });
        case Op::SetProperty:
            return pick<From::Variable, From::Temporary, From::Constant>(from(ins.d), [&]<From kValue>() {
                return ins.a ? handler<set<kReceiver, kValue, true>> : handler<set_cached<kReceiver, kValue>>;
            });
        case Op::PropertyPlace:
            site.cell.d = static_cast<int32_t>(static_cast<PlaceUse>(ins.d.index) == PlaceUse::Array ? Type::Array
                                                                                                     : Type::Object);
            return handler<place<kReceiver>>;
        default:
            site.cell.d |= mark_of(ins.d);
            return pick_update(site, []<Update kUpdate>() { return handler<update<kReceiver, kUpdate>>; });
    }
}

}  // namespace

bool fetches_own_property(const Site& site) {
    return site.ins.op == Op::GetProperty && site.is_string(site.ins.c) && receiver_for(site) == Receiver::Own;
}

Handler select_property(const Site& site) {
    const Instruction& ins = site.ins;
    if (ins.b.is_constant() || site.function.is(FunctionFlag::ConstantExpression)) return nullptr;

    if (!site.is_string(ins.c) ||
        (ins.op == Op::PropertyPlace && static_cast<PlaceUse>(ins.d.index) == PlaceUse::Reference))
        return select_lookup(site);
    return pick<Receiver::Variable, Receiver::Temporary, Receiver::This, Receiver::Own>(
        receiver_for(site), [&]<Receiver kReceiver>() { return select_for<kReceiver>(site); });
}

}  // namespace tusk::vm::fast
