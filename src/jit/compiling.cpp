// One compilation, its cost, and the reports about it.
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "jit/tiers.h"

namespace tusk::jit {
namespace {

using std::chrono::microseconds;
using std::chrono::nanoseconds;

/// Recording and compiling may take this long, a small share of the time since the start, and what they have saved.
/// So a program with no hot spots loses little, and one that gains gets more code.
constexpr microseconds kFirstAllowance{2000};
constexpr nanoseconds kCostOfRecording{150};
/// A tick of compiled code saves about a nanosecond for this many of its bytes, up to those that one path runs through.
constexpr int64_t kBytesPerNanosecond = 80;
constexpr int64_t kLongestPath = 2048;
constexpr microseconds kAgeOfEstimate{1000};
/// A miss costs about as much as compiling this many bytes.
constexpr size_t kBytesPerMiss = 64;
constexpr uint32_t kFewestMisses = 16;

constexpr std::string_view kReasons[] = {"guard",     "unreached",  "undeclared", "promotion",
                                         "interrupt", "collection", "destructor", "stress"};

std::string name_of(const Code& code) {
    const Function& function = code.profile->function;
    return code.position
               ? fmt::format("{} loop at line {}", function.full_name(), function.body->code[code.position].line)
               : function.full_name();
}

}  // namespace

bool Tiers::can_afford() {
    if (compiler_ && !compiler_->back_end) return false;
    const Clock::time_point now = Clock::now();
    const Clock::duration allowed = kFirstAllowance + (now - started_) / settings_.share_of_time;
    const Clock::duration spent = compiling_ + kCostOfRecording * recorded_steps_;
    if (settings_.is_eager || spent < allowed + savings_) return true;
    if (compiler_ && now - estimated_ > kAgeOfEstimate) {
        savings_ = estimate_savings();
        estimated_ = now;
    }
    return spent < allowed + savings_;
}

Tiers::Clock::duration Tiers::estimate_savings() const {
    nanoseconds sum{};
    for (const Code& code : compiler_->codes) {
        if (!code.is_finished) break;
        const int64_t path = std::min(std::ssize(code.bytes), kLongestPath);
        sum += nanoseconds((code.ticks_given - code.ticks_left) * path / kBytesPerNanosecond);
    }
    return sum;
}

void Tiers::compile(Profile& profile, Profile::Entry& entry) {
    recompilations_ += entry.compilations++ > 0;
    const Clock::time_point start = Clock::now();
    if (!compiler_) compiler_ = std::make_unique<Compiler>(settings_);
    if (!compiler_->back_end) return;
    Code& code = compiler_->codes.emplace_back(Code{.profile = &profile, .position = entry.position});
    code.change_count = engine().symbols.change_count;
    Assembly& assembly = compiler_->assemblies.emplace_back();
    assembly.code = &code;
    uint64_t* seed = settings_.stress_seed ? &*settings_.stress_seed : nullptr;
    bool is_built = build_graph(
        assembly.graph, compiler_->known,
        {profile, code.position, compiler_->back_end->stubs(), seed, entry.is_promoted ? nullptr : &code.ticks_left});
    if (const std::string fault = is_built && settings_.is_eager ? verify(assembly.graph) : ""; !fault.empty()) {
        fmt::print(stderr, "The graph of {} is wrong at {}\n{}", name_of(code), fault, print(assembly.graph));
        is_built = false;
    }
    profile.is_waiting = true;
    LinkedCode::at(profile.function.entry).coldness = settings_.patience;
    const auto assemble = [&compiler = *compiler_, &assembly, is_built] {
        if (is_built) compiler.back_end->emit(assembly.graph, *assembly.code, compiler.tables);
        assembly.is_done.store(true, std::memory_order_release);
    };
    // Tests and dumps must be the same each time. Under stress the code comes late, as it would from the background.
    settings_.is_eager || settings_.prints_graphs ? assemble() : background_.post(assemble);
    compiling_ += Clock::now() - start;
    // Several are put in place at the cost of one, so they wait until one is asked for, or their graphs pile up.
    constexpr size_t kMostWaiting = 3;
    if (!seed && (assembly.is_done || compiler_->assemblies.size() > kMostWaiting)) collect_assemblies();
}

void Tiers::collect_assemblies() {
    const auto has_next = [this] {
        return !compiler_->assemblies.empty() && compiler_->assemblies.front().is_done.load(std::memory_order_acquire);
    };
    if (!compiler_ || !has_next()) return;
    const Clock::time_point start = Clock::now();
    for (; has_next(); compiler_->assemblies.pop_front()) finish(compiler_->assemblies.front());
    compiling_ += Clock::now() - start;
}

void Tiers::finish(const Assembly& assembly) {
    Code& code = *assembly.code;
    Profile& profile = *code.profile;
    code.is_finished = true;
    profile.is_waiting = false;
    LinkedCode::at(profile.function.entry).coldness = settings_.threshold + 1;
    if (code.bytes.empty() || !compiler_->memory.publish() || assembly.is_outdated) return;
    Profile::Entry& entry = profile.entry_at(code.position);
    const uint32_t misses = kFewestMisses + static_cast<uint32_t>(code.bytes.size() / kBytesPerMiss);
    code.most_misses = settings_.is_eager ? 2 : misses << (entry.compilations / 2);
    code.ticks_given = code.ticks_left = assembly.graph.could_be_better ? settings_.promotion : INT64_MAX;
    entry.code = &code;
    install(profile, entry);
    log(assembly.graph, code);
}

void Tiers::log(const Graph& graph, const Code& code) const {
    if (settings_.prints_graphs)
        fmt::print(stderr, "{}: {} bytes\n{}\n", name_of(code), code.bytes.size(), print(graph));
    if (!settings_.writes_perf_map) return;
    const std::unique_ptr<FILE, decltype(&std::fclose)> map(
        std::fopen(fmt::format("/tmp/perf-{}.map", getpid()).c_str(), "ae"), std::fclose);
    if (map)
        fmt::print(map.get(), "{:x} {:x} PHP {}\n", reinterpret_cast<uintptr_t>(code.bytes.data()), code.bytes.size(),
                   name_of(code));
}

void Tiers::print_statistics() {
    constexpr size_t kMostListed = 20;
    if (!settings_.prints_statistics) return;
    background_.finish();
    size_t compiled = 0;
    size_t failed = 0;
    size_t bytes = 0;
    std::array<uint64_t, std::size(kReasons)> exits{};
    std::multimap<uint32_t, const Exit*, std::greater<>> commonest;
    for (size_t i = 0; compiler_ && i < compiler_->codes.size(); ++i) {
        const Code& code = compiler_->codes[i];
        ++(code.bytes.empty() ? failed : compiled);
        bytes += code.bytes.size();
        for (const Exit* exit : code.exits) {
            exits[static_cast<size_t>(exit->point.reason)] += exit->hits;
            if (exit->hits && !exit->point.frames.empty()) commonest.emplace(exit->hits, exit);
        }
    }
    fmt::print(stderr,
               "JIT: {} instructions recorded in {} functions; {} compilations ({} repeated, {} failed), {} bytes, "
               "{:.1f} ms\nExits:",
               recorded_steps_, profiles_.size(), compiled + failed, recompilations_, failed, bytes,
               std::chrono::duration<double, std::milli>(compiling_).count());
    for (size_t i = 0; i < exits.size(); ++i)
        fmt::print(stderr, " {} {}{}", kReasons[i], exits[i], i + 1 < exits.size() ? "," : "\n");
    size_t listed = 0;
    for (const auto& [hits, exit] : commonest) {
        if (listed++ == kMostListed) break;
        const FrameSnapshot& frame = exit->point.frames.back();
        const Instruction& instruction = frame.function->body->code[frame.position];
        fmt::print(stderr, "{:>10} {} at {} in {}, line {}, from {}\n", hits,
                   kReasons[static_cast<size_t>(exit->point.reason)], name_of(instruction.op),
                   frame.function->full_name(), instruction.line, name_of(*exit->code));
    }
}

}  // namespace tusk::jit
