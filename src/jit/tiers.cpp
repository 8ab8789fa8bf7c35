#include "jit/tiers.h"

#include <algorithm>

namespace tusk::jit {
namespace {

constexpr uint32_t kMostCompilations = 12;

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
    tiers.count_record(profile, position);

    frame.pc = pc;
    Cell* next = vm::step(frame, pc, vm);
    if (vm.pending != Pending::Nothing) return vm::unwind();
    if (vm.frame == &frame && next == pc + 1) {
        profile.feedback.record_after(frame, position);
    } else if (op == Op::Call || op == Op::CallFunction) {
        tiers.follow_call(profile, *vm.frame->function);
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
    if (const Profile* known = Profile::of(function); known && known->is_waiting) {
        coldness = settings_.patience;
        return collect_assemblies();
    }
    const bool is_too_large = function.body->code.size() > kLongest || function.body->frame_slots > kMostSlots;
    coldness = is_too_large ? INT64_MAX : settings_.threshold + 1;
    if (is_too_large || !can_afford()) return;
    Profile& profile = profile_of(function);
    if (!profile.session) start_session(profile);
    // One that was ready when there was no time for it needs no more than a last look.
    if (profile.is_recorded && !profile.session->is_hot)
        profile.session->ticks = std::max(profile.session->ticks, session_length() - settings_.ticks_per_phase / 8);
    profile.session->is_hot = true;
}

/// The first code of a function inlines only the smallest callees, and by the second the others are hot themselves.
void Tiers::follow_call(const Profile& caller, Function& callee) {
    constexpr size_t kSmall = 16;
    if (Profile::of(callee) || !can_be_inlined(callee)) return;
    if (callee.body->code.size() <= kSmall || settings_.is_eager ||
        std::ranges::any_of(caller.entries, &Profile::Entry::is_promoted))
        start_session(profile_of(callee));
}

void Tiers::count_record(Profile& profile, uint32_t position) {
    ++recorded_steps_;
    Feedback& site = profile.feedback.sites.to_change(position);
    if (!profile.session || ++profile.records[position] != settings_.records_per_phase) return;
    // It is taken to go on at this rate until the end of the phase.
    const uint32_t length = settings_.ticks_per_phase;
    site.count += settings_.records_per_phase * length /
                  std::max<uint32_t>(profile.session->ticks % length, settings_.records_per_phase);
    Handler& handler = profile.function.entry[position].handler;
    if (handler == record) handler = profile.handlers[position];
}

Handler Tiers::enter(Profile& profile, uint32_t position) {
    Profile::Session& session = *profile.session;
    session.calls += position == 0;
    if (++session.ticks < session_length()) {
        if (session.ticks % settings_.ticks_per_phase == 0) start_phase(profile);
        return profile.records[position] < settings_.records_per_phase ? record : profile.handlers[position];
    }
    if (session.is_hot && !profile.is_waiting) {
        const bool is_called =
            can_be_entered(profile.function) && (position == 0 || session.calls > 1) && !has_code_at(profile, 0);
        Profile::Entry& entry = profile.entry_at(is_called ? 0 : position);
        if ((!is_called && position == 0) || entry.compilations == kMostCompilations) {
            LinkedCode::at(profile.function.entry).coldness = 16 * (settings_.threshold + 1);
        } else if (can_afford()) {
            compile(profile, entry);
        }
    }
    profile.is_recorded = true;
    end_session(profile);
    return has_code_at(profile, position) ? profile.function.entry[position].handler : record;
}

void Tiers::start_session(Profile& profile) {
    profile.session = Profile::Session();
    // Calls then go through the handler of Enter.
    profile.function.entry->d = std::min(profile.function.entry->d, -1);
    start_phase(profile);
}

void Tiers::start_phase(Profile& profile) {
    const std::vector<Instruction>& code = profile.function.body->code;
    profile.records.assign(code.size(), 0);
    for (uint32_t position = 0; position < code.size(); ++position) {
        Handler& handler = profile.function.entry[position].handler;
        if (handler == record || handler == record_or_enter ||
            (is_entry(code[position]) && has_code_at(profile, position)))
            continue;
        profile.handlers[position] = std::exchange(handler, is_entry(code[position]) ? record_or_enter : record);
    }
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
    if (entry.position == 0) cell.d = std::min(cell.d, -1);
    cell.handler = entry.position ? stubs.enter_loop : stubs.enter_function;
    entry.position ? cell.second_cache = const_cast<void*>(start) : profile.function.compiled = start;
}

void Tiers::note_exit(Exit& exit) {
    ++exit.hits;
    Code& code = *exit.code;
    // Each request meets these, and they are a fault only if a name may have another meaning by now.
    if (exit.point.reason == ExitReason::Undeclared && code.change_count == engine().symbols.change_count) return;
    Profile::Entry& entry = code.profile->entry_at(code.position);
    const bool is_replaceable = entry.code == &code && entry.compilations < kMostCompilations;
    if (exit.point.reason == ExitReason::Promotion) {
        // Its successor counts nothing, and is taken to run this much longer.
        constexpr int64_t kLaterRuns = 8;
        code.ticks_left = settings_.promotion;
        code.ticks_given += kLaterRuns * settings_.promotion;
        entry.is_promoted = true;
        if (is_replaceable && can_afford()) discard(code);
    }
    if (exit.point.reason > ExitReason::Undeclared || entry.compilations == kMostCompilations) return;
    // An exit that is taken again and again is looked at less and less often.
    if (exit.hits >= 2 * exit.studied_hits && can_afford()) {
        exit.studied_hits = exit.hits;
        const bool is_first = exit.studies++ == 0;
        for (const FrameSnapshot& frame :
             exit.point.frames.last(is_first ? exit.point.frames.size() : !exit.point.frames.empty())) {
            Profile& profile = *Profile::of(*frame.function);
            profile.session ? start_phase(profile) : start_session(profile);
        }
    }
    if (++code.misses >= code.most_misses && is_replaceable && can_afford()) discard(code);
}

void Tiers::discard_all() {
    if (!compiler_) return;
    for (Assembly& assembly : compiler_->assemblies) assembly.is_outdated = true;
    for (Profile& profile : profiles_) {
        for (const Profile::Entry& entry : profile.entries) {
            if (entry.code) discard(*entry.code);
        }
    }
}

/// The code stays in memory, for the calls that are still in it.
void Tiers::discard(Code& code) {
    for (const Exit* exit : code.exits) {
        if (exit->point.reason != ExitReason::Guard || exit->studies < 2 || exit->hits * 4 < code.misses ||
            exit->point.frames.empty())
            continue;
        const FrameSnapshot& frame = exit->point.frames.back();
        Feedback& site = Profile::of(*frame.function)->feedback.sites.to_change(frame.position);
        site.is_misleading |= Profile::of(*frame.function)->feedback.digest(frame.position) == exit->point.digest;
    }
    Profile& profile = *code.profile;
    if (!profile.session) start_session(profile);
    profile.entry_at(code.position).code = nullptr;
    profile.function.entry[code.position].handler = record_or_enter;
    if (code.position == 0) profile.function.compiled = compiler_->back_end->stubs().start_function;
    *profile.session = {.is_hot = true, .ticks = session_length() - settings_.ticks_per_phase / 8};
}

}  // namespace tusk::jit
