#include "runtime/frame.h"

#include "runtime/backtrace.h"
#include "runtime/cell.h"
#include "runtime/engine.h"

namespace tusk {

uint32_t Frame::position() const {
    const size_t index =
        (reinterpret_cast<uintptr_t>(pc) - reinterpret_cast<uintptr_t>(function->entry)) / sizeof(Cell);
    return static_cast<uint32_t>(index < function->body->code.size() ? index : pc->b);
}

const Instruction& Frame::instruction() const { return function->body->code[position()]; }

Value* Frame::top() {
    if (!function) return variables() + argument_count;
    if (!function->body) return past_arguments();
    Value* past_temporaries = slots() + function->body->frame_slots;
    return pc == function->entry ? std::max(past_arguments(), past_temporaries) : past_temporaries;
}

Arr Frame::arguments(bool with_named) {
    if (argument_count == 0 && !extras.is_counted()) return Array::empty();
    Arr result = Array::make(argument_count);
    // Once PHP code has been entered, arguments without a parameter are among the extras.
    const bool are_moved = is_user_code() && (extras.is_counted() || pc != function->entry);
    for (const Value& argument :
         std::span(variables(), are_moved ? std::min(argument_count, function->parameter_count) : argument_count)) {
        result->fill(argument.is_undefined() ? Value() : argument.deref());
    }
    if (!extras.is_counted()) return result;
    for (auto [key, value] : extras.as_array()) {
        if (key.is_int()) result->append(value.deref());
        if (key.is_string() && with_named) result->set(key, value.deref());
    }
    return result;
}

Frame& current_frame() { return *engine().frame; }

Frame* user_frame() {
    FrameWalk walk(engine().frame);
    while (walk.frame() && !walk.frame()->is_user_code()) walk.step();
    return walk.frame();
}

Class* calling_scope() {
    for (FrameWalk walk(engine().frame); walk.frame(); walk.step()) {
        if (walk.frame()->is_user_code() || walk.frame()->function->scope) return walk.frame()->function->scope;
    }
    return nullptr;
}

bool caller_is_strict() {
    Frame* frame = engine().frame;
    if (frame->function && !frame->is_user_code()) frame = frame->caller();
    return frame && frame->is_user_code() && frame->function->is(FunctionFlag::StrictTypes);
}

void forbid_dynamic_call() {
    Frame& frame = current_frame();
    if (Frame* caller = frame.caller(); caller && caller->is_user_code()) {
        const Instruction* call = &caller->instruction();
        if (call->op != Op::Call) return;
        const Operand callee = call->b;
        while (call->a != callee || call->op < Op::InitFunction || call->op > Op::InitCallable) --call;
        if (call->op == Op::InitFunction) return;
    }
    throw_error("Cannot call {}() dynamically", *frame.function->name);
}

FrameWalk::FrameWalk(Frame* innermost) : frame_(innermost), fibers_left_(engine().fiber_resumers.size()) {
    skip_boundaries();
}

void FrameWalk::step() {
    step_once();
    skip_boundaries();
}

void FrameWalk::step_once() {
    frame_ = frame_->caller();
    if (!frame_ && fibers_left_ > 0) frame_ = engine().fiber_resumers[--fibers_left_];
}

void FrameWalk::skip_boundaries() {
    while (frame_ && !frame_->function) step_once();
}

}  // namespace tusk
