#include "jit/runtime/transfers.h"

#include "runtime/arguments.h"
#include "vm/fast/call_steps.h"
#include "vm/generator.h"

namespace tusk::jit {
namespace {

/// What a starter gives when the interpreter would go on at `next`. The caller's pc is a stand-in.
Continuation started(Frame& caller, Cell* next) {
    if (engine().frame == &caller && next == caller.pc + 1) return {nullptr, nullptr};
    return {next->handler == caller.pc[1].handler ? nullptr : next->handler, next};
}

template <uint32_t kCount>
uintptr_t call_builtin(Frame* callee) {
    Engine& vm = engine();
    vm.frame = callee;
    const bool is_done = succeeds([&]() __attribute__((always_inline)) {
        const Function& function = *callee->function;
        if (vm::fast::is_reported(function) || !vm::fast::complete_arguments<kCount>(*callee, vm)) [[unlikely]] {
            prepare_builtin_arguments(*callee);
        }
        Value* end = callee->past_arguments();
        Value result = function.native(*callee);
        vm::fast::release_slots<true, kCount>(*callee, end, vm);
        vm.frame = callee->below();
        if (vm.pending == Pending::Nothing) callee->result().initialize(std::move(result));
    });
    return is_done ? transfers::kNext : transfers::kPending;
}

/// `kLiveCount` is 0 for any.
template <uint32_t kLiveCount>
uintptr_t yield(Frame* frame, transfers::YieldSlots slots, uint64_t value, uint32_t value_tag, uint64_t key,
                uint32_t key_tag) {
    Engine& vm = engine();
    vm.frame = frame;
    vm::Generator& generator = *frame->slots()[slots.generator].as_pointer<vm::Generator>();
    generator.set_current(Value::from_bits(value, value_tag), Value::from_bits(key, key_tag));
    generator.yield(*frame, kLiveCount ? kLiveCount : slots.live_count, true, vm);
    return vm.pending == Pending::Nothing ? transfers::kNext : transfers::kPending;
}

Cell* own_cell(const Frame& frame) { return frame.function->entry + frame.position(); }

}  // namespace

Continuation continue_or_unwind(Cell* pc) {
    return engine().pending == Pending::Nothing ? continue_at(pc) : Continuation{vm::handle_pending, nullptr};
}

StandIn& StandIn::make(uint32_t position, int32_t result_offset, Handler resume) {
    StandIn& cells = *engine().declarations.arena.make<StandIn>();
    cells.instruction.a = result_offset;
    cells.instruction.b = static_cast<int32_t>(position);
    cells.next.handler = resume;
    return cells;
}

namespace transfers {

uintptr_t run_generic(Frame* frame, Cell* pc, const Instruction* instruction, vm::Generic form) {
    Engine& vm = engine();
    vm.frame = frame;
    frame->pc = pc;
    const Function& function = *frame->function;
    Cell* next = nullptr;
    if (!succeeds([&] { next = vm::step(*frame, pc, vm, *instruction, form); })) return kPending;
    if (vm.frame != frame || frame->function != &function) return reinterpret_cast<uintptr_t>(next);
    if (next == pc + 1) return kNext;
    return std::cmp_equal(next - function.entry, instruction->target) ? kJumped : reinterpret_cast<uintptr_t>(next);
}

uintptr_t (*builtin_caller(const Function& function, uint32_t argument_count))(Frame*) {
    constexpr uintptr_t (*kCallers[])(Frame*) = {call_builtin<0>, call_builtin<1>, call_builtin<2>, call_builtin<3>,
                                                 call_builtin<vm::fast::kMostUnrolled>};
    const bool is_unrolled = argument_count < std::size(kCallers) && argument_count <= function.parameter_count;
    return is_unrolled ? kCallers[argument_count] : call_builtin<vm::fast::kAnyCount>;
}

uintptr_t assign_result(Frame* frame, Cell* pc, Value* result) {
    engine().frame = frame;
    frame->pc = pc;
    return succeeds([&] { vm::deliver(std::move(*result)); }) ? kNext : kPending;
}

Yielder yielder(uint32_t live_count) {
    constexpr auto kUnrolled = []<uint32_t... kCounts>(std::integer_sequence<uint32_t, kCounts...>) {
        return std::array{&yield<Frame::kHeaderSlots + kCounts>...};
    }(std::make_integer_sequence<uint32_t, 12>());
    const uint32_t count = live_count - Frame::kHeaderSlots;
    return count < kUnrolled.size() ? kUnrolled[count] : yield<0>;
}

Continuation start_function(Frame* callee) {
    Engine& vm = engine();
    if (Cell* entry = callee->function->entry) {
        vm.frame = callee;
        return continue_at(callee->pc = entry);
    }
    if (callee->function->native)
        return call_builtin<vm::fast::kAnyCount>(callee) == kNext ? Continuation{} : continue_or_unwind(nullptr);
    Frame& caller = *(vm.frame = callee->below());
    Cell* next = nullptr;
    return succeeds([&] { next = vm::start_call(*callee); }) ? started(caller, next) : continue_or_unwind(nullptr);
}

Continuation start_generic(Frame* callee) {
    Engine& vm = engine();
    Frame& caller = *(vm.frame = callee->below());
    Cell* pc = own_cell(caller);
    Cell* next = nullptr;
    if (!succeeds([&] { next = vm::step(caller, pc, vm); })) return continue_or_unwind(nullptr);
    return started(caller, vm.frame == &caller && next == pc + 1 ? caller.pc + 1 : next);
}

Continuation advance_generator(Frame* place) {
    Frame& caller = *place->below();
    auto* generator = reinterpret_cast<vm::Generator*>(place->function);
    Value sent;
    Cell* next = generator ? generator->try_resume(caller, *place, sent, engine()) : nullptr;
    return next ? started(caller, next) : start_generic(place);
}

Continuation deliver(uint64_t payload, uint32_t tag) {
    Cell* next = nullptr;
    succeeds([&] { next = vm::deliver(Value::from_bits(payload, tag)); });
    return continue_or_unwind(next);
}

}  // namespace transfers
}  // namespace tusk::jit
