#include "inspect/profile.h"

#include <fmt/core.h>

#include <algorithm>

#include "inspect/text.h"

namespace tusk::inspect {
namespace {

constexpr double kWidth = 1400;
constexpr double kMargin = 10;
constexpr double kCharacterWidth = 6.7;
constexpr size_t kRowHeight = 17;

struct Bar {
    std::string_view name;
    size_t depth;
    uint64_t begin;
    uint64_t end;
};

/// Stacks are sorted, so those that share their outer frames are neighbours.
std::vector<Bar> merge_stacks(const Profile& profile) {
    std::vector<Bar> bars;
    std::vector<size_t> open;
    uint64_t time = 0;
    for (const auto& [frames, weight] : profile) {
        size_t shared = 0;
        while (shared < std::min(open.size(), frames.size()) && bars[open[shared]].name == frames[shared]) ++shared;
        open.resize(shared);
        while (open.size() < frames.size()) {
            bars.push_back({frames[open.size()], open.size(), time, time});
            open.push_back(bars.size() - 1);
        }
        time += weight;
        for (const size_t bar : open) bars[bar].end = time;
    }
    return bars;
}

/// Warm for PHP code, whose frames end with their line, and blue for builtins. A function keeps its colour.
std::string colour_of(std::string_view name) {
    const size_t hash = std::hash<std::string_view>()(name.substr(0, name.find(" (")));
    return name.ends_with(')') ? fmt::format("#f5{:02x}{:02x}", 140 + hash % 80, 70 + hash / 80 % 50)
                               : fmt::format("#{:02x}c8f0", 130 + hash % 50);
}

}  // namespace

std::string folded_stacks(const Profile& profile) {
    std::string text;
    for (const auto& [frames, weight] : profile) {
        for (const std::string& frame : frames) {
            for (const char c : frame) text += c == ';' || c == '\n' || c == '\r' ? '_' : c;
            text += &frame == &frames.back() ? ' ' : ';';
        }
        text += fmt::format("{}\n", weight);
    }
    return text;
}

std::string flame_graph(const Profile& profile, std::string_view title) {
    uint64_t total = 0;
    for (const auto& [frames, weight] : profile) total += weight;
    const double scale = (kWidth - 2 * kMargin) / static_cast<double>(std::max<uint64_t>(total, 1));
    const auto width_of = [&](const Bar& bar) { return static_cast<double>(bar.end - bar.begin) * scale; };
    std::vector<Bar> bars = merge_stacks(profile);
    std::erase_if(bars, [&](const Bar& bar) { return width_of(bar) < 0.2; });
    const size_t rows = bars.empty() ? 0 : std::ranges::max(bars, {}, &Bar::depth).depth + 1;
    const size_t height = (rows + 3) * kRowHeight;

    std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {0} {1}" width="{0}" font-family="monospace" font-size="11">
<style>g:hover rect {{ stroke: #000 }}</style>
<rect width="{0}" height="{1}" fill="#fff"/>
<text x="{2}" y="22" font-size="14">{3}: {4} ms of CPU time</text>
)",
        kWidth, height, kMargin, markup_text(title), total);
    for (const Bar& bar : bars) {
        const double x = kMargin + static_cast<double>(bar.begin) * scale;
        const size_t y = height - (bar.depth + 1) * kRowHeight - 8;
        const auto room = static_cast<size_t>(std::max(0.0, width_of(bar) - 6) / kCharacterWidth);
        std::string label(bar.name.substr(0, room < 3 ? 0 : room));
        if (!label.empty() && room < bar.name.size()) label.replace(room - 1, 1, "…");
        svg += fmt::format(R"(<g><title>{}: {} ms, {:.1f}%</title><rect x="{:.1f}" y="{}" width="{:.1f}" height="{}" )"
                           R"(rx="2" fill="{}" stroke="#fff" stroke-width="0.5"/><text x="{:.1f}" y="{}">{}</text></g>)"
                           "\n",
                           markup_text(bar.name), bar.end - bar.begin, 100 * width_of(bar) / (kWidth - 2 * kMargin), x,
                           y, width_of(bar), kRowHeight - 1, colour_of(bar.name), x + 3, y + 12, markup_text(label));
    }
    return svg + "</svg>\n";
}

}  // namespace tusk::inspect
