// Loads, stores, arithmetic and tests.
#include "jit/offsets.h"
#include "jit/runtime/helpers.h"
#include "jit/x64/emitter.h"

namespace tusk::jit::x64 {
namespace {

using x86::CondCode;
namespace Inst = x86::Inst;

bool fits_immediate(int64_t number) { return number == static_cast<int32_t>(number); }
bool is_small(const Node& node) { return node.is(Opcode::Constant) && fits_immediate(node.number); }

uint32_t size_of(Width width) { return width == Width::Byte ? 1 : (width == Width::Half ? 4 : 8); }

asmjit::InstId instruction_for(Opcode op) {
    switch (op) {
        case Opcode::Add: return Inst::kIdAdd;
        case Opcode::Subtract: return Inst::kIdSub;
        case Opcode::Multiply: return Inst::kIdImul;
        case Opcode::And: return Inst::kIdAnd;
        case Opcode::Or: return Inst::kIdOr;
        case Opcode::Xor: return Inst::kIdXor;
        case Opcode::FloatAdd: return Inst::kIdVaddsd;
        case Opcode::FloatSubtract: return Inst::kIdVsubsd;
        case Opcode::FloatMultiply: return Inst::kIdVmulsd;
        default: return Inst::kIdVdivsd;
    }
}

CondCode code_for(Condition condition) {
    constexpr CondCode kCodes[] = {CondCode::kE,  CondCode::kL,  CondCode::kLE, CondCode::kB,
                                   CondCode::kBE, CondCode::kNE, CondCode::kE,  CondCode::kC,
                                   CondCode::kNE, CondCode::kA,  CondCode::kAE};
    const CondCode code = kCodes[static_cast<size_t>(condition) / 2];
    return static_cast<size_t>(condition) % 2 ? x86::negateCond(code) : code;
}

}  // namespace

x86::Mem Emitter::address_of(const Node& node, std::span<Node* const> parts) {
    const auto offset = static_cast<int32_t>(node.number);
    const uint32_t size = size_of(node.width);
    const bool is_absolute =
        parts[0]->is_constant() && parts[0]->number >= 0 && fits_immediate(parts[0]->number + offset);
    if (is_absolute && parts.size() == 1) return x86::ptr_abs(static_cast<uint64_t>(parts[0]->number + offset), size);
    if (is_absolute && node.shift == 0)
        return x86::ptr(registers_.use(*parts[1]), static_cast<int32_t>(parts[0]->number + offset), size);
    const x86::Gp base = registers_.use(*parts[0]);
    return parts.size() == 1 ? x86::ptr(base, offset, size)
                             : x86::ptr(base, registers_.use(*parts[1]), node.shift, offset, size);
}

void Emitter::emit_load(const Node& node) {
    const x86::Mem source = address_of(node, node.inputs);
    if (node.is_float()) {
        vmovsd(x86::xmm(registers_.define(node) - kFirstFloat), source);
        return;
    }
    const x86::Gp target = x86::gpq(registers_.define(node, {node.inputs.front(), node.inputs.back()}));
    node.width == Width::Byte ? movzx(target.r32(), source)
                              : mov(node.width == Width::Half ? x86::Gp(target.r32()) : target, source);
}

void Emitter::emit_store(const Node& node) {
    const Node& value = *node.inputs[0];
    const x86::Mem target = address_of(node, node.inputs.subspan(1));
    if (is_small(value)) {
        mov(target, value.number);
    } else if (value.is_float()) {
        vmovsd(target, registers_.use_float(value));
    } else {
        const x86::Gp source = registers_.use(value);
        mov(target, node.width == Width::Half ? x86::Gp(source.r32()) : source);
    }
}

void Emitter::emit_arithmetic(const Node& node) {
    const Node* left = node.inputs[0];
    const Node* right = node.inputs[1];
    const bool commutes = !node.is(Opcode::Subtract);
    asmjit::Operand a =
        left->is_constant() ? asmjit::Operand(asmjit::Imm(left->number)) : registers_.use_anywhere(*left);
    if (node.is(Opcode::And) && right->is_constant(UINT32_MAX)) {
        const x86::Gp source = registers_.use(*left);
        mov(x86::gpd(registers_.define(node, {left})), source.r32());
        return;
    }
    asmjit::Operand b = registers_.use_anywhere(*right, true);
    const x86::Gp target = x86::gpq(registers_.define(node, {left, commutes ? right : left}));
    if (b == target && a != target) std::swap(a, b);
    if (node.is(Opcode::Multiply) && b.isImm() && !a.isImm()) {
        emit(Inst::kIdImul, target, a, b);
    } else if (node.is(Opcode::Add) && !node.exit && a.isReg() && a != target && !b.isMem()) {
        lea(target, b.isImm() ? x86::ptr(a.as<x86::Gp>(), static_cast<int32_t>(right->number))
                              : x86::ptr(a.as<x86::Gp>(), b.as<x86::Gp>()));
    } else {
        if (a != target) emit(Inst::kIdMov, target, a);
        emit(instruction_for(node.op), target, b);
    }
    if (node.exit) jo(exit_for(node));
}

void Emitter::emit_shift(const Node& node) {
    const bool is_left = node.is(Opcode::ShiftLeft);
    const x86::Gp value = registers_.use(*node.inputs[0]);
    if (!node.inputs[1]->is_constant()) {
        const x86::Gp count = registers_.use(*node.inputs[1]);
        const x86::Gp target = x86::gpq(registers_.define(node, {node.inputs[0], node.inputs[1]}));
        is_left ? shlx(target, value, count) : sarx(target, value, count);
        return;
    }
    const x86::Gp target = x86::gpq(registers_.define(node, {node.inputs[0]}));
    if (target != value) mov(target, value);
    is_left ? shl(target, node.inputs[1]->number) : sar(target, node.inputs[1]->number);
}

/// The node's number is set if the dividend is not negative.
void Emitter::emit_division(const Node& node) {
    using namespace x86;
    const Node& divisor = *node.inputs[1];
    const bool wants_quotient = node.is(Opcode::Divide);
    if (is_small(divisor) && std::has_single_bit(static_cast<uint64_t>(divisor.number))) {
        const Gp dividend = registers_.use(*node.inputs[0]);
        const Gp target = gpq(registers_.define(node, {node.inputs[0]}));
        const auto mask = static_cast<int32_t>(divisor.number - 1);
        mov(kScratch, dividend);
        if (!node.number) {
            add(kScratch, mask);
            test(dividend, dividend);
            cmovns(kScratch, dividend);
        }
        wants_quotient ? sar(kScratch, std::popcount(static_cast<uint32_t>(mask))) : and_(kScratch, ~mask);
        if (wants_quotient || target != dividend) mov(target, wants_quotient ? kScratch : dividend);
        if (!wants_quotient) sub(target, kScratch);
        return;
    }
    registers_.reserve(rax);
    registers_.reserve(rdx);
    const Gp dividend = registers_.use(*node.inputs[0]);
    if (divisor.is_constant() && divisor.number > 1) return divide_by_constant(node, dividend, divisor.number);
    const asmjit::Operand operand = registers_.use_anywhere(divisor);
    mov(rax, dividend);
    cqo();
    emit(Inst::kIdIdiv, operand);
    registers_.define_in(node, wants_quotient ? rax : rdx);
}

/// Multiplies by the reciprocal, after Granlund and Montgomery.
void Emitter::divide_by_constant(const Node& node, x86::Gp dividend, int64_t divisor) {
    using namespace x86;
    const int bits = std::bit_width(static_cast<uint64_t>(divisor - 1));
    const auto reciprocal = [&](int shift) {
        return (__uint128_t{1} << (64 + shift)) / static_cast<uint64_t>(divisor) + 1;
    };
    // One bit less of it spares an addition, where that is exact enough.
    const bool is_short =
        bits >= 2 && reciprocal(bits - 2) * static_cast<uint64_t>(divisor) - (__uint128_t{1} << (62 + bits)) <=
                         uint64_t{1} << (bits - 1);
    const int shift = bits - 1 - is_short;
    mov(rax, static_cast<int64_t>(reciprocal(shift)));
    emit(Inst::kIdImul, rdx, rax, dividend);
    if (!is_short) add(rdx, dividend);
    if (shift) sar(rdx, shift);
    if (!node.number) {
        mov(rax, dividend);
        shr(rax, 63);
        add(rdx, rax);
    }
    if (node.is(Opcode::Divide)) return registers_.define_in(node, rdx);
    if (fits_immediate(divisor)) {
        imul(rdx, rdx, divisor);
    } else {
        mov(rax, divisor);
        imul(rdx, rax);
    }
    const Gp target = gpq(registers_.define(node, {node.inputs[0]}));
    if (target != dividend) mov(target, dividend);
    sub(target, rdx);
}

void Emitter::emit_float(const Node& node) {
    constexpr int kDownwards = 9;
    constexpr int kUpwards = 10;
    const Node& input = *node.inputs[0];
    const auto define = [&](std::initializer_list<const Node*> reusable) {
        return x86::xmm(registers_.define(node, reusable) - kFirstFloat);
    };
    if (!input.is_float()) {
        const x86::Gp source = registers_.use(input);
        const x86::Xmm target = define({});
        if (node.is(Opcode::BitsToFloat)) {
            vmovq(target, source);
        } else {
            vxorps(target, target, target);
            vcvtsi2sd(target, target, source);
        }
        return;
    }
    const x86::Xmm source = registers_.use_float(input);
    switch (node.op) {
        case Opcode::FloatToInt: vcvttsd2si(x86::gpq(registers_.define(node)), source); return;
        case Opcode::FloatToBits: vmovq(x86::gpq(registers_.define(node)), source); return;
        case Opcode::SquareRoot: vsqrtsd(define({&input}), source, source); return;
        case Opcode::Floor:
        case Opcode::Ceiling:
            vroundsd(define({&input}), source, source, node.is(Opcode::Floor) ? kDownwards : kUpwards);
            return;
        default:
            const asmjit::Operand other = registers_.use_anywhere(*node.inputs[1]);
            emit(instruction_for(node.op), define({&input, node.inputs[1]}), source, other);
    }
}

/// Gives the code under which the test holds. Allocating registers after it leaves the flags alone.
x86::CondCode Emitter::emit_test(const Node& node) {
    const Node& a = *node.inputs[0];
    const Node& b = *node.inputs[1];
    const Condition condition = node.condition;
    if (condition >= Condition::FloatLess) {
        const x86::Xmm greater = registers_.use_float(b);
        emit(Inst::kIdVucomisd, greater, registers_.use_anywhere(a));
    } else if (condition >= Condition::FloatEqual) {
        const x86::Xmm first = registers_.use_float(a);
        emit(Inst::kIdVcmpsd, kFloatScratch, first, registers_.use_anywhere(b), asmjit::Imm(0));
        vmovd(kScratch.r32(), kFloatScratch);
        test(kScratch.r32(), kScratch.r32());
    } else if (condition >= Condition::InSet) {
        const x86::Gp bit = registers_.use(a);
        load_constant(kScratch, b.number);
        bt(kScratch.r32(), bit.r32());
    } else {
        asmjit::Operand first = a.needs_register() && liveness_.is_folded(a) ? asmjit::Operand(address_of(a, a.inputs))
                                                                             : registers_.use_anywhere(a);
        const asmjit::Operand second =
            first.isMem() && !is_small(b) ? asmjit::Operand(registers_.use(b)) : registers_.use_anywhere(b, true);
        if (condition >= Condition::HasType)
            first.isMem() ? first.as<x86::Mem>().setSize(1) : static_cast<void>(first = first.as<x86::Gp>().r8());
        const bool is_mask = condition == Condition::AnyBits || condition == Condition::NoBits;
        if (is_mask && second.isMem()) {
            emit(Inst::kIdTest, second, first);
        } else if (!is_mask && first.isReg() && b.is_constant(0) && condition < Condition::Below) {
            emit(Inst::kIdTest, first, first);
        } else {
            emit(is_mask ? Inst::kIdTest : Inst::kIdCmp, first, second);
        }
    }
    return code_for(condition);
}

void Emitter::emit_select(const Node& node) {
    CondCode holds = emit_test(node);
    if (node.is(Opcode::Flag)) {
        set(holds, kScratch.r8());
        movzx(x86::gpd(registers_.define(node)), kScratch.r8());
        return;
    }
    const auto operand = [&](const Node& value) {
        return value.is_constant() ? asmjit::Operand(asmjit::Imm(value.number)) : registers_.use_anywhere(value);
    };
    asmjit::Operand if_true = operand(*node.inputs[2]);
    asmjit::Operand if_false = operand(*node.inputs[3]);
    const x86::Gp target = x86::gpq(registers_.define(node, {node.inputs[2], node.inputs[3]}));
    if (if_true == target || (if_true.isImm() && if_false != target)) {
        std::swap(if_true, if_false);
        holds = x86::negateCond(holds);
    }
    if (if_true.isImm()) {
        load_constant(kScratch, if_true.as<asmjit::Imm>().value());
        if_true = kScratch;
    }
    if (if_false.isImm()) {
        load_constant(target, if_false.as<asmjit::Imm>().value());
    } else if (if_false != target) {
        emit(Inst::kIdMov, target, if_false);
    }
    emit(Inst::cmovccFromCond(holds), target, if_true);
}

void Emitter::emit_count(const Node& node) {
    const Node& tag = *node.inputs[1];
    const x86::Gp counted = registers_.use(*node.inputs[0]);
    const x86::Gp bits = tag.is_constant() ? x86::Gp() : registers_.use(tag).r32();
    const Label done = newLabel();
    const auto skip_unless = [&](uint32_t bit) {
        if (tag.is_constant()) return;
        test(bits, bit);
        short_().jz(done);
    };
    skip_unless(Value::kCounted);
    if (node.is(Opcode::Retain)) {
        inc(x86::dword_ptr(counted, At::kCount));
    } else {
        const Label slow = newLabel();
        dec(x86::dword_ptr(counted, At::kCount));
        jz(slow);
        if (node.number & kMayBeDeferred) {
            cmp(x86::byte_ptr(kEngine, At::kHasDeferred), 0);
            jne(slow);
        }
        if (node.number & kMayBeRoot) {
            skip_unless(Value::kCollectable);
            cmp(x86::dword_ptr(counted, At::kGcBits), Collectable::kAcyclic);
            jb(slow);
        }
        slow_paths_.push_back(
            {slow, done, prepare_call(node, reinterpret_cast<const void*>(helpers::finish_release), node.inputs, {})});
    }
    bind(done);
}

}  // namespace tusk::jit::x64
