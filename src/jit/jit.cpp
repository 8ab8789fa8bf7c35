#include "jit/jit.h"

#include "jit/tiers.h"

namespace tusk::jit {

Settings Settings::read() {
    const Ini& values = ini();
    const std::string_view log = values.get_string("tusk.jit_log");
    const auto logs = [&](std::string_view subject) { return log.find(subject) != std::string_view::npos; };
    Settings settings;
    settings.is_eager = values.get_string("tusk.jit") == "eager";
    settings.is_on = settings.is_eager || values.get_bool("tusk.jit");
    if (!values.get_string("tusk.jit_stress").empty()) settings.stress_seed = values.get_int("tusk.jit_stress");
    settings.prints_graphs = logs("ir");
    settings.prints_statistics = logs("stats");
    settings.writes_perf_map = logs("perf");
    if (settings.is_eager) {
        settings.threshold = 0;
        settings.patience = 1;
        settings.phases = 1;
        settings.records_per_phase = 4;
        settings.promotion = 2;
        settings.ticks_per_phase = 2;
    }
    return settings;
}

void start(Lifetime lifetime) {
    Settings settings = Settings::read();
    // What has run in some requests will run in many more.
    if (lifetime == Lifetime::ManyRequests) {
        settings.threshold = std::min<int64_t>(settings.threshold, 100);
        settings.share_of_time = 8;
        settings.uses_huge_pages = true;
    }
    if (!settings.is_on || !BackEnd::exists()) return;
    state<Tiers>().configure(settings);
    engine().optimizer = {.threshold = settings.threshold,
                          .on_hot = [](Function& function) { state<Tiers>().on_hot(function); },
                          .recorder = Tiers::record,
                          .displaced_handler = [](const Function& function, const Cell& cell) -> Handler& {
                              return Profile::of(function)->handlers[static_cast<size_t>(&cell - function.entry)];
                          },
                          .discard_code = [] { state<Tiers>().discard_all(); }};
}

void print_statistics() {
    if (engine().optimizer.on_hot) state<Tiers>().print_statistics();
}

}  // namespace tusk::jit
