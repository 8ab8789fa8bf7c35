// The starts of loops, `foreach` over arrays and generators, and `yield`.
#include "vm/fast/handler.h"
#include "vm/generator.h"

namespace tusk::vm::fast {
namespace {

/// `cache` is the function's LinkedCode.
TUSK_INLINE Next checkpoint(Here here) {
    if (unlikely(here.vm.timed_out)) return here.generic();
    return likely(--static_cast<LinkedCode*>(here.pc->cache)->coldness >= 0) ? here.next() : here.pass_to(become_hot);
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

/// `d` is the size of the frame.
TUSK_INLINE Next advance_generator(Here here) {
    const Value& position = (&here.slot(here.pc->b))[1];
    Value sent;
    here.save_pc();
    Frame& place = here.callee(here.pc->d);
    Cell* next = likely(position.is_pointer())
                     ? position.as_pointer<Generator>()->try_resume(*here.frame, place, sent, here.vm)
                     : nullptr;
    return likely(next) ? Next{next->handler, &place, next} : here.generic();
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
    if (kHasKey) here.assign(here.slot(here.pc->c), array.key_value_at(position));
    const Next round = here.jump(here.pc->d);
    return round.handler == handler<checkpoint> ? checkpoint({here.frame, round.pc, here.vm}) : round;
}

TUSK_INLINE Next fetch(Here here) {
    const Value* state = &here.slot(here.pc->b);
    if (unlikely(!state[1].is_pointer())) return here.generic();
    auto* generator = state[1].as_pointer<Generator>();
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
    generator.set_current(Here::take<From::Any>(value, here.pc->b),
                          key ? Here::take<From::Any>(*key, here.pc->c) : Value::undefined());
    return here.resume_at(generator.yield(*here.frame, static_cast<size_t>(here.pc->d), true, here.vm));
}

}  // namespace

Handler select_loop(const Site& site) {
    const Instruction& ins = site.ins;
    const Body& body = *site.function.body;
    switch (ins.op) {
        case Op::Checkpoint: site.cell.cache = &LinkedCode::at(site.function.entry); return handler<checkpoint>;
        case Op::ForeachStart:
            if (ins.c.index) return nullptr;
            return pick<From::Variable, From::Temporary, From::Constant>(
                from(ins.b), []<From kFrom>() { return handler<start<kFrom>>; });
        case Op::ForeachAdvance:
            site.cell.d = static_cast<int32_t>(body.frame_slots * sizeof(Value));
            return (&ins)[1].c ? handler<advance<true>> : handler<advance<false>>;
        case Op::ForeachFetch: return handler<fetch>;
        default:
            site.cell.b |= mark_of(ins.b);
            site.cell.c |= mark_of(ins.c);
            site.cell.d = static_cast<int32_t>(body.slot_of(Operand::temporary(ins.d.index)));
            site.cell.number =
                static_cast<int64_t>(body.slot_of(Operand::variable(body.generator_variable)) * sizeof(Value));
            return site.function.is(FunctionFlag::ReturnsReference) || body.scope_variable != Body::kNone
                       ? nullptr
                       : handler<yield>;
    }
}

}  // namespace tusk::vm::fast
