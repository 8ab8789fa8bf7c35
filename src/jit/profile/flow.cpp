#include "jit/profile/flow.h"

#include <algorithm>

namespace tusk::jit {
namespace {

uint64_t bit_in_word(Operand operand, size_t word) {
    return operand.is_variable() && operand.index / 64 == word ? uint64_t{1} << (operand.index % 64) : 0;
}

}  // namespace

bool falls_through(Op op) {
    return op != Op::Jump && op != Op::Throw && op != Op::NoMatch && op != Op::ReturnFromGenerator &&
           op != Op::EndFinally && (op < Op::Return || op > Op::ReturnFromScript);
}

Flow::Flow(const Function& function)
    : body_(*function.body), words_(body_.variables.size() / 64 + 1), always_live_(words_) {
    find_loops();
    const bool has_scope = body_.scope_variable != Body::kNone;
    for (size_t i = 0; i < body_.variables.size(); ++i) {
        if (has_scope || i < function.parameters.size() || !body_.variables[i])
            always_live_[i / 64] |= uint64_t{1} << (i % 64);
    }
    live_.resize(body_.code.size() * words_);
    for (bool has_changed = true; std::exchange(has_changed, false);) {
        for (auto position = static_cast<uint32_t>(body_.code.size()); position-- > 0;)
            has_changed |= propagate(position);
    }
}

void Flow::find_loops() {
    const std::vector<Instruction>& code = body_.code;
    for (uint32_t position = 0; position < code.size(); ++position) {
        const Instruction& ins = code[position];
        if (ins.op == Op::Checkpoint && !ins.quiet) loops_.push_back({position, position, position, true});
        if (ins.target > position) continue;
        if (const Loop* loop = loop_at(ins.target)) const_cast<Loop*>(loop)->last = position;
    }
    for (Loop& loop : loops_) {
        const Instruction& before = code[loop.first - 1];
        const bool jumps_in = before.op == Op::Jump || before.op == Op::ForeachStart;
        if (jumps_in && before.target > loop.first && before.target <= loop.last) loop.header = before.target;
        loop.is_innermost = &loop == &loops_.back() || (&loop)[1].first > loop.last;
    }
}

const Flow::Loop* Flow::loop_at(uint32_t position) const {
    const auto found = std::ranges::lower_bound(loops_, position, {}, &Loop::first);
    return found != loops_.end() && found->first == position ? &*found : nullptr;
}

bool Flow::propagate(uint32_t position) {
    const Instruction& ins = body_.code[position];
    bool has_changed = false;
    for (size_t word = 0; word < words_; ++word) {
        const auto live_at = [&](size_t at) { return at < body_.code.size() ? live_[at * words_ + word] : 0; };
        const bool is_fetch = ins.op == Op::ForeachFetch;
        const uint64_t assigned = bit_in_word(ins.a, word) | (is_fetch ? bit_in_word(ins.c, word) : 0);
        // An instruction that has both a destination and a target assigns only when it jumps.
        uint64_t live = falls_through(ins.op) ? live_at(position + 1) : 0;
        live = ins.target == Instruction::kNoTarget ? live & ~assigned : live | (live_at(ins.target) & ~assigned);
        if (ins.op == Op::Switch) {
            for (const Value& target : body_.constants[ins.c.index].as_array().values())
                live |= live_at(static_cast<size_t>(target.as_int()));
        }
        // What follows a `finally` is live all through it.
        for (size_t caller = 0; ins.op == Op::EndFinally && caller < body_.code.size(); ++caller) {
            if (body_.code[caller].op == Op::CallFinally) live |= live_at(caller + 1);
        }
        for (const LiveRange& range : body_.ranges) {
            if (position >= range.begin && position < range.end) live |= live_at(range.target);
        }
        for (const Operand operand : {ins.b, is_fetch ? Operand() : ins.c, ins.d}) {
            live |= bit_in_word(operand, word);
            for (size_t i = operand.index; operand.kind == Operand::Kind::List && body_.operand_lists[i]; ++i)
                live |= bit_in_word(body_.operand_lists[i], word);
        }
        live |= always_live_[word];
        has_changed |= std::exchange(live_[position * words_ + word], live) != live;
    }
    return has_changed;
}

}  // namespace tusk::jit
