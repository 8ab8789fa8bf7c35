// Unwinding PHP frames by table.
#include "runtime/arguments.h"
#include "runtime/scope.h"
#include "vm/generator.h"
#include "vm/generic/step.h"
#include "vm/interpreter.h"

namespace tusk::vm {
namespace {

void release_from(Value* first, const Value* end) {
    for (Value* slot = first; slot < end; ++slot) {
        if (slot->is_counted()) slot->clear();
    }
}

/// Null if the frame has no `catch` or `finally` for what is pending.
Cell* find_handler(Engine& vm, Frame& frame) {
    const Body& body = *frame.function->body;
    const uint32_t position = frame.position();
    Value* temporaries = frame.variables() + body.variables.size();
    const Value* end = frame.slots() + body.frame_slots;
    for (const LiveRange& range : body.ranges) {
        if (position < range.begin || position >= range.end) continue;
        // Freeing what an outer loop holds happens on the way out, after leaving the `try`.
        if (body.code[position].op == Op::Free && body.code[position].a.index < range.temporary) continue;
        Value& temporary = temporaries[range.temporary];
        const auto is_handled = [&] {
            return vm.pending == Pending::Exception ||
                   (vm.pending == Pending::Abandonment && range.kind == LiveRange::Kind::Finally);
        };
        switch (range.kind) {
            case LiveRange::Kind::Silence: restore_error_reporting(temporary.as_int()); break;
            case LiveRange::Kind::Construction:
                if (temporary.is_object()) temporary.as_object().flags.set(ObjectFlag::Destructed);
                break;
            case LiveRange::Kind::InFinally:
                if (temporary.is_object() && vm.exception) chain_previous(*vm.exception, temporary.as_object());

                break;
            case LiveRange::Kind::Catch:
            case LiveRange::Kind::Finally:
                if (!is_handled()) break;
                release_from(&temporary, end);
                if (!is_handled()) break;
                temporary = vm.exception ? Value(std::move(vm.exception)) : Value(true);
                vm.pending = Pending::Nothing;
                return frame.function->entry + range.target;
        }
    }
    if (position > 0) release_from(temporaries, end);
    return nullptr;
}

}  // namespace

Cell* unwind() {
    Engine& vm = engine();
    while (vm.frame->function) {
        Frame& frame = *vm.frame;
        if (frame.is_user_code()) {
            if (Cell* handler = find_handler(vm, frame)) return handler;
            if (Generator* generator = Generator::running_in(frame)) {
                generator->abort(frame);
                continue;
            }
            if (frame.function->is(FunctionFlag::Script) && frame.pc != frame.function->entry)
                Scope::of(frame).detach(frame);
        }
        pop_frame(frame, frame.top());
    }
    return vm.boundary_pc + 1;
}

}  // namespace tusk::vm
