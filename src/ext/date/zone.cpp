#include "ext/date/zone.h"

#include <absl/time/time.h>
#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>

#include "base/ascii.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext::date {

struct Region {
    /// The time between two transitions.
    struct Period {
        int64_t start;
        int64_t end;
        ZoneState state;
    };

    std::string name;
    absl::TimeZone rules;
    /// Those that have been asked about, in order: searching these is much faster than asking `rules`.
    mutable std::vector<Period> periods{};
};

namespace {

constexpr std::string_view kTzdata = "/usr/share/zoneinfo/";

/// The library lists transitions at least this far.
constexpr int64_t kYear2400 = 13569465600;

struct Zones : LastingState {
    void end_request() override {
        current = {};
        setting = "UTC";
        ini_version = 0;
    }

    std::map<std::string, Region, std::less<>> regions;
    std::vector<std::string> identifiers;
    Zone current;
    std::string setting = "UTC";
    uint32_t ini_version = 0;
};

int64_t timestamp_of(const Region& region, const absl::TimeZone::CivilTransition& change) {
    return absl::ToUnixSeconds(region.rules.At(change.to).trans);
}

bool precedes(const std::string& a, const std::string& b) { return strcasecmp(a.c_str(), b.c_str()) < 0; }

/// Identifiers start with a capital, which keeps out the other files of tzdata, and never hold a dot.
bool is_spelled_as_identifier(std::string_view name) {
    return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' && std::all_of(name.begin(), name.end(), [](char c) {
        return ascii::is_alnum(c) || c == '/' || c == '_' || c == '-' || c == '+';
    });
}

bool load_rules(std::string_view name, absl::TimeZone& rules) {
    return is_spelled_as_identifier(name) && !name.ends_with('/') && name.find("//") == std::string_view::npos &&
           absl::LoadTimeZone(fmt::format("{}{}", kTzdata, name), &rules);
}

/// A region keeps the spelling by which it was asked for.
const Region* find_region(std::string_view name) {
    auto& regions = state<Zones>().regions;
    if (const auto known = regions.find(name); known != regions.end()) return &known->second;
    Region region{std::string(name), {}};
    if (!load_rules(name, region.rules)) {
        const auto& names = zone_identifiers();
        const auto found = std::lower_bound(names.begin(), names.end(), region.name, precedes);
        if (found == names.end() || !ascii::equal_ignoring_case(*found, name) || !load_rules(*found, region.rules))
            return nullptr;
    }
    return &regions.emplace(name, std::move(region)).first->second;
}

Zones& zones_following_setting() {
    auto& zones = state<Zones>();
    if (zones.ini_version == ini().version()) return zones;
    zones.ini_version = ini().version();
    if (const std::string_view name = ini().get_string("date.timezone"); name != zones.setting) {
        zones.setting = name;
        zones.current = Zone::find(name).value_or(Zone());
    }
    return zones;
}

}  // namespace

std::optional<Zone> Zone::find(std::string_view name) {
    if (name == "UTC") return Zone();
    const Region* region = find_region(name);
    if (!region) return std::nullopt;
    return Zone(ZoneKind::Region, {}, region);
}

std::string Zone::name() const {
    if (region_) return region_->name;
    return kind_ == ZoneKind::Offset ? format_offset(state_.offset, ":", true) : state_.abbreviation;
}

ZoneState Zone::look_up(int64_t timestamp) const {
    std::vector<Region::Period>& periods = region_->periods;
    const auto known = std::partition_point(periods.begin(), periods.end(),
                                            [&](const Region::Period& period) { return period.end <= timestamp; });
    if (known != periods.end() && known->start <= timestamp) return known->state;
    const auto found = region_->rules.At(absl::FromUnixSeconds(timestamp));
    const ZoneState state{found.offset, found.is_dst, found.zone_abbr};
    if (timestamp > -kYear2400 && timestamp < kYear2400) {
        periods.insert(known, {last_transition(timestamp).value_or(-kYear2400),
                               next_transition(timestamp).value_or(kYear2400), state});
    }
    return state;
}

int64_t Zone::resolve(const Civil& wall, std::optional<bool> prefer_dst) const {
    const int64_t seconds = wall.seconds();
    const ZoneState before = at(plus(seconds, -kSecondsPerDay));
    const ZoneState after = at(plus(seconds, kSecondsPerDay));
    const int64_t first = plus(seconds, -before.offset);
    const int64_t second = plus(seconds, -after.offset);
    if (first == second || at(second).offset != after.offset) return first;
    if (at(first).offset != before.offset) return second;
    if (prefer_dst && before.is_dst != after.is_dst) return before.is_dst == *prefer_dst ? first : second;
    // PHP takes the first west of Greenwich, and the second east of it.
    return seconds - at(seconds).offset;
}

std::optional<int64_t> Zone::next_transition(int64_t timestamp) const {
    absl::TimeZone::CivilTransition change;
    if (!region_ || !region_->rules.NextTransition(absl::FromUnixSeconds(timestamp), &change)) return std::nullopt;
    return timestamp_of(*region_, change);
}

std::optional<int64_t> Zone::last_transition(int64_t timestamp) const {
    absl::TimeZone::CivilTransition change;
    if (!region_ || !region_->rules.PrevTransition(absl::FromUnixSeconds(plus(timestamp, 1)), &change))
        return std::nullopt;
    return timestamp_of(*region_, change);
}

std::string format_offset(int32_t offset, std::string_view separator, bool with_seconds) {
    const int64_t size = std::abs(int64_t{offset});
    std::string text = fmt::format("{}{:02}{}{:02}", offset < 0 ? '-' : '+', size / 3600, separator, size / 60 % 60);
    if (with_seconds && size % 60 != 0) text += fmt::format("{}{:02}", separator, size % 60);
    return text;
}

const Zone& default_zone() { return zones_following_setting().current; }
void set_default_zone(const Zone& zone) { zones_following_setting().current = zone; }

const std::vector<std::string>& zone_identifiers() {
    auto& names = state<Zones>().identifiers;
    if (!names.empty()) return names;
    // "Z name ..." declares a zone and "L target name" another name for one.
    for (const std::string& line : read_tzdata_lines("tzdata.zi")) {
        if (line.starts_with("Z ")) names.push_back(line.substr(2, line.find(' ', 2) - 2));
        if (line.starts_with("L ")) names.push_back(line.substr(line.rfind(' ') + 1));
    }
    std::sort(names.begin(), names.end(), precedes);
    return names;
}

std::vector<std::string> read_tzdata_lines(std::string_view file) {
    std::vector<std::string> lines;
    const std::string path = fmt::format("{}{}", kTzdata, file);
    const std::unique_ptr<FILE, int (*)(FILE*)> input(std::fopen(path.c_str(), "re"), std::fclose);
    for (char line[512]; input && std::fgets(line, sizeof line, input.get());) {
        lines.emplace_back(line, std::string_view(line).find_last_not_of('\n') + 1);
    }
    return lines;
}

}  // namespace tusk::ext::date
