// `foreach` over arrays and generators, and `yield`.
#include "vm/fast/handler.h"
#include "vm/generator.h"

namespace tusk::vm::fast {
namespace {

/// Null unless the loop goes by value over a generator, and has started.
TUSK_INLINE Generator* generator_of(const Value* state) {
    auto& iteration = state[0].as_object().as<Iteration>();
    return iteration.is_over_generator && state[1].as_int() == 1
               ? &static_cast<GeneratorIteration&>(iteration).generator()
               : nullptr;
}

template <From kFrom>
TUSK_INLINE Next start(Here here) {
    Value& subject = here.read<kFrom>(here.pc->b);
    if (unlikely(!subject.is_array())) return here.generic();
    Value* state = &here.slot(here.pc->a);
    state[0].initialize(Here::take<kFrom>(subject, 0));
    state[1].initialize(0);
    return here.jump(here.pc->d);
}

TUSK_INLINE Next advance_generator(Here here) {
    Generator* generator = generator_of(&here.slot(here.pc->b));
    if (!generator) return here.generic();
    here.save_pc();
    return here.resume_at(generator->resume(*here.frame, true));
}

/// For an array it does the work of the next instruction too.
template <bool kHasKey>
TUSK_INLINE Next advance(Here here) {
    Value* state = &here.slot(here.pc->b);
    if (unlikely(!state[0].is_array())) return here.pass_to(handler<advance_generator>);
    const Array& array = state[0].as_array();
    ++here.pc;
    auto position = static_cast<uint32_t>(state[1].as_int());
    for (;; ++position) {
        if (position >= array.end_position()) return here.next();
        if (likely(!array.value_at(position).is_undefined())) break;
    }
    state[1].set_payload(position + 1);
    here.assign(here.slot(here.pc->a), array.value_at(position).deref());
    if (kHasKey) here.assign(here.slot(here.pc->c), array.key_at(position).to_value());
    return here.jump(here.pc->d);
}

TUSK_INLINE Next fetch(Here here) {
    const Value* state = &here.slot(here.pc->b);
    Generator* generator = state[0].is_object() ? generator_of(state) : nullptr;
    if (!generator) return here.generic();
    if (generator->is_finished()) return here.next();
    here.assign(here.slot(here.pc->a), generator->current().deref());
    if (here.pc->c) here.assign(here.slot(here.pc->c), generator->key());
    return here.jump(here.pc->d);
}

/// `d` is the number of live slots, and `number` the offset of the generator's register.
TUSK_INLINE Next yield(Here here) {
    Generator& generator = *here.slot(static_cast<int32_t>(here.pc->number)).as_pointer<Generator>();
    Value& value = here.read<From::Any>(here.pc->b);
    Value* key = here.pc->c ? &here.read<From::Any>(here.pc->c) : nullptr;
    if (unlikely(value.is_undefined() || (key && key->is_undefined()) || generator.is_abandoned()))
        return here.generic();
    here.save_pc();
    return here.resume_at(generator.yield(*here.frame, Here::take<From::Any>(value, here.pc->b),
                                          key ? Here::take<From::Any>(*key, here.pc->c) : Value::undefined(),
                                          static_cast<size_t>(here.pc->d)));
}

}  // namespace

Handler select_loop(const Site& site) {
    const Instruction& ins = site.ins;
    const Body& body = *site.function.body;
    switch (ins.op) {
        case Op::ForeachStart:
            if (ins.c.index) return nullptr;
            return pick<From::Variable, From::Temporary, From::Constant>(
                from(ins.b), []<From kFrom>() { return handler<start<kFrom>>; });
        case Op::ForeachAdvance: return (&ins)[1].c ? handler<advance<true>> : handler<advance<false>>;
        case Op::ForeachFetch: return handler<fetch>;
        default:
            site.cell.b |= mark_of(ins.b);
            site.cell.c |= mark_of(ins.c);
            site.cell.d = static_cast<int32_t>(body.slot_of(Operand::temporary(ins.d.index)));
            site.cell.number =
                static_cast<int64_t>(body.slot_of(Operand::variable(body.generator_variable)) * sizeof(Value));
            return site.function.is(FunctionFlag::ReturnsReference) ? nullptr : handler<yield>;
    }
}

}  // namespace tusk::vm::fast
