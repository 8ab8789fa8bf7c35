// How machine code uses an x86-64 processor.
//
// A handler makes one native frame, which all the machine code that it reaches shares: rbp points at it, and it has the
// spill slots. Compiled functions call each other with `call` and `ret`, but keep nothing else on the native stack,
// since no value lives across a call. The return addresses only serve the processor's prediction, for the frames' pcs
// say the same; so going to the interpreter, or running low on stack, simply drops them all.
#pragma once

#include <asmjit/x86.h>

#include "jit/back_end.h"

namespace tusk::jit::x64 {

namespace x86 = asmjit::x86;
using asmjit::Label;

constexpr x86::Gp kFrame = x86::rbx;
constexpr x86::Gp kEngine = x86::r14;
constexpr x86::Gp kScratch = x86::r11;
constexpr x86::Xmm kFloatScratch = x86::xmm15;
/// A function returns its payload and tag in these.
constexpr x86::Gp kPayload = x86::rax;
constexpr x86::Gp kTag = x86::rdx;

/// Registers are numbered as the processor does, with the vector ones after the others.
constexpr uint32_t kFirstFloat = 16;
constexpr uint32_t kRegisterCount = 32;
constexpr uint32_t kSpillSlots = 160;

// The words of the native frame, which an exit reads: one for each register, then the spill slots.
constexpr int32_t kStackFloor = -8;
constexpr int32_t kSavedWords = kStackFloor - 8 * static_cast<int32_t>(kRegisterCount + kSpillSlots);

constexpr uint32_t word_of_spill(uint32_t slot) { return kRegisterCount + kSpillSlots - 1 - slot; }
inline x86::Mem saved_word(uint32_t word) {
    return x86::qword_ptr(x86::rbp, kSavedWords + 8 * static_cast<int32_t>(word));
}

/// The entry points of the shared code that only the back end knows.
struct Trampolines {
    /// With the Exit in the scratch register.
    const void* exit;
    /// With a cell or kPending there.
    const void* leave;
    /// With the function's own address there, when the native stack is low.
    const void* restart;
};

/// An assembler that knows where its code will be.
class Assembler : public x86::Assembler {
public:
    explicit Assembler(CodeMemory& memory);

    /// Leaves the flags alone.
    void load_constant(x86::Gp target, int64_t number);
    /// `instruction` is a call or a jump. It needs `spare` if the target is far.
    void go(asmjit::InstId instruction, const void* target, x86::Gp spare = kScratch);
    const void* address_of(const Label& label) { return memory_.next() + holder_.labelOffset(label); }
    /// Empty if there has been an error, or there is no room.
    std::span<const std::byte> finish();

private:
    struct Errors : asmjit::ErrorHandler {
        void handleError(asmjit::Error, const char*, asmjit::BaseEmitter*) override { exist = true; }
        bool exist = false;
    };

    CodeMemory& memory_;
    Errors errors_;
    asmjit::CodeHolder holder_;
};

/// False if the memory is refused.
bool make_trampolines(CodeMemory& memory, Stubs& stubs, Trampolines& trampolines);

}  // namespace tusk::jit::x64
