// Guards, and the snapshots that the interpreter takes over from.
#include <algorithm>

#include "jit/builder/builder.h"

namespace tusk::jit {

const Snapshot& Builder::snapshot(ExitReason reason, uint32_t next) {
    constexpr uint16_t kNone = Restored<Node*>::kNone;
    const std::vector<UnallocatedValue>& unallocated = state_.unallocated;
    const auto add = [&](const Known& value, size_t index, size_t holder) {
        Restored<Node*> restored{
            value.payload, value.tag,        static_cast<uint16_t>(index), static_cast<uint16_t>(holder),
            kNone,         value.is_borrowed};
        if (value.is_unallocated()) {
            restored.unallocated = static_cast<uint16_t>(
                std::ranges::find(unallocated, value.payload, &UnallocatedValue::node) - unallocated.begin());
        }
        if (value.is_unallocated() || is_within(value.types, kWithoutPayload)) restored.payload = constant(0);
        if (value.is_empty()) restored.tag = restored.payload;
        restored_.push_back(restored);
    };
    restored_.clear();
    for (size_t i = 0; i < state_.slots.size(); ++i) {
        const Slot& slot = state_.slots[i];
        if (slot.value.is_empty() ? slot.stored_tag & Value::kCounted : !slot.is_stored) add(slot.value, i, kNone);
    }
    std::vector<Unallocated<Node*>> shapes;
    for (const UnallocatedValue& value : unallocated) {
        for (size_t i = 0; i < value.fields.size(); ++i) add(value.fields[i], i, shapes.size());
        shapes.push_back(value.shape);
    }

    const Activation* innermost = restart_ ? restart_->caller : here_;
    // The outermost function has no frame any more once it has a result.
    const size_t depth = result_slot_ == 0 ? 0 : innermost->depth + 1;
    const std::span frames(static_cast<FrameSnapshot*>(graph_.arena.allocate(depth * sizeof(FrameSnapshot))), depth);
    for (const Activation* frame = depth ? innermost : nullptr; frame; frame = frame->caller)
        frames[frame->depth] = {&frame->function, frame->base, frame->position, frame->argument_count};
    ExitPoint point{.reason = reason, .next = next, .result_slot = result_slot_, .frames = frames};
    if (restart_) {
        // It is the call that misleads, if the callback keeps going elsewhere.
        point = {reason == ExitReason::Unreached ? ExitReason::Guard : reason,
                 innermost->position,
                 ExitPoint::kNone,
                 restart_->first_abandoned_slot,
                 0,
                 frames};
    }
    if (point.reason == ExitReason::Guard) point.digest = innermost->feedback.digest(innermost->position);
    const bool has_same_values = last_snapshot_ && std::ranges::equal(last_snapshot_->values, restored_);
    last_snapshot_ = graph_.arena.make<Snapshot>(
        point, graph_.arena.copy<Unallocated<Node*>>(shapes),
        has_same_values ? last_snapshot_->values : graph_.arena.copy<Restored<Node*>>(restored_));
    return *last_snapshot_;
}

void Builder::require(Test test, ExitReason reason) {
    const std::optional<bool> outcome = decide(test);
    if (outcome == true || !is_live()) return;
    if (outcome == false) return exit(reason);
    const uint32_t position = here_->position;
    emit(Opcode::Guard, test).exit = &snapshot(reason, position);
    assume(test);
    if (request_.stress_seed && reason == ExitReason::Guard) {
        Node* fails = call(helpers::fails_at_random, address(request_.stress_seed));
        emit(Opcode::Guard, GraphWriter::test(Condition::Equal, fails, 0)).exit =
            &snapshot(ExitReason::Stress, position);
    }
}

void Builder::require_result(Node* result) {
    if (is_live())
        emit(Opcode::Guard, test(Condition::NotEqual, result, 0)).exit = &snapshot(ExitReason::Guard, here_->position);
}

void Builder::exit(ExitReason reason) {
    if (!is_live()) return;
    Block& block = *block_;
    end_block(Opcode::Exit);
    block.last->exit = &snapshot(reason, here_->position);
}

void Builder::check_deferred(uint32_t next) {
    if (!is_live() || !std::exchange(state_.has_released, false)) return;
    Node* has_deferred = load(Width::Byte, engine(), At::kHasDeferred, Area::Volatile);
    emit(Opcode::Guard, test(Condition::Equal, has_deferred, 0)).exit = &snapshot(ExitReason::Destructor, next);
}

void Builder::check_collector() {
    Node* trigger = load(Width::Half, engine(), At::kRootTrigger, Area::Collector);
    // The interpreter does not collect where it makes an array, so there only `memory_limit` matters.
    const bool makes_array = ins().op == Op::NewList || ins().op == Op::NewRecord;
    Node* roots = makes_array ? constant(0) : load(Width::Half, engine(), At::kRootCount, Area::Collector);
    require({Condition::Below, roots, trigger}, ExitReason::Collection);
}

void Builder::count_tick() {
    if (!request_.ticks_left) return;
    Node* left = add(load(Width::Word, address(request_.ticks_left), 0, Area::Volatile), -1);
    store(Width::Word, address(request_.ticks_left), 0, left, Area::Volatile);
    require(test(Condition::GreaterOrEqual, left, 0), ExitReason::Promotion);
}

bool Builder::is_thorough() {
    graph_.could_be_better |= request_.ticks_left != nullptr;
    return !request_.ticks_left;
}

void Builder::check_interrupt() {
    require(test(Condition::Equal, load(Width::Byte, engine(), At::kIsInterrupted, Area::Volatile), 0),
            ExitReason::Interrupt);
}

void Builder::check_stack() {
    if (is_live()) emit(Opcode::CheckStack).exit = &snapshot(ExitReason::Interrupt, here_->position);
}

}  // namespace tusk::jit
