// DateTimeZone, and the lists that describe tzdata.
#include <algorithm>
#include <cmath>
#include <map>

#include "base/ascii.h"
#include "ext/date/abbreviations.h"
#include "ext/date/objects.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"
// After the native types.
#include "ext/date/date_time_zone.stub.h"

namespace tusk::ext {
namespace {

using date::Zone;

constexpr int64_t kAllWithOldNames = 4095;
constexpr int64_t kPerCountry = 4096;
constexpr int64_t kYear1900 = -2208988800;
/// In the order of the bits of DateTimeZone's groups.
constexpr std::string_view kGroups[] = {"Africa/",    "America/", "Antarctica/", "Arctic/",  "Asia/", "Atlantic/",
                                        "Australia/", "Europe/",  "Indian/",     "Pacific/", "UTC"};

int64_t group_of(std::string_view name) {
    for (size_t bit = 0; bit < std::size(kGroups); ++bit) {
        if (name.starts_with(kGroups[bit])) return int64_t{1} << bit;
    }
    return 0;
}

/// The region that `timezone_name_from_abbr` gives for an offset alone.
struct TypicalRegion {
    int32_t minutes;
    bool is_dst;
    std::string_view name;
};

constexpr TypicalRegion kTypicalRegions[] = {
    {-660, false, "Pacific/Apia"},        {-600, false, "Pacific/Honolulu"},   {-540, false, "America/Anchorage"},
    {-480, false, "America/Los_Angeles"}, {-480, true, "America/Anchorage"},   {-420, false, "America/Denver"},
    {-420, true, "America/Los_Angeles"},  {-360, false, "America/Chicago"},    {-360, true, "America/Denver"},
    {-300, false, "America/New_York"},    {-300, true, "America/Chicago"},     {-270, false, "America/Caracas"},
    {-240, false, "America/Halifax"},     {-240, true, "America/New_York"},    {-180, false, "America/Sao_Paulo"},
    {-180, true, "America/Halifax"},      {-120, true, "America/Sao_Paulo"},   {-60, false, "Atlantic/Azores"},
    {0, false, "Europe/London"},          {0, true, "Atlantic/Azores"},        {60, false, "Europe/Paris"},
    {60, true, "Europe/London"},          {120, false, "Europe/Helsinki"},     {120, true, "Europe/Paris"},
    {180, false, "Europe/Moscow"},        {180, true, "Europe/Helsinki"},      {240, false, "Asia/Dubai"},
    {240, true, "Europe/Moscow"},         {300, false, "Asia/Karachi"},        {330, false, "Asia/Kolkata"},
    {345, false, "Asia/Katmandu"},        {360, true, "Asia/Yekaterinburg"},   {420, false, "Asia/Krasnoyarsk"},
    {420, true, "Asia/Novosibirsk"},      {480, false, "Asia/Shanghai"},       {480, true, "Asia/Krasnoyarsk"},
    {540, false, "Asia/Tokyo"},           {600, false, "Australia/Melbourne"}, {630, true, "Australia/Adelaide"},
    {660, true, "Australia/Melbourne"},   {720, false, "Pacific/Auckland"},    {780, true, "Pacific/Auckland"},
};

/// A line of zone.tab.
struct Place {
    std::string country = "??";
    double latitude = -90;
    double longitude = -180;
    std::string comments;
};

/// A sign, degrees, minutes and perhaps seconds, to the five decimals that PHP keeps.
double read_coordinate(date::Reader& in, size_t degree_digits, double range) {
    const double sign = in.take() == '-' ? -1 : 1;
    auto degrees = static_cast<double>(in.number(degree_digits).value_or(0));
    for (double scale = 60; ascii::is_digit(in.peek()); scale *= 60) {
        degrees += static_cast<double>(in.number(2).value_or(0)) / scale;
    }
    return std::floor((sign * degrees + range) * 1e5) / 1e5 - range;
}

std::map<std::string, Place> read_places() {
    std::map<std::string, Place> places = {{"UTC", {}}};
    for (const std::string& line : date::read_tzdata_lines("zone.tab")) {
        if (line.starts_with('#')) continue;
        date::Reader in(line);
        Place place;
        place.country = in.letters();
        in.take();
        place.latitude = read_coordinate(in, 2, 90);
        place.longitude = read_coordinate(in, 3, 180);
        in.take();
        const std::string name(in.until_any("\t"));
        in.take();
        place.comments = in.until_any("\t");
        places[name] = place;
    }
    return places;
}

/// Nothing, with the reason in `error`, if `name` is not exactly one zone.
std::optional<Zone> open_zone(const String& name, std::string& error) {
    date::Reader in(name);
    const std::optional<Zone> zone = in.zone().zone;
    if (zone && !zone->is_region() && std::abs(zone->at(0).offset) >= 100 * 3600) {
        error = fmt::format("Timezone offset is out of range ({})", name);
    } else if (!zone || !in.at_end()) {
        error = fmt::format("Unknown or bad timezone ({})", name);
    }
    return error.empty() ? zone : std::nullopt;
}

void refuse_nul(const String& name) {
    if (name.contains_nul()) throw_argument_value_error(1, "must not contain any null bytes");
}

Arr describe_transition(const Zone& zone, int64_t timestamp) {
    const date::ZoneState state = zone.at(timestamp);
    Arr entry = Array::make(5);
    entry->set_name("ts", timestamp);
    entry->set_name("time", date::format("x-m-d\\TH:i:sP", {timestamp, 0, Zone()}));
    entry->set_name("offset", state.offset);
    entry->set_name("isdst", state.is_dst);
    entry->set_name("abbr", Value::string(state.abbreviation));
    return entry;
}

/// A meaning that an abbreviation has had in a region.
struct Use {
    int32_t offset;
    bool is_dst;
    std::string region;

    bool operator==(const Use&) const = default;
};

/// By abbreviation, its usual meaning first. This reads most of tzdata.
std::map<std::string, std::vector<Use>> collect_uses() {
    std::map<std::string, std::vector<Use>> uses;
    for (const date::Abbreviation& usual : date::abbreviations()) {
        uses[usual.name].push_back({usual.offset, usual.is_dst, std::string(usual.region)});
    }
    for (const std::string& name : date::zone_identifiers()) {
        if (group_of(name) == 0) continue;
        const Zone zone = Zone::find(name).value_or(Zone());
        for (std::optional<int64_t> time = kYear1900; time && *time < INT32_MAX; time = zone.next_transition(*time)) {
            const date::ZoneState state = zone.at(*time);
            const date::Abbreviation* known = date::find_abbreviation(state.abbreviation);
            if (!known) continue;
            std::vector<Use>& list = uses[known->name];
            const Use use{state.offset, state.is_dst, name};
            if (std::find(list.begin(), list.end(), use) == list.end()) list.push_back(use);
        }
    }
    return uses;
}

}  // namespace

std::optional<int> ZoneObject::compare(const Value& other) {
    if (!other.is_object() || !other.as_object().instance_of("DateTimeZone")) return std::nullopt;
    const std::optional<Zone>& theirs = other.as_object().as<ZoneObject>().state;
    if (!state || !theirs) throw_exception("DateObjectError", "Trying to compare uninitialized DateTimeZone objects");
    if (state->kind() != theirs->kind()) {
        throw_exception("DateException", "Cannot compare two different kinds of DateTimeZone objects");
    }
    return state->name() == theirs->name() ? 0 : 1;
}

void ZoneObject::describe(Array& properties) {
    properties.set_name("timezone_type", static_cast<int>(zone().kind()));
    properties.set_name("timezone", Value::string(zone().name()));
}

bool ZoneObject::read_description(const Array& data) {
    const Value* kind = data.find_name("timezone_type");
    const Value* name = data.find_name("timezone");
    if (!kind || !kind->is_int() || kind->as_int() < 1 || kind->as_int() > 3 || !name || !name->is_string())
        return false;
    std::string error;
    const std::optional<Zone> zone = open_zone(name->as_string(), error);
    if (zone) state = zone;
    return zone.has_value();
}

static void DateTimeZone___construct(ZoneObject& self, String& name) {
    refuse_nul(name);
    std::string error;
    const std::optional<Zone> zone = open_zone(name, error);
    if (!zone) throw_exception("DateInvalidTimeZoneException", "DateTimeZone::__construct(): {}", error);
    self.state = zone;
}

static Str DateTimeZone_getName(ZoneObject& self) { return String::make(self.zone().name()); }

static int64_t DateTimeZone_getOffset(ZoneObject& self, Object& when) {
    return self.zone().at(when.as<DateObject>().moment().timestamp).offset;
}

static Value DateTimeZone_getTransitions(ZoneObject& self, int64_t begin, int64_t end) {
    const Zone& zone = self.zone();
    if (!zone.is_region()) return false;
    Arr transitions = Array::list({describe_transition(zone, begin)});
    for (auto time = zone.next_transition(begin); time && *time < end; time = zone.next_transition(*time)) {
        transitions->append(describe_transition(zone, *time));
    }
    return transitions;
}

static Value DateTimeZone_getLocation(ZoneObject& self) {
    if (!self.zone().is_region()) return false;
    const Place place = read_places()[self.zone().name()];
    Arr location = Array::make();
    location->set_name("country_code", Value::string(place.country));
    location->set_name("latitude", place.latitude);
    location->set_name("longitude", place.longitude);
    location->set_name("comments", Value::string(place.comments));
    return location;
}

static Arr DateTimeZone___serialize(ZoneObject& self) { return self.serialize(); }
static void DateTimeZone___unserialize(ZoneObject& self, const Array& data) { self.unserialize(data); }
static void DateTimeZone___wakeup(ZoneObject& self) { self.wake_up(); }

static Value DateTimeZone___set_state(Class&, const Array& data) {
    auto object = make_native<ZoneObject>(builtin_class("DateTimeZone"));
    object->restore(data);
    return object;
}

static Value php_timezone_open(String& name) {
    refuse_nul(name);
    std::string error;
    auto object = make_native<ZoneObject>(builtin_class("DateTimeZone"));
    object->state = open_zone(name, error);
    if (object->state) return object;
    function_warning("{}", error);
    return false;
}

static Str php_timezone_name_get(Object& zone) { return DateTimeZone_getName(zone.as<ZoneObject>()); }
static Value php_timezone_location_get(Object& zone) { return DateTimeZone_getLocation(zone.as<ZoneObject>()); }
static int64_t php_timezone_offset_get(Object& zone, Object& when) {
    return DateTimeZone_getOffset(zone.as<ZoneObject>(), when);
}
static Value php_timezone_transitions_get(Object& zone, int64_t begin, int64_t end) {
    return DateTimeZone_getTransitions(zone.as<ZoneObject>(), begin, end);
}

static Value php_timezone_name_from_abbr(String& name, int64_t offset, int64_t is_dst) {
    if (ascii::equal_ignoring_case(name, "UTC") || ascii::equal_ignoring_case(name, "GMT")) return Value::string("UTC");
    if (const date::Abbreviation* usual = date::find_abbreviation(name)) {
        if (usual->region.empty()) return false;
        if (offset != -1 && offset != usual->offset) {
            auto uses = collect_uses();
            for (const Use& use : uses[usual->name]) {
                if (use.offset == offset) return Value::string(use.region);
            }
        }
        return Value::string(usual->region);
    }
    for (const TypicalRegion& region : kTypicalRegions) {
        if (int64_t{region.minutes} * 60 == offset && region.is_dst == is_dst) return Value::string(region.name);
    }
    return false;
}

static Arr php_timezone_identifiers_list(int64_t groups, String* country) {
    if (groups == kPerCountry && (!country || country->size() != 2)) {
        throw_argument_value_error(2,
                                   "must be a two-letter ISO 3166-1 compatible country code when argument #1 "
                                   "($timezoneGroup) is DateTimeZone::PER_COUNTRY");
    }
    if (groups < 1 || groups > kPerCountry)
        throw_argument_value_error(1, "must be one of the DateTimeZone group constants");
    const std::map<std::string, Place> places = read_places();
    const auto is_wanted = [&](const std::string& name) {
        const auto place = places.find(name);
        if (place == places.end()) return false;
        if (groups == kPerCountry) return ascii::equal_ignoring_case(place->second.country, *country);
        return (groups & group_of(name)) != 0;
    };
    Arr names = Array::make();
    for (const std::string& name : date::zone_identifiers()) {
        if (groups == kAllWithOldNames || is_wanted(name)) names->append(Value::string(name));
    }
    return names;
}

static Arr php_timezone_abbreviations_list() {
    const auto uses = collect_uses();
    Arr result = Array::make_map(uses.size());
    for (const bool military : {false, true}) {
        for (const auto& [name, list] : uses) {
            if ((name.size() == 1) != military) continue;
            Arr entries = Array::make(list.size());
            for (const Use& use : list) {
                Arr entry = Array::make(3);
                entry->set_name("dst", use.is_dst);
                entry->set_name("offset", use.offset);
                entry->set_name("timezone_id", military ? Value() : Value::string(use.region));
                entries->append(std::move(entry));
            }
            result->set_name(ascii::lowercase(name), std::move(entries));
        }
    }
    return result;
}

static Str php_timezone_version_get() {
    // "# version 2025b" is 2025.2.
    const std::vector<std::string> lines = date::read_tzdata_lines("tzdata.zi");
    date::Reader in(lines.empty() ? std::string_view() : lines.front());
    const date::Field year = in.number(4);
    return String::make(year ? fmt::format("{}.{}", *year, in.peek() - 'a' + 1) : "0.system");
}

}  // namespace tusk::ext
