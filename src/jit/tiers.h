// Decides when to record, when to compile, and when to throw code away.
//
// The interpreter only counts. When a function is hot, its cells get a handler that records what each instruction
// meets, for a short session; then the function or one of its loops is compiled. Code that misses starts another
// session, and once it has missed often enough to pay for that, it is compiled again with what has been learned.
//
// A graph is built at once, and assembled in the background while the interpreter goes on.
#pragma once

#include <atomic>
#include <chrono>
#include <deque>

#include "jit/back_end.h"
#include "jit/settings.h"
#include "runtime/background.h"

namespace tusk::jit {

class Tiers : public LastingState {
public:
    /// The handler that records an instruction and runs its generic form.
    TUSK_HANDLER_ABI static void record(Frame* frame, Cell* pc, Engine& vm);

    ~Tiers() override { background_.finish(); }

    void configure(const Settings& settings) { settings_ = settings; }
    void on_hot(Function& function);
    void note_exit(Exit& exit);
    void discard_all();
    void print_statistics();

private:
    using Clock = std::chrono::steady_clock;

    /// A graph on its way to machine code.
    struct Assembly {
        Graph graph;
        Code* code = nullptr;
        /// What it was built on no longer holds.
        bool is_outdated = false;
        std::atomic<bool> is_done = false;
    };

    /// What is made only if something is compiled.
    struct Compiler {
        explicit Compiler(const Settings& settings) : memory(settings.uses_huge_pages) {}

        CodeMemory memory;
        std::unique_ptr<BackEnd> back_end = BackEnd::make(memory);
        KnownNodes known;
        Arena tables;
        std::deque<Code> codes;
        /// Oldest first.
        std::deque<Assembly> assemblies;
    };

    /// The same as `record`, but first goes to machine code where there is or should be some.
    TUSK_HANDLER_ABI static void record_or_enter(Frame* frame, Cell* pc, Engine& vm);
    static Cell* run_recorded(Frame& frame, Cell* pc);

    Profile& profile_of(Function& function);
    Handler enter(Profile& profile, uint32_t position);
    uint32_t session_length() const { return settings_.phases * settings_.ticks_per_phase; }
    void count_record(Profile& profile, uint32_t position);
    void follow_call(const Profile& caller, Function& callee);
    void start_session(Profile& profile);
    void start_phase(Profile& profile);
    void end_session(Profile& profile);
    void install(Profile& profile, const Profile::Entry& entry);
    void discard(Code& code);

    // compiling.cpp
    bool can_afford();
    Clock::duration estimate_savings() const;
    void compile(Profile& profile, Profile::Entry& entry);
    void collect_assemblies();
    void finish(const Assembly& assembly);
    void log(const Graph& graph, const Code& code) const;

    Background& background_ = state<Background>();
    Settings settings_;
    std::deque<Profile> profiles_;
    std::unique_ptr<Compiler> compiler_;
    Clock::time_point started_ = Clock::now();
    Clock::duration compiling_{};
    Clock::duration savings_{};
    Clock::time_point estimated_ = started_;
    uint64_t recorded_steps_ = 0;
    uint64_t recompilations_ = 0;
};

}  // namespace tusk::jit
