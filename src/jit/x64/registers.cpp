#include "jit/x64/registers.h"

#include <algorithm>

namespace tusk::jit::x64 {
namespace {

constexpr uint32_t bits(std::initializer_list<x86::Gp> registers) {
    uint32_t mask = 0;
    for (const x86::Gp& member : registers) mask |= 1U << member.id();
    return mask;
}

constexpr uint32_t kPreservedByHelpers = bits({x86::r12, x86::r13, x86::r15});
/// Taken last, since some instructions need just these.
constexpr uint32_t kSpecial = bits({x86::rax, x86::rdx});
constexpr uint32_t kWords =
    kPreservedByHelpers | kSpecial | bits({x86::rcx, x86::rsi, x86::rdi, x86::r8, x86::r9, x86::r10});
constexpr uint32_t kFloats = 0x7fffU << kFirstFloat;

uint32_t first_of(uint32_t mask) { return static_cast<uint32_t>(std::countr_zero(mask)); }
Spot in_register(uint32_t number) { return {Spot::Kind::Register, number}; }
bool is_float(const Spot& spot) { return spot.kind == Spot::Kind::Register && spot.number >= kFirstFloat; }
x86::Gp as_word(const Spot& spot) { return x86::gpq(static_cast<uint32_t>(spot.number)); }
x86::Xmm as_float(const Spot& spot) { return x86::xmm(static_cast<uint32_t>(spot.number) - kFirstFloat); }
x86::Mem as_memory(const Spot& spot) { return saved_word(word_of_spill(static_cast<uint32_t>(spot.number))); }

}  // namespace

Registers::Registers(Assembler& assembler, const Graph& graph, const Liveness& liveness)
    : assembler_(assembler), liveness_(liveness), values_(liveness.value_count()), entries_(graph.blocks.size()) {}

void Registers::start_block(const Block& block) {
    while (occupied_) vacate(first_of(occupied_));
    const Assignment& entry = entries_[block.id];
    for (uint32_t i = 0; i < kRegisterCount; ++i) {
        if (entry.holders[i]) hold(i, *entry.holders[i]);
    }
    current_.stored = entry.stored;
    block_ = &block;

    const Liveness::Range range = liveness_.range_of(block);
    while (!loops_.empty() && loops_.back().last < range.first) loops_.pop_back();
    if (block.loop_end) loops_.push_back({range.first, liveness_.range_of(*block.loop_end).last});
    position_ = range.first;
    for (const Node* node = block.first; node; node = node->next, ++position_) {
        if (node->is(Opcode::Phi) || liveness_.is_folded(*node)) continue;
        liveness_.for_each_read(*node, [&](const Node& value) {
            if (!liveness_.is_live_out(block, value)) of(value).last_use = position_;
        });
    }
    position_ = range.first - 1;
}

void Registers::start_node() {
    ++position_;
    locked_ = 0;
}

void Registers::end_node(const Node& node) {
    for (uint32_t rest = occupied_; rest; rest &= rest - 1) {
        const Node& value = *current_.holders[first_of(rest)];
        if (dies(value) || (&value == &node && !liveness_.is_used(node))) vacate(first_of(rest));
    }
}

void Registers::hold(uint32_t target, const Node& value) {
    current_.holders[target] = &value;
    current_.stored &= ~(1U << target);
    occupied_ |= 1U << target;
    of(value).holder = static_cast<int8_t>(target);
}

void Registers::vacate(uint32_t target) {
    of(*std::exchange(current_.holders[target], nullptr)).holder = kNone;
    occupied_ &= ~(1U << target);
}

Spot Registers::slot_for(const Node& value) {
    Whereabouts& where = of(value);
    if (where.slot == kNone) {
        const auto unused = std::ranges::find_if(slot_ends_, [&](uint32_t end) { return end < position_; });
        where.slot = static_cast<int16_t>(unused - slot_ends_.begin());
        if (std::cmp_equal(where.slot, kSpillSlots)) throw OutOfSlots();
        (unused == slot_ends_.end() ? slot_ends_.emplace_back() : *unused) = liveness_.end_of(value);
    }
    return {Spot::Kind::Spilled, where.slot};
}

void Registers::spill(uint32_t target) {
    if (!(current_.stored & 1U << target)) move({slot_for(*current_.holders[target]), in_register(target)});
    vacate(target);
}

/// In a loop, the next use may be in the next round.
uint64_t Registers::distance_to_use(const Node& value) const {
    const uint64_t next = liveness_.next_use(value, position_);
    if (loops_.empty() || next <= loops_.back().last) return next;
    const uint32_t again = liveness_.next_use(value, loops_.back().first);
    return again < position_ ? loops_.back().last + again - loops_.back().first : next + UINT32_MAX;
}

uint32_t Registers::free_registers(bool is_float) const {
    return (is_float ? kFloats : kWords) & ~occupied_ & ~locked_;
}

uint32_t Registers::take(bool is_float, bool lasts) {
    uint32_t free = free_registers(is_float);
    if (!free) {
        uint64_t furthest = 0;
        for (uint32_t rest = (is_float ? kFloats : kWords) & ~locked_; rest; rest &= rest - 1) {
            const uint64_t distance = distance_to_use(*current_.holders[first_of(rest)]);
            if (distance >= furthest) furthest = distance, free = rest;
        }
        spill(first_of(free));
    } else if (const uint32_t better = free & (lasts ? kPreservedByHelpers : ~(kPreservedByHelpers | kSpecial))) {
        free = better;
    } else if (lasts && (free & ~kSpecial)) {
        free &= ~kSpecial;
    }
    locked_ |= 1U << first_of(free);
    return first_of(free);
}

Spot Registers::spot_of(const Node& value) {
    if (value.is_constant()) return {Spot::Kind::Constant, value.number};
    if (!value.needs_register()) return in_register((value.is(Opcode::Frame) ? kFrame : kEngine).id());
    return of(value).holder == kNone ? slot_for(value) : in_register(static_cast<uint32_t>(of(value).holder));
}

uint32_t Registers::load(const Node& value) {
    const Spot from = spot_of(value);
    if (from.kind == Spot::Kind::Register) {
        locked_ |= 1U << from.number;
        return static_cast<uint32_t>(from.number);
    }
    const uint32_t target = take(value.is_float());
    move({in_register(target), from});
    if (!value.is_constant()) {
        hold(target, value);
        current_.stored |= 1U << target;
    }
    return target;
}

x86::Gp Registers::use(const Node& value) { return x86::gpq(load(value)); }
x86::Xmm Registers::use_float(const Node& value) { return x86::xmm(load(value) - kFirstFloat); }

asmjit::Operand Registers::use_anywhere(const Node& value, bool takes_immediate) {
    if (value.is(Opcode::FloatConstant)) return pooled(value.number);
    if (value.is_constant() && takes_immediate && value.number == static_cast<int32_t>(value.number))
        return asmjit::Imm(value.number);
    const Spot spot = spot_of(value);
    if (spot.kind == Spot::Kind::Spilled) return as_memory(spot);
    return value.is_float() ? asmjit::Operand(use_float(value)) : use(value);
}

void Registers::reserve(x86::Gp reserved) {
    locked_ |= kSpecial;
    const Node* value = current_.holders[reserved.id()];
    if (!value) return;
    if (!free_registers(false)) return spill(reserved.id());
    const uint32_t target = take(false);
    move({in_register(target), in_register(reserved.id())});
    vacate(reserved.id());
    hold(target, *value);
}

uint32_t Registers::define(const Node& node, std::initializer_list<const Node*> reusable) {
    uint32_t candidates = 0;
    for (const Node* input : reusable) {
        if (!input->needs_register() || !dies(*input) || of(*input).holder == kNone) continue;
        bool is_in_exit = false;
        if (node.exit) node.exit->for_each_node([&](const Node& value) { is_in_exit |= &value == input; });
        if (!is_in_exit) candidates |= 1U << of(*input).holder;
    }
    const Node* phi = liveness_.destination_of(node);
    const uint32_t home = phi && of(*phi).home != kNone ? 1U << of(*phi).home : 0;
    if (home & (candidates | free_registers(node.is_float()))) candidates = home;
    constexpr uint32_t kLongLife = 16;
    const uint32_t target =
        candidates ? first_of(candidates) : take(node.is_float(), liveness_.end_of(node) > position_ + kLongLife);
    if (current_.holders[target]) vacate(target);
    hold(target, node);
    locked_ |= 1U << target;
    return target;
}

uint32_t Registers::registers_to_save(const Node& node) const {
    uint32_t saved = 0;
    for (uint32_t rest = occupied_ & ~kPreservedByHelpers; rest; rest &= rest - 1) {
        const Node& value = *current_.holders[first_of(rest)];
        if (&value != &node && !dies(value)) saved |= 1U << first_of(rest);
    }
    return saved;
}

void Registers::spill_for_call(const Node& node) {
    for (uint32_t rest = registers_to_save(node); rest; rest &= rest - 1) spill(first_of(rest));
}

x86::Mem Registers::pooled(int64_t bits) {
    auto found = std::ranges::find(pool_, bits, &std::pair<int64_t, Label>::first);
    if (found == pool_.end()) found = pool_.emplace(found, bits, assembler_.newLabel());
    return x86::qword_ptr(found->second);
}

void Registers::write_pool() {
    assembler_.align(asmjit::AlignMode::kData, sizeof(int64_t));
    for (const auto& [bits, label] : pool_) {
        assembler_.bind(label);
        assembler_.embedInt64(bits);
    }
}

/// It changes no flags.
void Registers::move(const Move& move) {
    using enum Spot::Kind;
    const auto& [to, from] = move;
    Assembler& a = assembler_;
    if (to == from) return;
    if (is_float(to)) {
        if (from.kind != Register) {
            a.vmovsd(as_float(to), from.kind == Constant ? pooled(from.number) : as_memory(from));
        } else {
            is_float(from) ? a.vmovaps(as_float(to), as_float(from)) : a.vmovq(as_float(to), as_word(from));
        }
    } else if (to.kind == Register) {
        if (from.kind == Constant) return a.load_constant(as_word(to), from.number);
        is_float(from)
            ? a.vmovq(as_word(to), as_float(from))
            : (from.kind == Register ? a.mov(as_word(to), as_word(from)) : a.mov(as_word(to), as_memory(from)));
    } else if (from.kind == Register) {
        is_float(from) ? a.vmovsd(as_memory(to), as_float(from)) : a.mov(as_memory(to), as_word(from));
    } else {
        const Spot passage = in_register(kFirstFloat + kFloatScratch.id());
        this->move({passage, from});
        this->move({to, passage});
    }
}

void Registers::move_all(std::vector<Move>& moves) {
    std::erase_if(moves, [](const Move& move) { return move.to == move.from; });
    while (!moves.empty()) {
        const auto ready = std::ranges::find_if(
            moves, [&](const Move& move) { return !std::ranges::count(moves, move.to, &Move::from); });
        if (ready != moves.end()) {
            move(*ready);
            moves.erase(ready);
            continue;
        }
        // Only cycles are left.
        const Spot blocked = moves.back().to;
        move({in_register(kScratch.id()), blocked});
        for (Move& waiting : moves) waiting.from = waiting.from == blocked ? in_register(kScratch.id()) : waiting.from;
    }
}

void Registers::pass_on(const Block& successor) {
    Assignment& entry = entries_[successor.id] = current_;
    for (const Node*& holder : entry.holders) {
        if (holder && !liveness_.is_live_in(successor, *holder)) holder = nullptr;
    }
}

void Registers::decide(Assignment& assignment, const Block& from, const Block& target) {
    const Liveness::Range loop{liveness_.range_of(target).first,
                               target.loop_end ? liveness_.range_of(*target.loop_end).last : 0};
    const auto is_idle = [&](const Node& value) {
        return target.loop_end && liveness_.next_use(value, loop.first) > loop.last;
    };
    uint32_t taken = 0;
    const auto place = [&](uint32_t number, const Node& value) {
        assignment.holders[number] = &value;
        taken |= 1U << number;
        if (value.is(Opcode::Phi) && !liveness_.is_live_in(target, value)) of(value).home = static_cast<int8_t>(number);
    };
    for (uint32_t rest = occupied_; rest; rest &= rest - 1) {
        const Node& value = *current_.holders[first_of(rest)];
        if (liveness_.is_live_in(target, value) && !is_idle(value)) place(first_of(rest), value);
    }
    const bool has_one_entry = target.predecessor_count == 1 || target.loop_end;
    assignment.stored = has_one_entry ? current_.stored & taken : 0;
    assignment.is_decided = true;

    Liveness::for_each_phi_input(from, [&](const Node& phi, const Node& input) {
        const int holder = input.needs_register() ? of(input).holder : kNone;
        if (holder != kNone && !(taken & 1U << holder)) place(static_cast<uint32_t>(holder), phi);
    });
    Liveness::for_each_phi_input(from, [&](const Node& phi, const Node&) {
        const uint32_t free = (phi.is_float() ? kFloats : kWords) & ~taken;
        if (of(phi).home == kNone && free) place(first_of(free & ~kSpecial ? free & ~kSpecial : free), phi);
    });
}

std::vector<Move> Registers::moves_for_jump(const Block& block) {
    const Block& target = *block.successors[0];
    Assignment& assignment = entries_[target.id];
    if (!assignment.is_decided) decide(assignment, block, target);

    std::vector<Move> moves;
    const auto add = [&](Spot to, Spot from) {
        if (to != from) moves.push_back({to, from});
    };
    for (uint32_t i = 0; i < kRegisterCount; ++i) {
        const Node* wanted = assignment.holders[i];
        if (wanted && liveness_.is_live_in(target, *wanted)) add(in_register(i), spot_of(*wanted));
        const Node* held = current_.holders[i];
        const bool must_be_stored = held && !(current_.stored & 1U << i) && liveness_.is_live_in(target, *held) &&
                                    !std::ranges::count(assignment.holders, held);
        if (must_be_stored) add(slot_for(*held), in_register(i));
    }
    Liveness::for_each_phi_input(block, [&](const Node& phi, const Node& input) {
        add(of(phi).home == kNone ? slot_for(phi) : in_register(static_cast<uint32_t>(of(phi).home)), spot_of(input));
    });
    return moves;
}

}  // namespace tusk::jit::x64
