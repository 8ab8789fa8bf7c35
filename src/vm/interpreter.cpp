#include "vm/interpreter.h"

#include "runtime/arguments.h"
#include "vm/generic/step.h"
#include "vm/linker.h"

namespace tusk::vm {
namespace {

constexpr Generic kGeneric[] = {
#define INSTRUCTION(name, function, mode) generic::function,
#include "bytecode/instructions.def"
#undef INSTRUCTION
};

TUSK_HANDLER_ABI void leave(Frame*, Cell*, Engine&) {}

/// Not inlined, so that the handler has no locals.
[[gnu::noinline]] Cell* step_generically(Frame& frame, Cell* pc, Engine& vm) {
    frame.pc = pc;
    Cell* next = step(frame, pc, vm);
    return vm.pending == Pending::Nothing ? next : unwind();
}

template <class Start>
void run_from(Start start) {
    Engine& vm = engine();
    for (bool is_first = true;; is_first = false) {
        try {
            Cell* pc = is_first ? start() : nullptr;
            if (vm.pending != Pending::Nothing) pc = unwind();
            return pc->handler(vm.frame, pc, vm);
        } catch (const Unwind&) {
            keep_pending();
        } catch (const std::bad_alloc&) {
            run_out_of_memory();
        }
    }
}

}  // namespace

Generic generic_form(Op op) { return kGeneric[static_cast<size_t>(op)]; }

Cell* step(Frame& frame, Cell* pc, Engine& vm) {
    Cell* entry = frame.function->entry;
    const Instruction& instruction = LinkedCode::at(entry).instructions[pc - entry];
    return step(frame, pc, vm, instruction, generic_form(instruction.op));
}

Cell* step(Frame& frame, Cell* pc, Engine& vm, const Instruction& instruction, Generic form) {
    Step step(vm, frame, pc, instruction);
    Cell* next = form(step);
    step.store_result();
    return next;
}

void keep_pending() {
    if (engine().pending == Pending::Nothing) engine().pending = Pending::Fatal;
}

void run_out_of_memory() {
    report_without_ending(Severity::Error, "Out of memory", current_location());
    engine().errors.had_fatal = true;
    engine().pending = Pending::Fatal;
}

TUSK_HANDLER_ABI void become_hot(Frame* frame, Cell* pc, Engine& vm) {
    vm.optimizer.on_hot(*frame->function);
    [[clang::musttail]] return pc->handler(frame, pc, vm);
}

TUSK_HANDLER_ABI void run_generic(Frame* frame, Cell* pc, Engine& vm) {
    pc = step_generically(*frame, pc, vm);
    [[clang::musttail]] return pc->handler(vm.frame, pc, vm);
}

TUSK_HANDLER_ABI void handle_pending(Frame*, Cell* pc, Engine& vm) {
    pc = unwind();
    [[clang::musttail]] return pc->handler(vm.frame, pc, vm);
}

Cell* make_boundary_cells(Engine& vm) {
    auto* cells = static_cast<Cell*>(vm.declarations.arena.allocate(2 * sizeof(Cell)));
    cells[0] = cells[1] = {};
    cells[0].a = offsetof(Frame, closure);
    cells[1].handler = leave;
    return cells;
}

Cell* deliver(Value result) {
    Frame& caller = *engine().frame;
    Cell* call = caller.pc;
    if (call->a && !has_pending()) store(caller.slots()[call->a / sizeof(Value)], std::move(result));
    return call + 1;
}

Cell* start_call(Frame& frame) {
    if (!frame.function->entry) {
        if (frame.function->is(FunctionFlag::Trampoline)) redirect_trampoline(frame);
        if (frame.function->native) return deliver(call_builtin(frame));
        if (!frame.function->body) {
            const Function& function = *frame.function;
            pop_frame(frame, frame.top());
            throw_error("Cannot call abstract method {}()", function.full_name());
        }
        if (!frame.function->entry) link(*frame.function);
    }
    engine().frame = &frame;
    return frame.pc = frame.function->entry;
}

void interpret(Frame& frame) {
    run_from([&] {
        if (!frame.function->entry) return start_call(frame);
        engine().frame = &frame;
        return frame.pc = frame.function->entry;
    });
}

void run(Cell* pc) {
    run_from([=] { return pc; });
}

}  // namespace tusk::vm
