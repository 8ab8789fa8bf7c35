#include "ext/date/zone.h"

#include <absl/time/time.h>
#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>

#include "base/ascii.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext::date {

struct Region {
    std::string name;
    absl::TimeZone rules;
};

namespace {

constexpr std::string_view kTzdata = "/usr/share/zoneinfo/";

struct Zones : ExtensionState {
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

const Region* load_region(std::string_view name) {
    auto& regions = state<Zones>().regions;
    if (const auto found = regions.find(name); found != regions.end()) return &found->second;
    const std::string path = fmt::format("{}{}", kTzdata, name);
    absl::TimeZone rules;
    if (!is_spelled_as_identifier(name) || name.ends_with('/') || name.find("//") != std::string_view::npos ||
        !absl::LoadTimeZone(path, &rules)) {
        return nullptr;
    }
    return &regions.emplace(name, Region{std::string(name), rules}).first->second;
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
    if (ascii::equal_ignoring_case(name, "UTC")) return Zone();
    const Region* region = load_region(name);
    if (!region) {
        const auto& names = zone_identifiers();
        const auto found = std::lower_bound(names.begin(), names.end(), std::string(name), precedes);
        if (found != names.end() && ascii::equal_ignoring_case(*found, name)) region = load_region(*found);
    }
    if (!region) return std::nullopt;
    return Zone(ZoneKind::Region, {}, region);
}

std::string Zone::name() const {
    if (region_) return region_->name;
    return kind_ == ZoneKind::Offset ? format_offset(state_.offset, ":", true) : state_.abbreviation;
}

ZoneState Zone::look_up(int64_t timestamp) const {
    const auto found = region_->rules.At(absl::FromUnixSeconds(timestamp));
    return {found.offset, found.is_dst, found.zone_abbr};
}

int64_t Zone::resolve(const Civil& wall, std::optional<bool> prefer_dst) const {
    const int64_t seconds = wall.seconds();
    if (!region_) return plus(seconds, -state_.offset);
    const auto found = region_->rules.At(absl::CivilSecond() + seconds);
    const int64_t first = absl::ToUnixSeconds(found.pre);
    if (found.kind != absl::TimeZone::TimeInfo::REPEATED) return first;
    const int64_t second = absl::ToUnixSeconds(found.post);
    if (prefer_dst && at(first).is_dst != at(second).is_dst) return at(first).is_dst == *prefer_dst ? first : second;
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

bool accept_zone_setting(std::string_view name) {
    const std::optional<Zone> zone = Zone::find(name);
    if (zone) {
        set_default_zone(*zone);
    } else {
        function_warning("Invalid date.timezone value '{}', using '{}' instead", name,
                         ini().get_string("date.timezone"));
    }
    return zone.has_value();
}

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
