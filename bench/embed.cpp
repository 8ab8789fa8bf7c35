// What embedding costs: cmake --build build --target bench-embed
#include <tusk/tusk.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

namespace {

using tusk::embed::Engine;

double cpu_nanoseconds() { return 1e9 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

/// The median of several batches, in nanoseconds for each round.
template <class Action>
double measure(int rounds, Action action) {
    std::vector<double> batches(21);
    for (double& batch : batches) {
        const double start = cpu_nanoseconds();
        for (int round = 0; round < rounds; ++round) action(round);
        batch = (cpu_nanoseconds() - start) / rounds;
    }
    std::ranges::sort(batches);
    return batches[batches.size() / 2];
}

long resident_kilobytes() {
    long pages = 0;
    std::FILE* file = std::fopen("/proc/self/statm", "r");
    if (std::fscanf(file, "%*d %ld", &pages) != 1) pages = 0;
    std::fclose(file);
    return pages * 4;
}

void measure_calls(const char* title, Engine engine) {
    engine.run("function add($a, $b) { return $a + $b; }");
    const tusk::embed::Object add = engine.function("add");
    std::printf("Call%s: %.1f ns, or by name %.1f ns\n", title, measure(100000, [&](int i) { add(i, 1).as<int>(); }),
                measure(100000, [&](int i) { engine.call("add", i, 1).as<int>(); }));
}

void measure_resets() {
    Engine engine;
    engine.define("twice", [](int64_t number) { return 2 * number; });
    const double start = cpu_nanoseconds();
    constexpr int kResets = 100000;
    for (int count = 1; count <= kResets; ++count) {
        engine.run("class Node { public $next; } $a = new Node; $a->next = $a; $s = str_repeat('x', twice(2000));");
        engine.reset();
        if (count == 100 || count % 25000 == 0) std::printf("After %6d resets: %ld KB\n", count, resident_kilobytes());
    }
    std::printf("Run and reset: %.1f us\n", (cpu_nanoseconds() - start) / 1000 / kResets);
}

}  // namespace

int main() {
    const auto live = [](int) { Engine().run("$words = ['a', 'b']; return strlen(implode(' ', $words));").as<int>(); };
    std::printf("Create, run and destroy: %.1f us\n", measure(200, live) / 1000);
    measure_calls("", Engine());
    measure_calls(" under a time limit", Engine({.time_limit = std::chrono::seconds(10)}));
    measure_resets();
}
