// Calls, returns and exits.
#include <algorithm>

#include "jit/x64/emitter.h"

namespace tusk::jit::x64 {
namespace {

namespace Inst = x86::Inst;

constexpr x86::Gp kArguments[] = {x86::rdi, x86::rsi, x86::rdx, x86::rcx, x86::r8, x86::r9};

Spot held_in(x86::Gp target) { return {Spot::Kind::Register, target.id()}; }

bool is_same_point(const ExitPoint& a, const ExitPoint& b) {
    return a.reason == b.reason && a.next == b.next && a.result_slot == b.result_slot &&
           a.first_abandoned_slot == b.first_abandoned_slot && a.frames.data() == b.frames.data();
}

}  // namespace

Emitter::HelperCall Emitter::prepare_call(const Node& node, const void* function, std::span<Node* const> arguments,
                                          x86::Gp result) {
    HelperCall call{function, {}, registers_.registers_to_save(node), result};
    call.arguments.reserve(arguments.size());
    for (size_t i = 0; i < arguments.size(); ++i)
        call.arguments.push_back({held_in(kArguments[i]), registers_.spot_of(*arguments[i])});
    return call;
}

void Emitter::emit_call(HelperCall& call) {
    const uint32_t words = call.saved % (1U << kFirstFloat);
    const auto for_each = [](uint32_t mask, auto visit) {
        for (; mask; mask &= mask - 1) visit(static_cast<uint32_t>(std::countr_zero(mask)));
    };
    const bool needs_padding = std::popcount(words) % 2;
    for_each(call.saved >> kFirstFloat, [&](uint32_t i) { vmovsd(saved_word(kFirstFloat + i), x86::xmm(i)); });
    for_each(words, [&](uint32_t i) { push(x86::gpq(i)); });
    if (needs_padding) push(kScratch);
    registers_.move_all(call.arguments);
    go(Inst::kIdCall, call.function);
    if (call.result.isValid() && call.result != x86::rax) mov(call.result, x86::rax);
    if (needs_padding) add(x86::rsp, sizeof(void*));
    for (uint32_t i = kFirstFloat; i-- > 0;) {
        if (words & 1U << i) pop(x86::gpq(i));
    }
    for_each(call.saved >> kFirstFloat, [&](uint32_t i) { vmovsd(x86::xmm(i), saved_word(kFirstFloat + i)); });
}

void Emitter::emit_helper(const Node& node) {
    const auto* function = std::bit_cast<const void*>(node.number);
    const bool has_result = liveness_.is_used(node);
    if (node.is(Opcode::Helper)) {
        HelperCall call = prepare_call(node, function, node.inputs, {});
        registers_.spill_for_call(node);
        call.saved = 0;
        emit_call(call);
        registers_.end_node(node);
        if (has_result) registers_.define_in(node, x86::rax);
        return;
    }
    const x86::CondCode is_needed = emit_test(node);
    const Node* otherwise = node.inputs[2];
    const std::span arguments = node.inputs.subspan(3);
    x86::Gp result;
    if (has_result) {
        Spot from = registers_.spot_of(*otherwise);
        result = x86::gpq(std::ranges::count(arguments, otherwise) ? registers_.define(node)
                                                                   : registers_.define(node, {otherwise}));
        if (from != held_in(result)) from = registers_.spot_of(*otherwise);
        registers_.move({held_in(result), from});
    }
    slow_paths_.push_back({newLabel(), newLabel(), prepare_call(node, function, arguments, result)});
    j(is_needed, slow_paths_.back().start);
    bind(slow_paths_.back().back);
}

void Emitter::emit_return() {
    pop(x86::rcx);
    ret();
}

void Emitter::emit_transfer(const Node& node) {
    const auto spot = [&](size_t input) { return registers_.spot_of(*node.inputs[input]); };
    switch (node.op) {
        case Opcode::Call:
        case Opcode::Suspend: {
            const int64_t offset = node.inputs[node.is(Opcode::Call)]->number;
            if (node.is(Opcode::Suspend)) {
                load_constant(kTag, Value::tag_of(Type::Null));
                emit_return();
            } else {
                const Node& code = *node.inputs[0];
                const x86::Gp target = code.is_constant() ? x86::Gp() : registers_.use(code);
                if (node.inputs[2]->number) load_constant(x86::rax, node.inputs[2]->number);
                add(kFrame, offset);
                code.is_constant() ? go(Inst::kIdCall, std::bit_cast<const void*>(code.number))
                                   : static_cast<void>(call(target));
            }
            bind(continuations_.emplace_back(std::bit_cast<StandIn*>(node.number), newLabel()).second);
            sub(kFrame, offset);
            registers_.end_node(node);
            return registers_.define_in(node, kPayload);
        }
        case Opcode::ResultTag: return registers_.define_in(node, kTag);
        case Opcode::Return: {
            std::vector<Move> moves{{held_in(kPayload), spot(0)}, {held_in(kTag), spot(1)}};
            registers_.move_all(moves);
            return emit_return();
        }
        case Opcode::LeaveIf: {
            const x86::CondCode leaves = emit_test(node);
            j(leaves, depart(spot(0), trampolines_.leave));
            return;
        }
        case Opcode::Leave: registers_.move({held_in(kScratch), spot(0)}); return go(Inst::kIdJmp, trampolines_.leave);
        default: jmp(exit_for(node));
    }
}

Label Emitter::depart(Spot argument, const void* trampoline) {
    return departures_.emplace_back(Departure{newLabel(), argument, trampoline}).start;
}

Location Emitter::locate(const Node& value) {
    constexpr uint64_t kSmall = 1U << 30;
    const Spot spot = registers_.spot_of(value);
    const auto number = static_cast<uint32_t>(spot.number);
    if (spot.kind != Spot::Kind::Constant)
        return {Location::Kind::Saved, spot.kind == Spot::Kind::Register ? number : word_of_spill(number)};
    const auto constant = static_cast<uint64_t>(spot.number);
    if (constant < kSmall) return {Location::Kind::Small, number};
    auto found = std::ranges::find(code_.constants, constant);
    if (found == code_.constants.end()) found = code_.constants.insert(found, constant);
    return {Location::Kind::Large, static_cast<uint32_t>(found - code_.constants.begin())};
}

/// Exits in a row often have the same tables, and then share them.
Label Emitter::exit_for(const Node& node) {
    const Snapshot& snapshot = *node.exit;
    located_.clear();
    for (const Restored<Node*>& value : snapshot.values)
        located_.push_back({locate(*value.payload), locate(*value.tag), value.slot, value.holder, value.unallocated,
                            value.is_borrowed});
    std::vector<Unallocated<Location>> unallocated;
    for (const Unallocated<Node*>& shape : snapshot.unallocated)
        unallocated.push_back({shape.cls, shape.model, shape.size, locate(*shape.id)});

    const Exit* last = code_.exits.empty() ? nullptr : code_.exits.back();
    ExitPoint point = snapshot.point;
    point.frames =
        last && std::ranges::equal(last->point.frames, point.frames) ? last->point.frames : arena_.copy(point.frames);
    const bool has_same_values = last && std::ranges::equal(last->values, located_);
    if (has_same_values && unallocated.empty() && last->unallocated.empty() && is_same_point(last->point, point))
        return last_exit_;
    Exit* exit = arena_.make<Exit>(&code_, point, arena_.copy<Unallocated<Location>>(unallocated),
                                   has_same_values ? last->values : arena_.copy<Restored<Location>>(located_));
    code_.exits.push_back(exit);
    return last_exit_ = depart({Spot::Kind::Constant, reinterpret_cast<int64_t>(exit)}, trampolines_.exit);
}

}  // namespace tusk::jit::x64
