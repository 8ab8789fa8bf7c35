// Static properties and class constants. A cell keeps the member in `cache`; with `static::`, only for one run.
#include "runtime/members.h"
#include "runtime/properties.h"
#include "vm/fast/class_operand.h"
#include "vm/fast/constants.h"
#include "vm/fast/plain_members.h"
#include "vm/fast/polymorphic_cache.h"
#include "vm/fast/update.h"

namespace tusk::vm::fast {
namespace {

template <HandlerBody kBody>
Next resolve(Here here) {
    const Instruction& ins = here.instruction();
    const Class* cls = loaded_class(here, ins.b);
    here.pc->cache = ready_member(*here.frame->function, ins, cls);
    if (!here.pc->cache) return here.generic();
    if (ins.op != Op::GetClassConstant)
        return here.become(handler<kBody>, !cls->is(ClassFlag::InitializedByCode) && names_for_good(here, ins.b));
    const auto& constant = *static_cast<const ClassConstant*>(here.pc->cache);
    return become_constant(here, constant.value, constant.lasts() && names_for_good(here, ins.b));
}

template <HandlerBody kBody>
TUSK_INLINE Next resolve_late(Here here) {
    const Class* cls = here.frame->called_class();
    if (unlikely(!cls)) return here.generic();
    here.pc->cache = find_member<void>(here.vm, here.pc, *cls,
                                       [&] { return ready_member(*here.frame->function, here.instruction(), cls); });
    if (unlikely(!here.pc->cache)) here.pc->cache = ready_member(*here.frame->function, here.instruction(), cls);
    return likely(here.pc->cache) ? kBody(here) : here.generic();
}

template <HandlerBody kBody>
Handler resolving(const Site& site) {
    return is_late_bound(site.ins.b) ? handler<resolve_late<kBody>> : handler<resolve<kBody>>;
}

/// An earlier request may have been the one that evaluated it.
TUSK_INLINE Next get_late_constant(Here here) {
    const Value& value = static_cast<const ClassConstant*>(here.pc->cache)->value;
    return likely(!value.is_undefined()) ? here.give(value) : here.generic();
}

TUSK_INLINE Property& property_of(const Here& here) { return *static_cast<Property*>(here.pc->cache); }

TUSK_INLINE Next get(Here here) {
    const Value& value = property_of(here).static_value;
    return likely(!value.is_undefined()) ? here.give(value.deref()) : here.generic();
}

TUSK_INLINE Next place(Here here) {
    const Value& value = property_of(here).static_value;
    if (unlikely(!value.deref().is_array() && !value.deref().is_object())) return here.generic();
    here.slot(here.pc->a).initialize(Value::pointer(&value));
    return here.next();
}

TUSK_INLINE Next set(Here here) {
    Property& property = property_of(here);
    Value& value = here.read<From::Any>(here.pc->d);
    if (unlikely(!property.type.allows(value.type()) || property.static_value.is_reference())) return here.generic();
    here.replace(property.static_value, Here::take<From::Any>(value, here.pc->d));
    return here.next();
}

TUSK_INLINE Next update(Here here) { return update_in_place<kAnyUpdate>(here, property_of(here).static_value.deref()); }

/// `self` and the like are the names of no class, so they go to the generic form.
TUSK_INLINE Next fetch_class(Here here) {
    const Value& value = here.read<From::Any>(here.pc->b);
    here.save_pc();
    const Class* cls = value.is_object()   ? &value.as_object().cls()
                       : value.is_string() ? find_class(value.as_string())
                                           : nullptr;
    if (unlikely(!cls)) return here.generic();
    here.consume<From::Any>(here.pc->b);
    return here.give(Value::pointer(cls));
}

TUSK_INLINE Next get_called_name(Here here) {
    const Class* cls = here.frame->called_class();
    return likely(cls) ? here.give(Value::literal(*cls->name)) : here.generic();
}

TUSK_INLINE Next get_class_name(Here here) {
    const Value& value = here.read<From::Any>(here.pc->b);
    if (unlikely(!value.is_object())) return here.generic();
    const String& name = *value.as_object().cls().name;
    here.consume<From::Any>(here.pc->b);
    return here.give(Value::literal(name));
}

}  // namespace

Handler select_class(const Site& site) {
    const Instruction& ins = site.ins;
    if (!ins.a) return nullptr;
    if (ins.b.kind == Operand::Kind::Number) return is_late_bound(ins.b) ? handler<get_called_name> : nullptr;
    site.cell.b |= mark_of(ins.b);
    return ins.op == Op::FetchClass ? handler<fetch_class> : handler<get_class_name>;
}

Handler select_class_member(const Site& site) {
    const Instruction& ins = site.ins;
    if (!is_named_class(ins.b) || !site.is_string(ins.c)) return nullptr;
    if (ins.op == Op::SetStatic || ins.op == Op::UpdateStatic) site.cell.d |= mark_of(ins.d);
    switch (ins.op) {
        case Op::GetClassConstant: return ins.a ? resolving<get_late_constant>(site) : nullptr;
        case Op::GetStatic: return resolving<get>(site);
        case Op::StaticPlace:
            return static_cast<PlaceUse>(ins.d.index) == PlaceUse::Reference ? nullptr : resolving<place>(site);
        case Op::SetStatic: return ins.a ? nullptr : resolving<set>(site);
        default: return resolving<update>(site);
    }
}

}  // namespace tusk::vm::fast
