#include "vm/generator.h"

#include <algorithm>

#include "runtime/arguments.h"
#include "runtime/scope.h"
#include "vm/generic/step.h"
#include "vm/interpreter.h"

namespace tusk::vm {
namespace {

void relocate_scope(Frame& frame) {
    const uint32_t variable = frame.function->body->scope_variable;
    if (variable != Body::kNone && frame.variables()[variable].is_object()) Scope::of(frame).locate(frame);
}

size_t live_slots_at(const Step& step) { return step.body.slot_of(Operand::temporary(step.ins.d.index)); }

Generator& running(const Step& step) {
    return *step.frame.variables()[step.body.generator_variable].as_pointer<Generator>();
}

}  // namespace

Generator* Generator::running_in(Frame& frame) {
    const uint32_t variable = frame.function->body->generator_variable;
    if (variable == Body::kNone || frame.pc == frame.function->entry || !frame.variables()[variable].is_pointer())
        return nullptr;
    return frame.variables()[variable].as_pointer<Generator>();
}

std::vector<Frame*> Generator::delegating_frames(Frame& frame) {
    const Generator* running = running_in(frame);
    std::vector<Frame*> frames;
    for (const Generator* outer = running ? running->root_ : nullptr; outer && outer != running;
         outer = outer->inner_.get()) {
        if (outer->state_ == State::Suspended) frames.push_back(outer->saved_);
    }
    std::ranges::reverse(frames);
    return frames;
}

Generator* Generator::cast(const Value& value) {
    return value.is_object() && &value.as_object().cls() == engine().generator_class
               ? &value.as_object().as<Generator>()
               : nullptr;
}

Ref<Generator> Generator::create(Frame& frame) {
    Engine& vm = engine();
    if (!vm.generator_class) vm.generator_class = &builtin_class("Generator");
    Ref<Generator> generator = make_native<Generator>(*vm.generator_class);
    const Body& body = *frame.function->body;
    generator->saved_ = new (vm.heap.allocate(body.frame_slots * sizeof(Value))) Frame{};
    generator->function_ = generator->saved_->function = frame.function;
    generator->saved_->argument_count = frame.argument_count;
    generator->frame_slots_ = body.frame_slots;
    frame.variables()[body.generator_variable] = Value::pointer(generator.get());
    // It outlives the caller, whose `$this` it may have borrowed.
    frame.self = frame.this_object() ? Value(*frame.this_object()) : Value::pointer(frame.called_class());
    generator->save(frame, Frame::kHeaderSlots + body.variables.size(), vm);
    generator->state_ = State::Fresh;
    return generator;
}

Generator::~Generator() {
    if (!saved_) return;
    if (state_ == State::Fresh || state_ == State::Suspended) release_frame(*saved_, saved_->slots() + live_slots_);
    if (state_ == State::Finished) saved_->closure.clear();
    heap().free(saved_, frame_slots_ * sizeof(Value));
}

Frame& Generator::restore(Frame& resumer, Generator& root) {
    Engine& vm = engine();
    auto& frame = *reinterpret_cast<Frame*>(resumer.top());
    vm.reserve_stack(frame.variables() + frame_slots_);
    move_to_stack(frame, resumer, root, vm);
    relocate_scope(frame);
    return frame;
}

Generator& Generator::find_leaf() {
    const auto last = [this]() -> Generator& { return path_.empty() ? *this : *path_.back(); };
    while (!path_.empty() && path_.back()->is_finished()) {
        const Ref<Generator> finished = std::move(path_.back());
        path_.pop_back();
        if (last().inner_.get() != finished.get()) continue;  // another consumer has moved it on already
        last().current_ = finished->current_;
        last().key_ = finished->key_;
    }
    while (last().inner_ && !last().inner_->is_finished()) path_.push_back(Ref<Generator>(last().inner_));
    return last();
}

Cell* Generator::resume(Frame& resumer, bool is_past_first, Value sent) {
    if (is_finished()) return resumer.pc + 1;
    Generator& target = leaf();
    if (target.is_running()) throw_error("Cannot resume an already running generator");
    is_past_first_ |= is_past_first;
    const bool was_fresh = target.is_fresh();
    Frame& frame = target.restore(resumer, *this);
    if (target.inner_ || !target.source_.is_null()) return frame.pc;  // `yield from` goes on by itself
    return was_fresh || !frame.pc->a ? frame.pc + 1 : deliver(std::move(sent));
}

Cell* Generator::suspend(Frame& frame, size_t live_slots) { return save(frame, live_slots, engine()); }

/// Takes the next element of an array or Iteration, if there is one.
bool Generator::step_source() {
    if (source_.is_array()) {
        const Array& array = source_.as_array();
        source_position_ = array.skip_holes(source_position_);
        if (source_position_ >= array.end_position()) return false;
        key_ = array.key_at(source_position_).to_value();
        current_ = array.value_at(source_position_++).deref();
        return true;
    }
    const Value source = std::exchange(source_, Value());  // which ends the delegation if it throws
    auto& iteration = source.as_object().as<Iteration>();
    source_position_++ ? iteration.next() : iteration.rewind();
    if (!iteration.valid()) return false;
    current_ = iteration.current();
    key_ = iteration.key();
    source_ = source;
    return true;
}

Cell* Generator::delegate_to(Step& step, Generator& inner, size_t live_slots) {
    if (inner.is_finished()) {
        if (inner.result_.is_undefined())
            throw_error("Generator passed to yield from was aborted without proper return and is unable to continue");
        return step.give(inner.result_);
    }
    if (&inner.leaf() == this) throw_error("Impossible to yield from the Generator being currently run");
    inner_ = inner;
    Cell* after_resumer = suspend(step.frame, live_slots);
    return inner.leaf().is_fresh() ? root_->resume(*step.frame.below(), false) : after_resumer;
}

Cell* Generator::yield_from(Step& step) {
    if (inner_) {
        const Ref<Generator> finished = std::move(inner_);
        if (finished->result_.is_undefined()) {
            throw_exception("ClosedGeneratorException", "Generator yielded from aborted, no return value available");
        }
        return step.give(finished->result_);
    }
    if (source_.is_null()) {
        if (is_abandoned_) throw_error("Cannot use \"yield from\" in a force-closed generator");
        Value operand = step.take_b();
        if (Generator* inner = cast(operand)) return delegate_to(step, *inner, live_slots_at(step));
        if (!operand.is_array() && !(operand.is_object() && is_traversable(operand.as_object()))) {
            throw_error("Can use \"yield from\" only with arrays and Traversables");
        }
        source_ = operand.is_array() ? std::move(operand) : Value(tusk::iterate(operand.as_object()));
        source_position_ = 0;
    }
    if (step_source()) return suspend(step.frame, live_slots_at(step));
    source_ = {};
    return step.give({});
}

/// Pops the frame for good, and gives the root.
Generator& Generator::close(Frame& frame) {
    state_ = State::Finished;
    saved_->closure.initialize(std::move(frame.closure));  // it lives as long as its generator
    pop_frame(frame, frame.slots() + function_->body->frame_slots);
    inner_ = nullptr;
    source_ = {};
    path_.clear();
    return *root_;
}

Cell* Generator::finish(Frame& frame, Value result) {
    result_ = std::move(result);
    Frame& resumer = *frame.below();
    return close(frame).resume(resumer, false);
}

void Generator::abort(Frame& frame) {
    Frame& resumer = *frame.below();
    Generator& root = close(frame);
    if (root.is_finished()) return;
    Generator& outer = root.leaf();
    outer.restore(resumer, root);
    outer.inner_ = nullptr;
}

void Generator::run_natively(bool is_past_first, Value sent, Ref<Object> exception) {
    if (leaf().is_running()) throw_error("Cannot resume an already running generator");
    Engine& vm = engine();
    Frame& boundary = push_boundary(0);
    vm.frame = &boundary;
    Cell* pc = try_resume(boundary, reinterpret_cast<Frame&>(*boundary.variables()), sent, vm);
    if (!pc) pc = resume(boundary, is_past_first, std::move(sent));
    if (exception || is_abandoned_) {
        leaf().source_ = {};
        exception ? set_pending(std::move(exception)) : static_cast<void>(vm.pending = Pending::Abandonment);
    }
    run(pc);
    vm.frame = boundary.below();
    if (vm.pending == Pending::Abandonment && is_abandoned_) vm.pending = Pending::Nothing;
    check_pending();
}

void Generator::start() {
    if (is_fresh()) run_natively(false, {}, nullptr);
}

void Generator::rewind() {
    start();
    if (is_past_first_) throw_exception("Exception", "Cannot rewind a generator that was already run");
}

void Generator::advance(Value sent) {
    start();
    if (!is_finished()) run_natively(true, std::move(sent), nullptr);
}

void Generator::throw_into(Ref<Object> exception) {
    start();
    if (is_finished()) throw_object(std::move(exception));
    run_natively(true, {}, std::move(exception));
}

void Generator::trace(Tracer& tracer) const {
    for (const Value* value : {&current_, &key_, &result_, &source_}) tracer(*value);
    tracer(inner_);
    for (const Ref<Generator>& generator : path_) tracer(generator);
    if (state_ == State::Finished && saved_) tracer(saved_->closure);
    if (state_ != State::Fresh && state_ != State::Suspended) return;
    for (const Value& slot : std::span(saved_->slots(), live_slots_)) tracer(slot);
}

bool Generator::needs_finalizing() const {
    if (state_ != State::Suspended) return false;
    const uint32_t position = saved_->position();
    return std::ranges::any_of(function_->body->ranges, [&](const LiveRange& range) {
        return range.kind != LiveRange::Kind::Catch && range.kind != LiveRange::Kind::Silence &&
               position >= range.begin && position < range.end;
    });
}

void Generator::finalize() {
    is_abandoned_ = true;
    path_.clear();
    inner_ = nullptr;
    run_natively(true, {}, nullptr);
}

std::string Generator::construction_error() const {
    return "The \"Generator\" class is reserved for internal use and cannot be manually instantiated";
}

Ref<Iteration> Generator::iterate(bool by_reference) {
    if (is_finished()) throw_exception("Exception", "Cannot traverse an already closed generator");
    if (by_reference && !function_->is(FunctionFlag::ReturnsReference)) {
        throw_exception("Exception",
                        "You can only iterate a generator by-reference if it declared that it yields by-reference");
    }
    return make_internal<GeneratorIteration>(true, *this);
}

Cell* generic::create_generator(Step& step) { return deliver(Generator::create(step.frame)); }

Cell* generic::yield(Step& step) {
    Generator& generator = running(step);
    if (generator.is_abandoned()) throw_error("Cannot yield from finally in a force-closed generator");
    Value value = step.take_keeping_reference(step.ins.b);
    if (step.function.is(FunctionFlag::ReturnsReference) && !value.is_reference() && !step.ins.quiet) {
        notice("Only variable references should be yielded by reference");
    }
    Value key = step.ins.c ? step.take(step.ins.c) : Value::undefined();
    check_pending();
    generator.set_current(std::move(value), std::move(key));
    return generator.yield(step.frame, live_slots_at(step), step.body.scope_variable == Body::kNone, step.vm);
}

Cell* generic::yield_from(Step& step) { return running(step).yield_from(step); }
Cell* generic::return_from_generator(Step& step) { return running(step).finish(step.frame, step.take_b()); }

}  // namespace tusk::vm
