// Finding what a call calls, and `new`. A cell keeps the class in `cache` and the function in `second_cache`.
#include "runtime/closure.h"
#include "runtime/members.h"
#include "vm/fast/call_steps.h"
#include "vm/fast/class_operand.h"
#include "vm/fast/plain_members.h"
#include "vm/fast/polymorphic_cache.h"
#include "vm/generic/step.h"
#include "vm/linker.h"

namespace tusk::vm::fast {
namespace {

/// An object that something else keeps alive for the whole call.
TUSK_INLINE Value borrowed(const Object& object) {
    return Value::from_bits(reinterpret_cast<uint64_t>(&object), static_cast<uint32_t>(Type::Object));
}

TUSK_INLINE Next prepare(const Here& here, Value self) {
    Frame& callee = here.callee(here.pc->a);
    callee.function = static_cast<Function*>(here.pc->second_cache);
    __builtin_prefetch(callee.function->entry);  // while the arguments are evaluated
    callee.self.initialize(std::move(self));
    return here.next();
}

TUSK_INLINE Next init_function(Here here) {
    here.callee(here.pc->a).function = static_cast<Function*>(here.pc->second_cache);
    return here.next();
}

/// `cache` is the symbol.
TUSK_INLINE Next init_declared_function(Here here) {
    Function* function = static_cast<Symbol<Function>*>(here.pc->cache)->declared;
    here.callee(here.pc->a).function = function;
    return likely(function) ? here.next() : here.generic();
}

Next resolve_function(Here here) {
    const Instruction& ins = here.instruction();
    if ((here.pc->cache = varying_function(ins, here.constant(ins.b).as_string())))
        return here.become(handler<init_declared_function>);
    const auto [function, lasts] = meaning_of<Function>(ins, here.constant(ins.b).as_string());
    here.pc->second_cache = function;
    return function ? here.become(handler<init_function>, lasts) : here.generic();
}

/// What a method returns if all it does is return a constant or a property; else null.
TUSK_INLINE const Value* accessor_result(Cell& call, const Function& method, Object& object) {
    Cell* entry = entry_for_call(call, method);
    if (!entry || entry->d >= -1) return nullptr;
    if (entry->d == kReturnsConstant) return offset_by<Value>(entry + 1, entry[1].b);
    const Value* property = offset_by<Value>(&object, entry[1].c);
    const Class* likely_class = method.return_type.likely_class;
    const bool has_type = ((static_cast<uint32_t>(entry[2].c) >> (property->tag() % 32)) & 1) ||
                          (property->is_object() && likely_class && property->as_object().instance_of(*likely_class));
    return likely(has_type) && likely(!object.flags.has(ObjectFlag::Hooked)) ? property : nullptr;
}

/// With `kMayBeAccessor`, the next instruction is the call, without arguments and with a destination.
template <From kFrom, bool kMayBeAccessor = false>
TUSK_INLINE Next prepare_method(const Here& here, Value& receiver, const void* method) {
    if (const Value* result =
            kMayBeAccessor ? accessor_result(here.pc[1], *static_cast<const Function*>(method), receiver.as_object())
                           : nullptr) {
        const Here call{here.frame, here.pc + 1, here.vm};
        if (likely(call.try_give_part<kFrom>(*result, receiver))) return call.next();
    }
    Frame& callee = here.callee(here.pc->a);
    callee.function = static_cast<Function*>(const_cast<void*>(method));
    __builtin_prefetch(callee.function->entry);
    if (kFrom == From::This) callee.self.initialize(borrowed(receiver.as_object()));
    if (kFrom == From::Variable) callee.self.initialize(receiver.as_object());
    if (kFrom == From::Temporary) callee.self.initialize(std::move(receiver));
    return here.next();
}

template <From kFrom>
Next resolve_method(Here here);

template <From kFrom, bool kIsPolymorphic, bool kMayBeAccessor>
TUSK_INLINE Next init_method(Here here) {
    Value& receiver = here.read<kFrom>(here.pc->b);
    if (kFrom != From::This && unlikely(!receiver.is_object())) return here.generic();
    const Class& cls = receiver.as_object().cls();
    if constexpr (kIsPolymorphic) {
        const PolymorphicEntry& entry = entry_for(here.vm, here.pc, cls);
        if (likely(entry.cell == here.pc) && likely(entry.cls == &cls) && likely(entry.member))
            return prepare_method<kFrom, kMayBeAccessor>(here, receiver, entry.member);
    } else if (likely(&cls == here.pc->cache)) {
        return prepare_method<kFrom, kMayBeAccessor>(here, receiver, here.pc->second_cache);
    }
    return here.pass_to(handler<resolve_method<kFrom>>);
}

template <From kFrom>
Next resolve_method(Here here) {
    Value& receiver = here.read<kFrom>(here.pc->b);
    Class& cls = receiver.as_object().cls();
    const auto find = [&]() -> Function* {
        if (&cls == here.vm.closure_class) return nullptr;
        here.save_pc();
        Function* found = find_instance_method(cls, here.constant(here.instruction().c).as_string(), here.scope());
        return found && !found->is(FunctionFlag::Static) ? found : nullptr;
    };
    const bool is_first = !here.pc->cache;
    Function* method = is_first ? find() : find_member<Function>(here.vm, here.pc, cls, find);
    if (!method) return here.generic();
    const Instruction& call = (&here.instruction())[1];
    const bool may_be_accessor =
        call.op == Op::Call && call.b == here.instruction().a && call.a && !call.d && call.c.index == 0;
    if (method->body && !method->entry) link(*method);
    if (is_first && may_be_accessor && method->body && method->body->code.size() <= kLongestAccessor) {
        here.pc->handler = handler<init_method<kFrom, false, true>>;
    } else if (!is_first) {
        here.pc->handler =
            may_be_accessor ? handler<init_method<kFrom, true, true>> : handler<init_method<kFrom, true, false>>;
    }
    here.pc->cache = &cls;
    here.pc->second_cache = method;
    return prepare_method<kFrom>(here, receiver, method);
}

TUSK_INLINE Next init_on_named_class(Here here) { return prepare(here, Value::pointer(here.pc->cache)); }
TUSK_INLINE Next init_on_called_class(Here here) { return prepare(here, Value::pointer(here.frame->called_class())); }

TUSK_INLINE Next init_on_this(Here here) {
    const Object* self = here.frame->this_object();
    return likely(self && self->instance_of(*static_cast<const Class*>(here.pc->cache)))
               ? prepare(here, borrowed(*self))
               : here.generic();
}

Next resolve_static_method(Here here) {
    const Operand operand = here.instruction().b;
    Class* cls = loaded_class(here, operand);
    Function* method = plain_class_method(*here.frame->function, here.instruction(), cls);
    if (!method) return here.generic();
    here.pc->cache = cls;
    here.pc->second_cache = method;
    const Handler on_class = operand.is_constant() ? handler<init_on_named_class> : handler<init_on_called_class>;
    return here.become(method->is(FunctionFlag::Static) ? on_class : handler<init_on_this>,
                       names_for_good(here, operand));
}

TUSK_INLINE Next init_late_bound(Here here) {
    Class* cls = here.frame->called_class();
    auto* method =
        cls ? find_member<Function>(here.vm, here.pc, *cls,
                                    [&] { return plain_class_method(*here.frame->function, here.instruction(), cls); })
            : nullptr;
    if (unlikely(!method)) return here.generic();
    here.pc->cache = cls;
    here.pc->second_cache = method;
    return method->is(FunctionFlag::Static) ? init_on_named_class(here) : init_on_this(here);
}

template <From kFrom>
TUSK_INLINE Next init_closure(Here here) {
    Value& value = here.read<kFrom>(here.pc->b);
    if (unlikely(!value.is_object() || &value.as_object().cls() != here.vm.closure_class)) return here.generic();
    const auto& closure = value.as_object().as<Closure>();
    Frame& callee = here.callee(here.pc->a);
    callee.function = closure.function;
    callee.self.initialize(Value::from_bits(closure.self.payload(), static_cast<uint32_t>(closure.self.type())));
    callee.closure.initialize(Here::take<kFrom>(value, 0));
    return here.next();
}

TUSK_INLINE Next takes_reference(Here here) {
    return here.answer<Then::JumpUnless>(
        unlikely(here.callee(here.pc->b).function->reference_arguments & static_cast<uint64_t>(here.pc->number)));
}

/// `c` is set if there are no arguments, so that a class without a constructor skips the call.
bool is_plainly_constructed(const Here& here, const Class* cls) {
    if (!cls || cls->kind != ClassKind::Class || cls->is(ClassFlag::Abstract) || !cls->is(ClassFlag::Initialized) ||
        cls->native)
        return false;
    return cls->magic.constructor ? can_call(*cls->magic.constructor, here.scope()) : here.pc->c != 0;
}

TUSK_INLINE Next create(Here here) {
    if (unlikely(here.vm.collector.is_due())) return here.generic();
    Class& cls = *static_cast<Class*>(here.pc->cache);
    here.save_pc();
    Value& slot = here.slot(here.pc->a);
    slot.initialize(Object::allocate(cls));
    if (unlikely(cls.is(ClassFlag::Throwable))) record_origin(slot.as_object());
    if (!cls.magic.constructor) return here.jump(here.pc->d);
    Frame& callee = here.callee(here.pc->a + static_cast<int32_t>(sizeof(Value)));
    callee.function = cls.magic.constructor;
    callee.self.initialize(borrowed(slot.as_object()));
    return here.next();
}

Next resolve_new(Here here) {
    Class* cls = loaded_class(here, here.instruction().b);
    if (!is_plainly_constructed(here, cls)) return here.generic();
    here.pc->cache = cls;
    return here.become(handler<create>,
                       !cls->is(ClassFlag::InitializedByCode) && names_for_good(here, here.instruction().b));
}

TUSK_INLINE Next create_late_bound(Here here) {
    Class* cls = here.frame->called_class();
    if (unlikely(!cls || cls != here.pc->cache || !cls->is(ClassFlag::Initialized)) &&
        !is_plainly_constructed(here, cls))
        return here.generic();
    here.pc->cache = cls;
    return here.pass_to(handler<create>);
}

}  // namespace

Handler select_callee(const Site& site) {
    const Instruction& ins = site.ins;
    switch (ins.op) {
        case Op::InitFunction: return handler<resolve_function>;
        case Op::InitMethod:
            if (!ins.c.is_constant()) return nullptr;
            return pick<From::Variable, From::Temporary, From::This>(
                from(ins.b), []<From kFrom>() { return replica<init_method<kFrom, false, false>>(); });
        case Op::InitStaticMethod:
            if (!is_named_class(ins.b) || (ins.c && !ins.c.is_constant())) return nullptr;
            return is_late_bound(ins.b) ? handler<init_late_bound> : handler<resolve_static_method>;
        case Op::InitCallable:
            return pick<From::Variable, From::Temporary>(from(ins.b),
                                                         []<From kFrom>() { return handler<init_closure<kFrom>>; });
        case Op::TakesReference:
            site.cell.number = static_cast<int64_t>(uint64_t{1} << (ins.c.index % 64));
            return !ins.c.is_constant() && ins.c.index < 63 ? handler<takes_reference> : nullptr;
        default:
            if (!is_named_class(ins.b)) return nullptr;
            site.cell.c = ins.target != Instruction::kNoTarget;
            return is_late_bound(ins.b) ? handler<create_late_bound> : handler<resolve_new>;
    }
}

}  // namespace tusk::vm::fast
