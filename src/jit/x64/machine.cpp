#include "jit/x64/machine.h"

#include "jit/x64/emitter.h"

namespace tusk::jit {
namespace x64 {
namespace {

class Machine : public BackEnd {
public:
    explicit Machine(CodeMemory& memory) : memory_(memory) {}

    bool start() { return make_trampolines(memory_, stubs_, trampolines_) && memory_.publish(); }
    const Stubs& stubs() const override { return stubs_; }
    bool emit(Graph& graph, Code& code, Arena& arena) override {
        return Emitter(memory_, trampolines_, graph, code, arena).run();
    }

private:
    CodeMemory& memory_;
    Stubs stubs_{};
    Trampolines trampolines_{};
};

}  // namespace

Assembler::Assembler(CodeMemory& memory) : memory_(memory) {
    holder_.init(asmjit::Environment::host(), reinterpret_cast<uint64_t>(memory.next()));
    holder_.setErrorHandler(&errors_);
    holder_.attach(this);
    addEncodingOptions(asmjit::EncodingOptions::kOptimizedAlign);
}

void Assembler::load_constant(x86::Gp target, int64_t number) {
    static_cast<uint64_t>(number) <= UINT32_MAX ? mov(target.r32(), static_cast<uint32_t>(number))
                                                : mov(target, number);
}

void Assembler::go(asmjit::InstId instruction, const void* target, x86::Gp spare) {
    constexpr int64_t kReach = INT32_MAX - (1 << 27);
    const auto address = reinterpret_cast<int64_t>(target);
    if (std::abs(address - reinterpret_cast<int64_t>(memory_.next())) < kReach) {
        emit(instruction, asmjit::Imm(address));
    } else {
        mov(spare, address);
        emit(instruction, spare);
    }
}

std::span<const std::byte> Assembler::finish() {
    if (errors_.exist || holder_.hasUnresolvedLinks() || holder_.hasAddressTable() || holder_.flatten() ||
        holder_.relocateToBase(holder_.baseAddress()))
        return {};
    return memory_.add(std::as_bytes(std::span(bufferData(), offset())));
}

}  // namespace x64

bool BackEnd::exists() { return __builtin_cpu_supports("avx") && __builtin_cpu_supports("bmi2"); }

std::unique_ptr<BackEnd> BackEnd::make(CodeMemory& memory) {
    auto machine = std::make_unique<x64::Machine>(memory);
    return machine->start() ? std::move(machine) : nullptr;
}

}  // namespace tusk::jit
