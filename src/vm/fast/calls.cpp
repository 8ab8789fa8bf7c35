// Calling, entering and returning.
#include <algorithm>

#include "runtime/closure.h"
#include "vm/fast/call_steps.h"
#include "vm/generic/step.h"

namespace tusk::vm::fast {
namespace {

// In the cell of Enter, `a` is the size of the frame, and `b` and `c` are the ends of its parameters and variables.
// With at most four parameters, `d` is their number and `number` holds their passing types; otherwise `d` is negative.

TUSK_INLINE bool has_room(const Here& here) { return likely(&here.slot(here.pc->a) <= here.vm.stack_limit); }

TUSK_INLINE Next clear_variables(const Here& here) {
    if (unlikely(--LinkedCode::at(here.pc).coldness < 0)) return here.pass_to(become_hot);
    // Three at a time: the slots after the last are not in use either.
    Value* variable = &here.slot(here.pc->b);
    const Value* end = &here.slot(here.pc->c);
#pragma clang loop unroll(disable) vectorize(disable)
    do {
        variable[0].forget();
        variable[1].forget();
        variable[2].forget();
        variable += 3;
    } while (unlikely(variable < end));
    return here.next();
}

TUSK_INLINE Next enter(Here here) {
    return likely(has_room(here) && complete_arguments(*here.frame, here.vm)) ? clear_variables(here) : here.generic();
}

/// Enter, as a call does it in line where it knows that there are as many arguments as parameters.
template <uint32_t kCount>
TUSK_INLINE Next enter_with(Here here) {
    if (!has_room(here)) return here.generic();
    const auto* masks = reinterpret_cast<const uint16_t*>(&here.pc->number);
    for (uint32_t i = 0; i < kCount; ++i) {
        Value& argument = here.frame->variables()[i];
        if (likely(has_type_in(masks[i], argument))) continue;
        const Parameter& parameter = here.frame->function->parameters[i];
        const bool is_likely_object = argument.is_object() &&
                                      &argument.as_object().cls() == parameter.type.likely_class &&
                                      !parameter.by_reference;
        if (unlikely(!is_likely_object) && !passes(parameter, argument, here.vm)) return here.generic();
    }
    return clear_variables(here);
}

/// Ends a call whose frame has been released: `here` is the caller's call instruction.
TUSK_INLINE Next hand_over(Here here, Value result) {
    if (here.has_run_code && unlikely(here.vm.pending != Pending::Nothing)) {
        result.clear();
        return here.pass_to(handle_pending);
    }
    here.has_run_code = false;
    if (here.pc->a) return here.give(std::move(result));
    here.clear_temporary(result);
    return here.next();
}

template <uint32_t kCount>
TUSK_INLINE Next call_builtin(Here here) {
    Frame& callee = here.callee(here.pc->b);
    const Function& function = *callee.function;
    if (kCount != kAnyCount && unlikely(function.parameter_count < kCount))
        return here.pass_to(handler<call_builtin<kAnyCount>>);
    if (unlikely(!function.native || is_reported(function) || !complete_arguments<kCount>(callee, here.vm))) {
        return here.resume_at(start_call(callee));
    }
    here.vm.frame = &callee;
    Value* end = kCount == kAnyCount ? callee.past_arguments() : callee.variables() + function.parameter_count;
    Value result = function.native(callee);
    release_slots<true, kCount>(callee, end, here.vm);
    here.vm.frame = here.frame;
    here.has_run_code = true;
    return hand_over(here, std::move(result));
}

template <uint32_t kCount>
TUSK_INLINE Next start(const Here& here, Frame& callee, Cell* entry) {
    here.save_pc();
    callee.argument_count = kCount <= kMostUnrolled ? kCount : static_cast<uint32_t>(here.pc->c);
    callee.caller_distance = static_cast<uint32_t>(here.pc->b);

    if (unlikely(!entry)) return here.pass_to(handler<call_builtin<kCount>>);
    callee.pc = entry;
    here.vm.frame = &callee;
    // In a large program the callee's cells are seldom in the cache, and would be fetched one line after another.
    for (int line = 1; line <= 7; ++line) __builtin_prefetch(entry + 2 * line);
    if (kCount <= kMostUnrolled && likely(entry->d == kCount)) return enter_with<kCount>({&callee, entry, here.vm});
    return {entry->handler, &callee, entry};
}

template <uint32_t kCount>
TUSK_INLINE Next call(Here here) {
    Frame& callee = here.callee(here.pc->b);
    return start<kCount>(here, callee,
                         kCount == kAnyCount ? callee.function->entry : entry_for_call(*here.pc, *callee.function));
}

template <uint32_t kCount>
TUSK_INLINE Next call_function(Here here) {
    Frame& callee = here.callee(here.pc->b);
    auto* function = static_cast<Function*>(here.pc->cache);
    callee.function = function;
    return start<kCount>(here, callee,
                         kCount <= kMostUnrolled ? static_cast<Cell*>(here.pc->second_cache) : function->entry);
}

/// `cache` is the symbol.
template <uint32_t kCount>
TUSK_INLINE Next call_declared_function(Here here) {
    Function* function = static_cast<Symbol<Function>*>(here.pc->cache)->declared;
    if (unlikely(!function || (function->reference_arguments && kCount > 0))) return here.generic();
    Frame& callee = here.callee(here.pc->b);
    callee.function = function;
    return start<kCount>(here, callee, function->entry);
}

template <uint32_t kCount>
TUSK_INLINE Next call_builtin_function(Here here) {
    Frame& callee = here.callee(here.pc->b);
    here.save_pc();
    callee.function = static_cast<Function*>(here.pc->cache);
    callee.argument_count = static_cast<uint32_t>(here.pc->c);
    callee.caller_distance = static_cast<uint32_t>(here.pc->b);
    return here.pass_to(handler<call_builtin<kCount>>);
}

template <class Make>
Handler pick_count(uint32_t count, Make make) {
    return pick<0U, 1U, 2U, 3U, 4U, kAnyCount>(std::min(count, kAnyCount), make);
}

Next resolve_function(Here here) {
    const Instruction& ins = here.instruction();
    if ((here.pc->cache = varying_function(ins, here.constant(ins.d).as_string())))
        return here.become(
            pick_count(ins.c.index, []<uint32_t kCount>() { return handler<call_declared_function<kCount>>; }));
    const auto [function, lasts] = meaning_of<Function>(ins, here.constant(ins.d).as_string());
    if (!function || (function->reference_arguments && ins.c.index > 0)) return here.generic();
    here.pc->cache = function;
    here.pc->c = static_cast<int32_t>(ins.c.index);
    if (function->native)
        return here.become(
            pick_count(ins.c.index, []<uint32_t kCount>() { return handler<call_builtin_function<kCount>>; }), lasts);
    if (!function->entry) link(*function);
    if (ins.c.index <= kMostUnrolled) here.pc->second_cache = function->entry;
    return here.become(pick_count(ins.c.index, []<uint32_t kCount>() { return handler<call_function<kCount>>; }),
                       lasts);
}

/// `cache` is the function, and `c` lists the captured variables.
TUSK_INLINE Next make_closure(Here here) {
    Function& function = *static_cast<Function*>(here.pc->cache);
    const int32_t* sources = offset_by<int32_t>(here.pc, here.pc->c);
    for (const int32_t* source = sources; *source; ++source) {
        if (unlikely(here.slot(*source).is_undefined())) return here.generic();
    }
    if (unlikely(here.vm.collector.is_due())) return here.generic();
    here.save_pc();
    Ref<Closure> closure = Closure::make(function, *here.frame);
    Value* captured = closure->variables().data();
    for (const Body::Capture& capture : function.body->captures) {
        Value& variable = here.slot(*sources++);
        (captured++)
            ->initialize(capture.by_reference ? Value(Ref<Reference>(make_reference(variable))) : variable.deref());
    }
    return here.give(std::move(closure));
}

/// `a` is the state, and `number` the position of the next instruction.
TUSK_INLINE Next call_finally(Here here) {
    here.slot(here.pc->a).initialize(here.pc->number);
    return here.jump(here.pc->d);
}

TUSK_INLINE Next end_finally(Here here) {
    const Value& state = here.slot(here.pc->b);
    return likely(state.is_int()) ? here.go(here.frame->function->entry + state.as_int()) : here.generic();
}

/// `a` is the offset of the first captured variable, `b` their number.
TUSK_INLINE Next load_captures(Here here) {
    const Value* captured = here.frame->closure.as_object().as<Closure>().variables().data();
    Value* variable = &here.slot(here.pc->a);
#pragma clang loop unroll(disable)
    for (const Value* end = captured + here.pc->b; captured != end; ++captured, ++variable)
        variable->initialize(*captured);
    return here.next();
}

// In the cell of Return, `c` is the mask of the types that need no check, and `d` the end of the variables.

TUSK_INLINE bool has_return_type(const Here& here, const Value& value) {
    const TypeDecl& type = here.frame->function->return_type;
    if (has_likely_class(type, value, here.vm)) return true;
    return value.is_object() && (type.mask & TypeDecl::kStatic) &&
           &value.as_object().cls() == here.frame->called_class();
}

TUSK_INLINE bool may_be_in_cycle(const Value& value) {
    return value.is_collectable() && !value.counted()->is_unique() && value.collectable()->may_become_root();
}

template <From kFrom>
TUSK_INLINE Next return_releasing(Here here) {
    Value& source = here.read<kFrom>(here.pc->b);
    if (unlikely(!has_type_in(static_cast<uint32_t>(here.pc->c), source) && !has_return_type(here, source)))
        return here.generic();
    // A variable is about to go, so its count can be taken, unless it is behind a reference.
    Value result =
        kFrom == From::Variable && &source == &here.slot(here.pc->b) ? std::move(source) : Here::take<kFrom>(source, 0);
    // Whoever drops a temporary tells the collector nothing.
    if (kFrom == From::Variable && may_be_in_cycle(result)) here.vm.collector.add_root(*result.collectable());
    const bool has_destroyed = release_slots<false>(*here.frame, &here.slot(here.pc->d), here.vm);
    Frame* caller = here.vm.frame = here.frame->below();
    return hand_over({caller, caller->pc, here.vm, has_destroyed}, std::move(result));
}

/// Releases a slot if that takes no call.
template <bool kIsBorrowed>
TUSK_INLINE bool try_release(Value& slot, Engine& vm) {
    if (!slot.is_counted()) return true;
    if (unlikely(slot.counted()->is_unique())) return false;
    if (!kIsBorrowed && slot.is_collectable() && unlikely(slot.collectable()->may_become_root())) {
        if (unlikely(!vm.collector.has_free_position())) return false;
        vm.collector.add_root_in_free_position(*slot.collectable());
    }
    --slot.counted()->refcount;
    slot.forget();
    return true;
}

/// For a frame of few variables, none of which dies here. Otherwise `return_releasing` goes on where this stopped.
template <From kFrom, uint32_t kVariables>
TUSK_INLINE Next return_quickly(Here here) {
    Frame& frame = *here.frame;
    Value& source = here.raw<kFrom>(here.pc->b);
    const uint32_t tag = source.tag();
    const Next releasing = here.pass_to(handler<return_releasing<kFrom>>);
    if (unlikely(!has_type_in(static_cast<uint32_t>(here.pc->c), source)) &&
        !has_likely_class(frame.function->return_type, source, here.vm))
        return releasing;
    Frame* caller = frame.below();
    Cell* call = caller->pc;
    Value& destination = *offset_by<Value>(caller, call->a);
    if (unlikely(call->a ? destination.is_counted() : source.is_counted()) || unlikely(frame.extras.is_counted()))
        return releasing;
    if (kFrom == From::Variable && unlikely(may_be_in_cycle(source))) return releasing;

    if (kFrom == From::Variable) source.forget();
    bool is_released = true;
    for (uint32_t i = 0; i < kVariables; ++i)
        is_released = is_released && likely(try_release<false>(frame.variables()[i], here.vm));
    if (unlikely(!is_released) || unlikely(!try_release<true>(frame.self, here.vm)) ||
        unlikely(!try_release<true>(frame.closure, here.vm))) {
        if (kFrom == From::Variable) source.initialize(Value::from_bits(source.payload(), tag));
        return releasing;
    }
    const uint64_t payload = source.payload();
    if (kFrom == From::Temporary) source.forget();
    if (likely(call->a)) destination.initialize(Value::from_bits(payload, tag));
    here.vm.frame = caller;
    return {call[1].handler, caller, call + 1};
}

int32_t offset_of_variable(size_t index) { return static_cast<int32_t>((Frame::kHeaderSlots + index) * sizeof(Value)); }

Handler select_enter(const Site& site) {
    const Function& function = site.function;
    site.cell.d = -1;
    if (is_reported(function) || function.flags.has_any({FunctionFlag::Variadic, FunctionFlag::Script})) return nullptr;
    site.cell.a = offset_of_variable(function.body->frame_slots);
    site.cell.b = offset_of_variable(function.parameter_count);
    site.cell.c = offset_of_variable(function.body->variables.size());
    if (function.parameter_count <= kMostUnrolled) {
        site.cell.d = static_cast<int32_t>(function.parameter_count);
        auto* masks = reinterpret_cast<uint16_t*>(&site.cell.number);
        for (const Parameter& parameter : function.parameters)
            *masks++ = static_cast<uint16_t>(parameter.passing_types);
    }
    const std::vector<Instruction>& code = function.body->code;
    if (function.parameter_count == 0 && code.size() <= kLongestAccessor) {
        Cell unused{};
        if (code[1].op == Op::Return && code[1].b.is_constant() && !code[1].c.index) site.cell.d = kReturnsConstant;
        if (fetches_own_property({function, code[1], unused}) && code[2].op == Op::Return && code[2].b == code[1].a)
            site.cell.d = kReturnsProperty;
    }
    return handler<enter>;
}

Handler select_return(const Site& site) {
    const auto variables = static_cast<uint32_t>(site.function.body->variables.size());
    site.cell.c =
        static_cast<int32_t>(TypeDecl::kMixed & (site.ins.c.index ? site.function.return_type.mask : UINT32_MAX));
    site.cell.d = offset_of_variable(variables);
    return pick<From::Variable, From::Temporary, From::Constant>(from(site.ins.b), [&]<From kFrom>() {
        const Handler unrolled = pick<0U, 1U, 2U, 3U, 4U, 5U, 6U>(
            variables, []<uint32_t kVariables>() { return handler<return_quickly<kFrom, kVariables>>; });
        return unrolled ? unrolled : handler<return_releasing<kFrom>>;
    });
}

}  // namespace

Handler select_call(const Site& site) {
    switch (site.ins.op) {
        case Op::Enter: return select_enter(site);
        case Op::Call:
            return site.ins.d ? nullptr
                              : pick_count(site.ins.c.index, []<uint32_t kCount>() { return handler<call<kCount>>; });
        case Op::CallFunction: return handler<resolve_function>;
        case Op::MakeClosure:
            site.cell.cache = &site.function.body->functions[site.ins.b.index]->in_scope(site.function.scope);
            return site.ins.a ? handler<make_closure> : nullptr;
        case Op::CallFinally:
            site.cell.number = &site.ins + 1 - site.function.body->code.data();
            return handler<call_finally>;
        case Op::EndFinally: return handler<end_finally>;
        case Op::LoadCaptures:
            site.cell.a = offset_of_variable(site.function.parameters.size());
            site.cell.b = static_cast<int32_t>(site.function.body->captures.size());
            return handler<load_captures>;
        default: return select_return(site);
    }
}

}  // namespace tusk::vm::fast
