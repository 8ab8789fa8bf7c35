// Time zones. The system's tzdata is read only when a region other than UTC is named.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ext/date/calendar.h"

namespace tusk::ext::date {

struct Region;

/// The rules in force at some instant.
struct ZoneState {
    /// Seconds east of UTC, daylight saving included.
    int32_t offset = 0;
    bool is_dst = false;
    /// Empty for a bare offset.
    const char* abbreviation = "";
};

/// PHP's `timezone_type`.
enum class ZoneKind : uint8_t { Offset = 1, Abbreviation, Region };

class Zone {
public:
    /// The region "UTC".
    Zone() = default;
    static Zone fixed(int32_t offset) { return {ZoneKind::Offset, {offset}, nullptr}; }
    static Zone abbreviated(const ZoneState& state) { return {ZoneKind::Abbreviation, state, nullptr}; }
    /// By its identifier, in any case.
    static std::optional<Zone> find(std::string_view name);

    ZoneKind kind() const { return kind_; }
    bool is_region() const { return kind_ == ZoneKind::Region; }
    /// "+01:00", "CET" or "Europe/Paris"
    std::string name() const;

    ZoneState at(int64_t timestamp) const { return region_ ? look_up(timestamp) : state_; }
    /// The timestamp of a wall-clock time. A skipped time moves forward; `prefer_dst` chooses for a repeated one.
    int64_t resolve(const Civil& wall, std::optional<bool> prefer_dst = std::nullopt) const;
    /// The first change of rules after `timestamp`.
    std::optional<int64_t> next_transition(int64_t timestamp) const;
    /// The last one at or before it.
    std::optional<int64_t> last_transition(int64_t timestamp) const;

    bool operator==(const Zone& other) const {
        return kind_ == other.kind_ && region_ == other.region_ && state_.offset == other.state_.offset;
    }

private:
    Zone(ZoneKind kind, const ZoneState& state, const Region* region) : kind_(kind), state_(state), region_(region) {}

    ZoneState look_up(int64_t timestamp) const;

    ZoneKind kind_ = ZoneKind::Region;
    ZoneState state_{0, false, "UTC"};
    const Region* region_ = nullptr;
};

/// "+01:00" with `separator` ":", and with the seconds if there are any and `with_seconds`.
std::string format_offset(int32_t offset, std::string_view separator, bool with_seconds = false);

/// What `date_default_timezone_set` chose, or else the `date.timezone` setting.
const Zone& default_zone();
void set_default_zone(const Zone& zone);

/// Every identifier, old ones included, sorted without regard to case.
const std::vector<std::string>& zone_identifiers();
/// The lines of a file of tzdata, such as "zone.tab".
std::vector<std::string> read_tzdata_lines(std::string_view file);

}  // namespace tusk::ext::date
