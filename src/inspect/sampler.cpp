#include "inspect/sampler.h"

#include <sys/uio.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <ctime>
#include <unordered_set>

#include "runtime/backtrace.h"
#include "runtime/cell.h"
#include "runtime/engine.h"
#include "vm/linker.h"
#include "vm/time_limit.h"

namespace tusk::inspect {
namespace {

/// SIGPROF is the time limit's.
constexpr int kSignal = SIGVTALRM;
constexpr long kNanosecondsPerTick = 1000000;
/// Of a deeper stack, only the innermost frames count.
constexpr size_t kDeepest = 256;
/// Ticks between two interrupts; more are added to the last.
constexpr size_t kMostWaiting = 64;

struct Site {
    /// Null for the frames that were left out.
    const Function* function;
    uint32_t line;

    auto operator<=>(const Site&) const = default;
};
/// From the innermost.
using Stack = std::vector<Site>;

/// What the signal handler saw, none of which can be trusted yet.
struct Tick {
    struct Words {
        const Function* function;
        const Cell* pc;
    };

    uint64_t weight;
    const VmStack* vm_stack;
    /// A builtin that machine code calls has its frame outside the VM's stack, and no caller.
    bool is_detached;
    bool is_whole;
    size_t depth;
    std::array<Words, kDeepest> frames;

    void copy_frames(Engine& vm) {
        const auto is_on_stack = [&](Frame* frame) {
            return frame->slots() >= vm.stack->bottom() && frame->slots() <= vm.stack->limit();
        };
        vm_stack = vm.stack;
        Frame* frame = vm.frame;
        is_detached = !is_on_stack(frame);
        depth = 0;
        if (is_detached) frames[depth++] = {frame->function, nullptr};
        for (; frame && is_on_stack(frame) && depth < kDeepest; frame = frame->caller()) {
            if (frame->function) frames[depth++] = {frame->function, frame->pc};
        }
        is_whole = !frame;
    }
};

bool has_been_hot(const Function& function) { return function.entry && LinkedCode::at(function.entry).profile; }

class Sampler : public LastingState {
public:
    void start() {
        struct sigaction action{};
        action.sa_sigaction = [](int, siginfo_t* info, void*) {
            if (info->si_code == SI_TIMER) static_cast<Sampler*>(info->si_value.sival_ptr)->on_tick(info->si_overrun);
        };
        action.sa_flags = SA_SIGINFO | SA_RESTART;
        sigaction(kSignal, &action, nullptr);
        sigevent event{};
        event.sigev_notify = SIGEV_SIGNAL;
        event.sigev_signo = kSignal;
        event.sigev_value.sival_ptr = this;
        const itimerspec period{{0, kNanosecondsPerTick}, {0, kNanosecondsPerTick}};
        if (timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer_) != 0 ||
            timer_settime(timer_, 0, &period, nullptr) != 0)
            fatal_error("Cannot start the profiler's timer: {}", std::strerror(errno));
    }

    void take_ticks() {
        is_busy_ = true;
        const std::deque<Function>& all = engine().declarations.functions;
        while (functions_.size() < all.size()) functions_.insert(&all[functions_.size()]);
        for (const Tick& tick : std::span(ticks_.get(), waiting_.exchange(0))) weights_[stack_for(tick)] += tick.weight;
        is_busy_ = false;
    }

    Profile finish() {
        timer_delete(timer_);
        take_ticks();
        Profile profile;
        for (const auto& [stack, weight] : weights_) {
            std::vector<std::string> names;
            for (size_t i = stack.size(); i-- > 0;) names.push_back(name_of(stack[i]));
            if (names.empty()) names.emplace_back("{engine}");
            profile[names] += weight;
        }
        return profile;
    }

private:
    /// The kernel looks at CPU timers less often than we ask, and says how many ticks it has left out.
    void on_tick(int missed) {
        unassigned_ += 1 + static_cast<uint64_t>(missed);
        if (is_busy_) return;
        if (waiting_ < kMostWaiting) {
            Tick& tick = ticks_[waiting_++];
            tick.weight = 0;
            tick.copy_frames(engine());
        }
        ticks_[waiting_ - 1].weight += std::exchange(unassigned_, 0);
        vm::request_interrupt();
    }

    Stack stack_for(const Tick& tick) const {
        const std::span frames(tick.frames.data(), tick.depth);
        for (const Tick::Words& words : frames) {
            if (!functions_.contains(words.function)) return current_stack();
        }
        if (frames.empty()) return {};
        const Function& innermost = *frames.front().function;
        if (tick.is_detached || has_been_hot(innermost)) {
            Stack stack = current_stack();
            if (innermost.native) stack.insert(stack.begin(), {&innermost, 0});
            return stack;
        }
        Stack stack;
        for (const Tick::Words& words : frames) stack.push_back({words.function, line_of(words)});
        if (tick.is_whole && tick.vm_stack == engine().main_stack.get()) return stack;
        // The frames that resumed a fiber are known only while it still runs.
        const bool is_in_same_fiber = tick.vm_stack == engine().stack && !engine().fiber_resumers.empty();
        tick.is_whole&& is_in_same_fiber ? append_resumers(stack) : stack.push_back({});
        return stack;
    }

    static uint32_t line_of(const Tick::Words& words) {
        const Function& function = *words.function;
        if (!function.body) return 0;
        const std::vector<Instruction>& code = function.body->code;
        size_t position =
            (reinterpret_cast<uintptr_t>(words.pc) - reinterpret_cast<uintptr_t>(function.entry)) / sizeof(Cell);
        // It may be one of the stand-ins of machine code, or not yet set.
        Cell stand_in{};
        if (position >= code.size() && read_safely(words.pc, stand_in)) position = static_cast<uint32_t>(stand_in.b);
        return position < code.size() ? code[position].line : function.origin.line;
    }

    static bool read_safely(const Cell* address, Cell& copy) {
        const iovec to{&copy, sizeof copy};
        const iovec from{const_cast<Cell*>(address), sizeof copy};
        return process_vm_readv(getpid(), &to, 1, &from, 1, 0) == sizeof copy;
    }

    static void append_frames(Stack& stack, FrameWalk walk) {
        for (; walk.frame() && stack.size() < kDeepest; walk.step())
            stack.push_back({walk.frame()->function, walk.frame()->is_user_code() ? walk.frame()->line() : 0});
        if (walk.frame()) stack.push_back({});
    }

    static void append_resumers(Stack& stack) {
        FrameWalk walk(engine().frame);
        while (walk.frame() && walk.frame() != engine().fiber_resumers.back()) walk.step();
        append_frames(stack, walk);
    }

    static Stack current_stack() {
        Stack stack;
        append_frames(stack, FrameWalk(engine().frame));
        return stack;
    }

    static std::string name_of(const Site& site) {
        if (!site.function) return "{deeper}";
        const Function& function = *site.function;
        std::string name = function.name ? function.full_name() : "{script}";
        if (function.is(FunctionFlag::Closure)) name = "{closure}";
        if (!function.body || !function.origin.file) return name;
        const std::string_view path = *function.origin.file;
        return fmt::format("{} ({}:{})", name, path.substr(path.rfind('/') + 1), site.line);
    }

    timer_t timer_{};
    std::unique_ptr<Tick[]> ticks_ = std::make_unique_for_overwrite<Tick[]>(kMostWaiting);
    std::atomic<size_t> waiting_ = 0;
    std::atomic<bool> is_busy_ = false;
    uint64_t unassigned_ = 0;
    std::unordered_set<const Function*> functions_;
    std::map<Stack, uint64_t> weights_;
};

}  // namespace

void start_sampling() {
    vm::keep_checkpoints();
    state<vm::InterruptHook>().run = [] { state<Sampler>().take_ticks(); };
    state<Sampler>().start();
}

Profile finish_sampling() { return state<Sampler>().finish(); }

}  // namespace tusk::inspect
