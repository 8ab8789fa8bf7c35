#include "jit/tiers.h"

#include <algorithm>

namespace tusk::jit {
namespace {

constexpr uint32_t kMostCompilations = 12;
/// A session that only adds to the feedback ends after this many instructions, and any after twenty times as many.
constexpr uint32_t kSessionSteps = 1000;
/// A function that others may inline is recorded for this many calls.
constexpr uint32_t kCallsToInline = 24;

Profile::Entry& entry_at(Profile& profile, uint32_t position) {
    const auto found = std::ranges::find(profile.entries, position, &Profile::Entry::position);
    return found != profile.entries.end() ? *found : profile.entries.emplace_back(Profile::Entry{position});
}

bool has_code_at(const Profile& profile, uint32_t position) {
    return std::ranges::any_of(profile.entries,
                               [&](const Profile::Entry& entry) { return entry.position == position && entry.code; });
}

bool is_entry(const Instruction& instruction) {
    return instruction.op == Op::Enter || instruction.op == Op::Checkpoint;
}

/// The frames of the others are set up by generic instructions, and they are not called often.
bool can_be_entered(const Function& function) {
    return !function.flags.has_any({FunctionFlag::Script, FunctionFlag::Generator});
}

}  // namespace

TUSK_HANDLER_ABI void Tiers::record(Frame* frame, Cell* pc, Engine& vm) {
    pc = run_recorded(*frame, pc);
    [[clang::musttail]] return pc->handler(vm.frame, pc, vm);
}

TUSK_HANDLER_ABI void Tiers::record_or_enter(Frame* frame, Cell* pc, Engine& vm) {
    const Handler next =
        state<Tiers>().enter(*Profile::of(*frame->function), static_cast<uint32_t>(pc - frame->function->entry));
    [[clang::musttail]] return next(frame, pc, vm);
}

[[gnu::noinline]] Cell* Tiers::run_recorded(Frame& frame, Cell* pc) {
    Engine& vm = engine();
    Tiers& tiers = state<Tiers>();
    Function& function = *frame.function;
    Profile& profile = *Profile::of(function);
    const auto position = static_cast<uint32_t>(pc - function.entry);
    const Op op = function.body->code[position].op;
    profile.feedback.record_before(frame, position);
    ++tiers.recorded_steps_;
    if (profile.session && ++profile.session->steps > (profile.session->is_hot ? 20 * kSessionSteps : kSessionSteps))
        tiers.end_session(profile);

    frame.pc = pc;
    Cell* next = vm::step(frame, pc, vm);
    if (vm.pending != Pending::Nothing) return vm::unwind();
    if (vm.frame == &frame && next == pc + 1) {
        profile.feedback.record_after(frame, position);
    } else if (op == Op::Call || op == Op::CallFunction) {
        tiers.follow_call(*vm.frame->function);
    }
    return next;
}

Profile& Tiers::profile_of(Function& function) {
    Profile*& profile = LinkedCode::at(function.entry).profile;
    if (profile) return *profile;
    profile = &profiles_.emplace_back(function);
    profile->enter_shortcut = function.entry->d;
    profile->handlers.resize(function.body->code.size());
    return *profile;
}

void Tiers::on_hot(Function& function) {
    constexpr size_t kLongest = 20000;
    constexpr uint32_t kMostSlots = 2000;
    int64_t& coldness = LinkedCode::at(function.entry).coldness;
    const bool is_too_large = function.body->code.size() > kLongest || function.body->frame_slots > kMostSlots;
    coldness = is_too_large ? INT64_MAX : settings_.threshold + 1;
    if (is_too_large || !can_afford()) return;
    Profile& profile = profile_of(function);
    start_session(profile);
    profile.session->is_hot = true;
}

void Tiers::follow_call(Function& callee) {
    const Profile* known = Profile::of(callee);
    if (can_be_inlined(callee) &&
        !(known && (known->feedback.sites[0].count >= kCallsToInline || has_code_at(*known, 0))))
        start_session(profile_of(callee));
}

bool Tiers::is_due(Profile& profile, uint32_t position) const {
    Profile::Session& session = *profile.session;
    if (position == 0) return ++session.calls > settings_.recorded_calls;
    // A function that is being called is given longer, so that it is seen whole.
    return ++session.rounds > settings_.recorded_rounds * (session.calls > 1 ? 5 : 1);
}

Handler Tiers::enter(Profile& profile, uint32_t position) {
    const auto entrance = [&] {
        return position ? compiler_->back_end->stubs().enter_loop : compiler_->back_end->stubs().enter_function;
    };
    if (has_code_at(profile, position)) return entrance();
    if (!profile.session || !is_due(profile, position)) return record;
    if (profile.session->is_hot) {
        const bool is_called = can_be_entered(profile.function) && (position == 0 || profile.session->calls > 1) &&
                               !has_code_at(profile, 0);
        const uint32_t start = is_called ? 0 : position;
        Profile::Entry& entry = entry_at(profile, start);
        if ((is_called || position > 0) && entry.compilations < kMostCompilations && can_afford()) {
            ++entry.compilations;
            compile(profile, start);
        } else {
            LinkedCode::at(profile.function.entry).coldness = 16 * (settings_.threshold + 1);
        }
    }
    end_session(profile);
    return has_code_at(profile, position) ? entrance() : record;
}

void Tiers::start_session(Profile& profile) {
    if (profile.session) return;
    profile.session = Profile::Session();
    Cell* cells = profile.function.entry;
    const std::vector<Instruction>& code = profile.function.body->code;
    for (uint32_t position = 0; position < code.size(); ++position) {
        if (is_entry(code[position]) && has_code_at(profile, position)) continue;
        profile.handlers[position] =
            std::exchange(cells[position].handler, is_entry(code[position]) ? record_or_enter : record);
    }
    // Calls then go through the handler of Enter.
    cells->d = std::min(cells->d, -1);
}

void Tiers::end_session(Profile& profile) {
    profile.session.reset();
    Cell* cells = profile.function.entry;
    for (size_t position = 0; position < profile.handlers.size(); ++position) {
        // One that was running when the session started may have replaced itself since.
        Handler& handler = cells[position].handler;
        if (handler == record || handler == record_or_enter) handler = profile.handlers[position];
    }
    if (!has_code_at(profile, 0)) cells->d = profile.enter_shortcut;
}

void Tiers::install(Profile& profile, const Profile::Entry& entry) {
    const Stubs& stubs = compiler_->back_end->stubs();
    Cell& cell = profile.function.entry[entry.position];
    const void* start = entry.code->bytes.data();
    cell.handler = entry.position ? stubs.enter_loop : stubs.enter_function;
    entry.position ? cell.second_cache = const_cast<void*>(start) : profile.function.compiled = start;
}

void Tiers::note_exit(Exit& exit) {
    ++exit.hits;
    Code& code = *exit.code;
    if (exit.point.reason > ExitReason::Unreached ||
        entry_at(*code.profile, code.position).compilations == kMostCompilations)
        return;
    for (const FrameSnapshot& frame : exit.point.frames) start_session(*Profile::of(*frame.function));
    if (++code.misses >= code.most_misses && entry_at(*code.profile, code.position).code == &code && can_afford())
        discard(code);
}

/// The code stays in memory, for the calls that are still in it.
void Tiers::discard(Code& code) {
    for (const Exit* exit : code.exits) {
        if (exit->point.reason != ExitReason::Guard || exit->hits < 2 || exit->hits * 4 < code.misses ||
            exit->point.frames.empty())
            continue;
        const FrameSnapshot& frame = exit->point.frames.back();
        Feedback& site = Profile::of(*frame.function)->feedback.sites[frame.position];
        site.is_misleading |= Profile::of(*frame.function)->feedback.digest(frame.position) == exit->digest;
    }
    Profile& profile = *code.profile;
    start_session(profile);
    entry_at(profile, code.position).code = nullptr;
    profile.function.entry[code.position].handler = record_or_enter;
    if (code.position == 0) profile.function.compiled = compiler_->back_end->stubs().start_function;
    // Most of what it needs is known already.
    *profile.session = {.is_hot = true,
                        .calls = code.position ? 0 : settings_.recorded_calls * 3 / 4,
                        .rounds = settings_.recorded_rounds * 3 / 4};
}

}  // namespace tusk::jit
