// The code between the interpreter and compiled functions; see x64/machine.h.
#include "jit/offsets.h"
#include "jit/x64/machine.h"

namespace tusk::jit::x64 {
namespace {

using namespace asmjit::x86;

/// How much of the native stack the return addresses may take.
constexpr int32_t kReturnAddressBytes = 16384;
constexpr int32_t kNextCell = sizeof(Cell);

// A handler's frame, pc and engine, and what it has to preserve.
#ifdef TUSK_SANITIZE
constexpr Gp kArguments[] = {rdi, rsi, rdx};
constexpr std::array<Gp, 5> kPreserved = {rbx, r12, r13, r14, r15};
#else
constexpr Gp kArguments[] = {r12, r13, r14};
constexpr std::array<Gp, 0> kPreserved = {};
#endif

constexpr int32_t kNativeFrameSize = (-kSavedWords + 8 * static_cast<int32_t>(kPreserved.size()) + 15) / 16 * 16;

class Writer : private x64::Assembler {
public:
    using x64::Assembler::Assembler;

    bool run(Stubs& stubs, Trampolines& trampolines) {
        const Label enter_function = write_entry([this](Gp) {
            mov(kScratch, ptr(kFrame));
            mov(kScratch, ptr(kScratch, At::kCompiled));
            jmp(run_);
        });
        const Label enter_loop = write_entry([this](Gp pc) {
            mov(kScratch, ptr(pc, offsetof(Cell, second_cache)));
            jmp(run_);
        });
        bind(resume_);
        write_entry([this](Gp pc) {
            fetch_result(pc);
            jmp(run_continuation_);
        });
        const Label restart = here();
        lea(rsp, ptr(rbp, -kNativeFrameSize));
        write_calls();
        const Label exit = write_exit();
        const Label leave = write_leaving();
        const auto [start_function, start] = write_start();

        const auto handler = [this](const Label& label) {
            return reinterpret_cast<Handler>(const_cast<void*>(address_of(label)));
        };
        stubs = {handler(enter_function), handler(enter_loop), handler(resume_), address_of(start),
                 address_of(start_function)};
        trampolines = {address_of(exit), address_of(leave), address_of(restart)};
        return !finish().empty();
    }

private:
    Label here() {
        const Label label = newLabel();
        bind(label);
        return label;
    }

    static Mem preserved(size_t index) { return ptr(rbp, kSavedWords - 8 * static_cast<int32_t>(index + 1)); }
    template <class Function>
    void call_helper(Function* function) {
        go(Inst::kIdCall, reinterpret_cast<const void*>(function));
    }

    template <class Rest>
    Label write_entry(Rest rest) {
        const Label entry = here();
        push(rbp);
        mov(rbp, rsp);
        sub(rsp, kNativeFrameSize);
        for (size_t i = 0; i < kPreserved.size(); ++i) mov(preserved(i), kPreserved[i]);
        mov(kFrame, kArguments[0]);
        if (kArguments[2] != kEngine) mov(kEngine, kArguments[2]);
        lea(kScratch, ptr(rsp, -kReturnAddressBytes));
        mov(ptr(rbp, kStackFloor), kScratch);
        rest(kArguments[1]);
        return entry;
    }

    /// From the frame and the second cell of a stand-in, to what a continuation expects.
    void fetch_result(Gp pc) {
        mov(kScratch, ptr(pc, offsetof(Cell, cache)));
        movsxd(rcx, dword_ptr(pc, static_cast<int32_t>(offsetof(Cell, a)) - kNextCell));
        add(kFrame, rcx);
        take_result();
    }

    void take_result() {
        mov(kPayload, ptr(kFrame));
        mov(kTag.r32(), ptr(kFrame, At::kTag));
        mov(dword_ptr(kFrame, At::kTag), 0);
    }

    /// The bottom of the native stack. A function that returns to here has a caller that must be found by its pc.
    void write_calls() {
        const Label returned = newLabel();
        const Label continuation = newLabel();
        const Label interpreted = newLabel();
        const Label dropped = newLabel();
        const Label delivered = newLabel();
        const Label slowly = newLabel();
        bind(run_);
        call(kScratch);
        bind(returned);
        mov(rsi, kFrame);
        mov(ecx, ptr(kFrame, At::kCallerDistance));
        sub(rsi, rcx);
        mov(rdi, ptr(rsi, At::kPc));
        lea(rcx, ptr(resume_));
        cmp(rcx, ptr(rdi, kNextCell));
        jne(interpreted);
        mov(kScratch, ptr(rdi, kNextCell + offsetof(Cell, cache)));
        bind(run_continuation_);
        call(continuation);
        jmp(returned);
        bind(continuation);
        push(rax);
        jmp(kScratch);

        bind(interpreted);
        mov(ptr(kEngine, At::kRunningFrame), rsi);
        movsxd(rcx, dword_ptr(rdi, offsetof(Cell, a)));
        test(ecx, ecx);
        jz(dropped);
        test(dword_ptr(rsi, rcx, 0, At::kTag), Value::kCounted);
        jnz(slowly);
        mov(ptr(rsi, rcx), kPayload);
        mov(ptr(rsi, rcx, 0, At::kTag), kTag.r32());
        bind(delivered);
        lea(rdx, ptr(rdi, kNextCell));
        mov(rax, ptr(rdx));
        write_continuing();
        bind(dropped);
        test(kTag.r32(), Value::kCounted);
        jz(delivered);
        bind(slowly);
        mov(rdi, kPayload);
        mov(rsi, kTag);
        call_helper(transfers::deliver);
        jmp(continuing_);
    }

    /// Goes to the interpreter with the Continuation in rax and rdx.
    void write_continuing() {
        bind(continuing_);
        mov(kArguments[1], rdx);
        mov(kArguments[0], ptr(kEngine, At::kRunningFrame));
        if (kArguments[2] != kEngine) mov(kArguments[2], kEngine);
        for (size_t i = 0; i < kPreserved.size(); ++i) mov(kPreserved[i], preserved(i));
        mov(rsp, rbp);
        pop(rbp);
        jmp(rax);
    }

    Label write_exit() {
        const Label exit = here();
        for (uint32_t i = 0; i < kFirstFloat; ++i) {
            mov(saved_word(i), gpq(i));
            vmovsd(saved_word(kFirstFloat + i), xmm(i));
        }
        mov(rdi, kScratch);
        mov(rsi, kFrame);
        lea(rdx, saved_word(0));
        call_helper(take_exit);
        jmp(continuing_);
        return exit;
    }

    Label write_leaving() {
        const Label leave = here();
        mov(rdi, kScratch);
        call_helper(continue_or_unwind);
        jmp(continuing_);
        return leave;
    }

    std::pair<Label, Label> write_start() {
        const Label done = newLabel();
        const Label start_function = here();
        load_constant(rax, reinterpret_cast<int64_t>(transfers::start_function));
        const Label start = here();
        push(rax);
        mov(rdi, kFrame);
        call(rax);
        test(rax, rax);
        jnz(continuing_);
        test(rdx, rdx);
        jz(done);
        mov(rsi, rdx);
        fetch_result(rsi);
        jmp(kScratch);
        bind(done);
        take_result();
        pop(rcx);
        ret();
        return {start_function, start};
    }

    const Label resume_ = newLabel();
    const Label run_ = newLabel();
    const Label run_continuation_ = newLabel();
    const Label continuing_ = newLabel();
};

}  // namespace

bool make_trampolines(CodeMemory& memory, Stubs& stubs, Trampolines& trampolines) {
    return Writer(memory).run(stubs, trampolines);
}

}  // namespace tusk::jit::x64
