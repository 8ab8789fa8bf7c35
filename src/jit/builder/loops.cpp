// A loop is built on the hope that it changes nothing but what its plan says. If its end shows otherwise, the plan is
// widened and the loop is built again. What it does not change is known all through it, which hoists loads and guards.
// The first round of a small loop is built on its own, so that they have been made, and the types have settled.
#include <algorithm>

#include "base/scoped_value.h"
#include "jit/builder/builder.h"

namespace tusk::jit {
namespace {

constexpr uint32_t kLongestPeeled = 120;
constexpr float kHotRounds = 4;
constexpr uint32_t kFewestRoundsToPeel = 3;

bool varies(const LoopPlan& plan, size_t index) { return index < plan.slots.size() && plan.slots[index].types; }

bool covers(const Summary& wide, const Summary& narrow) {
    Summary joined = wide;
    joined.join(narrow);
    return joined == wide;
}

/// Whether all that is known about a slot at the top of a loop is still true at its end.
bool is_unchanged(const Slot& top, const Slot& end) {
    if (!covers(Summary::of(top), Summary::of(end)) || (top.is_stored && !end.is_stored)) return false;
    if (top.value.is_empty()) return true;
    if (top.value.payload && !same(top.value.payload, end.value.payload)) return false;
    const bool is_identified = top.value.payload && !top.value.payload->is_constant();
    return !top.value.tag || is_identified || same(top.value.tag, end.value.tag);
}

}  // namespace

/// Runs `attempt` in a block of its own, and takes back all that it has built if it fails.
bool Builder::try_or_undo(const std::function<bool()>& attempt) {
    Block& before = *block_;
    const State state = state_;
    const Versions versions = versions_;
    const uint32_t inlined = inlined_instructions_;
    Block& start = graph_.make_block(&before);
    jump_to(start);
    const size_t placed = graph_.order.size();
    start_block(start);
    if (attempt()) return true;

    for (std::vector<Edge>* edges : {&here_->pending, &here_->returns})
        std::erase_if(*edges, [&](const Edge& edge) { return edge.block->id >= start.id; });
    graph_.order.resize(placed);
    before.remove(*before.last);
    block_ = &before;
    is_placed_ = true;
    state_ = state;
    versions_ = versions;
    inlined_instructions_ = inlined;
    return false;
}

void Builder::build_loop(const Flow::Loop& loop) {
    go_to(loop.first);
    abandon_pending(loop.first, loop.last, loop.header);
    if (!arrive(loop.header)) return;
    if (restart_) restart_->is_impossible = true;
    LoopPlan& plan = plans_[here_->identity + loop.first];
    const Sites& sites = here_->feedback.sites;
    // A loop that has had code of its own has run far more often than its counts say.
    const bool is_hot = std::ranges::count(here_->profile.entries, loop.first, &Profile::Entry::position);
    const uint32_t entered = is_hot ? 0 : sites[loop.first - 1].count;
    const float scale = is_hot ? kHotRounds / static_cast<float>(std::max(sites[loop.first].count, 1U)) : 0;
    const ScopedValue scaled(here_->scale, std::max(here_->scale, scale));
    const bool is_worth_peeling = loop.is_innermost && loop.last - loop.first <= kLongestPeeled &&
                                  sites[loop.first].count > entered * kFewestRoundsToPeel;
    if (is_worth_peeling && !plan.has_calls() && is_thorough()) try_or_undo([&] { return try_peeling(loop, plan); });
    if (!is_live()) return;
    own_everything();
    while (!try_or_undo([&] { return try_loop(loop, plan); })) {
    }
}

/// Leaves the path that goes round again as the current one.
void Builder::build_round(const Flow::Loop& loop) {
    build_range(loop.header, loop.last, &loop);
    if (loop.header != loop.first) build_range(loop.first, loop.header - 1, &loop);
    abandon_pending(loop.first, loop.last, loop.header);
    if (arrive(loop.header)) own_everything();
}

bool Builder::try_peeling(const Flow::Loop& loop, LoopPlan& plan) {
    own_everything();
    const State before = state_;
    const Versions versions = versions_;
    build_round(loop);
    if (is_live()) widen(plan, before, versions);
    return !is_live() || !plan.has_calls();
}

bool Builder::try_loop(const Flow::Loop& loop, LoopPlan& plan) {
    struct Phis {
        uint32_t slot;
        Node* payload;
        Node* tag;
    };

    here_->position = loop.header;
    const auto write_out = [&] {
        for (uint32_t i = 0; i < state_.slots.size(); ++i) {
            const bool must_be_valid = varies(plan, i) && !plan.slots[i].is_empty && slot(i).value.is_empty();
            if (must_be_valid) put(i, view(i));
            store_slot(i);
        }
    };
    if (plan.has_calls()) {
        write_out();
        forget_all(here_->top());
    }
    Block& header = graph_.make_block(block_);
    std::vector<Phis> phis;
    State top = state_;
    for (uint32_t i = 0; i < top.slots.size(); ++i) {
        if (!varies(plan, i)) continue;
        Summary summary = plan.slots[i];
        summary.join(Summary::of(slot(i)));
        Slot& varying = top.slots[i] = {.value = {}, .stored_tag = summary.stored_tag};
        if (summary.is_empty) continue;
        varying.value = from_summary(summary);
        varying.value.is_receiver = slot(i).value.is_receiver;
        varying.is_stored = plan.has_calls();
        if (varying.is_stored) continue;
        const Known entering = view(i);
        const auto start_phi = [&](Node* first) { return make_phi(header, std::array<Node*, 2>{first, nullptr}); };
        varying.value.payload =
            varying.value.has_payload() ? start_phi(phi_input(entering, summary.types)) : constant(0);
        if (!varying.value.tag) varying.value.tag = start_phi(entering.tag);
        phis.push_back({i, varying.value.payload, varying.value.tag});
    }
    jump_to(header);
    start_block(header);
    state_ = top;
    for (size_t area = 0; area < kAreaCount; ++area) {
        if (plan.changed_areas & uint64_t{1} << area) clobber(static_cast<Area>(area));
    }
    const Versions versions = versions_;
    check_interrupt();
    count_tick();

    build_round(loop);
    if (!is_live()) {
        for (Node* phi = header.first; phi->is(Opcode::Phi); phi = phi->next) phi->inputs = phi->inputs.first(1);
        return true;
    }
    if (plan.has_calls()) write_out();
    if (widen(plan, top, versions)) return false;
    for (const auto& [index, payload, tag] : phis) {
        const Known again = view(index);
        if (payload->is(Opcode::Phi)) payload->inputs[1] = phi_input(again, top.slots[index].value.types);
        if (tag->is(Opcode::Phi)) tag->inputs[1] = again.tag;
    }
    header.loop_end = block_;
    jump_to(header);
    return true;
}

/// Tells whether the loop has done anything that was not expected at its top.
bool Builder::widen(LoopPlan& plan, const State& header, const Versions& versions) {
    const uint64_t areas_before = plan.changed_areas;
    // A loop with calls starts with new versions, so it changes them all.
    for (size_t area = 0; area < kAreaCount; ++area)
        plan.changed_areas |= uint64_t{versions[area] != versions_[area]} << area;
    bool has_changed = plan.changed_areas != areas_before;
    plan.slots.resize(state_.slots.size());
    for (size_t i = 0; i < plan.slots.size(); ++i) {
        const Summary end = Summary::of(state_.slots[i]);
        const bool is_expected = varies(plan, i) ? covers(Summary::of(header.slots[i]), end)
                                                 : is_unchanged(header.slots[i], state_.slots[i]);
        if (is_expected) continue;
        plan.slots[i].join(end);
        has_changed = true;
    }
    return has_changed;
}

}  // namespace tusk::jit
