// DateTime, DateTimeImmutable (which shares its methods), and their procedural forms.
#include <cmath>

#include "ext/date/objects.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/symbols.h"
// After the native types.
#include "ext/date/date_time.stub.h"

namespace tusk::ext {
namespace {

using date::Civil;
using date::Moment;
using date::ParsedDate;
using date::Zone;

constexpr std::string_view kSpecialSubtraction =
    "Only non-special relative time specifications are supported for subtraction";

struct LastParse : ExtensionState {
    date::Diagnostics diagnostics;
};

/// Keeps the diagnostics for `getLastErrors`.
bool succeeded(const ParsedDate& parsed) {
    state<LastParse>().diagnostics = parsed;
    return parsed.errors.empty();
}

ParsedDate parse_or_now(std::string_view text) {
    return text.empty() || text == "now" ? ParsedDate() : date::parse(text);
}

Moment resolve(const ParsedDate& parsed, Object* zone) {
    if (zone) return parsed.resolve(Moment::now(zone->as<ZoneObject>().zone()));
    const bool names_region = parsed.zone && parsed.zone->zone && parsed.zone->zone->is_region();
    return parsed.resolve(Moment::now(names_region ? *parsed.zone->zone : date::default_zone()));
}

Value create(Class& cls, const ParsedDate& parsed, Object* zone) {
    Ref<DateObject> object = make_native<DateObject>(cls);
    if (!succeeded(parsed)) return false;
    object->state = resolve(parsed, zone);
    return object;
}

std::string describe_failure(std::string_view text, const ParsedDate& parsed) {
    return fmt::format("Failed to parse time string ({}) {}", text.substr(0, text.find('\0')),
                       describe_first_error(parsed));
}

/// What a changing method returns: the object itself, or a clone if it is immutable.
Value with_moment(DateObject& self, const Moment& moment) {
    Ref<Object> result = self.is_immutable() ? clone_object(self, &self.cls()) : Ref<Object>(self);
    result->as<DateObject>().state = moment;
    return result;
}

Value with_wall(DateObject& self, const Civil& wall) {
    Moment moment = self.moment();
    moment.set_wall(wall);
    return with_moment(self, moment);
}

DateObject& date_of(Object& object) { return object.as<DateObject>(); }

}  // namespace

std::optional<int> DateObject::compare(const Value& other) {
    if (!other.is_object() || !other.as_object().instance_of("DateTimeInterface")) return std::nullopt;
    const std::optional<Moment>& theirs = date_of(other.as_object()).state;
    if (!state || !theirs) {
        throw_exception("DateObjectError", "Trying to compare an incomplete DateTime or DateTimeImmutable object");
    }
    return (*state > *theirs) - (*state < *theirs);
}

void DateObject::describe(Array& properties) {
    properties.set_name("date", date::format("x-m-d H:i:s.u", moment()));
    properties.set_name("timezone_type", static_cast<int>(moment().zone.kind()));
    properties.set_name("timezone", Value::string(moment().zone.name()));
}

bool DateObject::is_described(std::string_view name) const {
    return name == "date" || name == "timezone_type" || name == "timezone";
}

bool DateObject::read_description(const Array& data) {
    const Value* text = data.find_name("date");
    const Value* kind = data.find_name("timezone_type");
    const Value* name = data.find_name("timezone");
    if (!text || !text->is_string() || !kind || !kind->is_int() || !name || !name->is_string()) return false;
    if (kind->as_int() < 1 || kind->as_int() > 3) return false;
    const bool is_region = kind->as_int() == static_cast<int>(date::ZoneKind::Region);
    const std::optional<Zone> zone = is_region ? Zone::find(name->as_string()) : date::default_zone();
    const ParsedDate parsed = is_region ? parse_or_now(text->as_string())
                                        : date::parse(fmt::format("{} {}", text->as_string(), name->as_string()));
    if (!zone || !succeeded(parsed)) return false;
    state = parsed.resolve(Moment::now(*zone));
    return true;
}

static void DateTime___construct(DateObject& self, String& text, Object* zone) {
    const ParsedDate parsed = parse_or_now(text);
    if (!succeeded(parsed)) throw_exception("DateMalformedStringException", "{}", describe_failure(text, parsed));
    self.state = resolve(parsed, zone);
}

static Arr DateTime___serialize(DateObject& self) { return self.serialize(); }
static void DateTime___unserialize(DateObject& self, const Array& data) { self.unserialize(data); }
static void DateTime___wakeup(DateObject& self) { self.wake_up(); }

static Value DateTime___set_state(Class& called, const Array& data) {
    Class& immutable = builtin_class("DateTimeImmutable");
    auto object = make_native<DateObject>(called.is_subtype_of(immutable) ? immutable : builtin_class("DateTime"));
    object->restore(data);
    return object;
}

static Value DateTime_createFromImmutable(Class& called, Object& object) {
    return make_date(called, date_of(object).moment());
}

static Value DateTime_createFromFormat(Class& called, String& format, String& text, Object* zone) {
    if (text.contains_nul()) throw_argument_value_error(2, "must not contain any null bytes");
    return create(called, date::parse_with_format(format, text), zone);
}

static Value DateTime_createFromTimestamp(Class& called, const Value& timestamp) {
    Moment moment{0, 0, Zone::fixed(0)};
    if (timestamp.is_int()) {
        moment.timestamp = timestamp.as_int();
    } else if (const double seconds = std::trunc(timestamp.as_float()); fits_int(seconds)) {
        moment.advance(static_cast<int64_t>(seconds), std::llround((timestamp.as_float() - seconds) * 1e6));
    } else {
        throw_argument_error("DateRangeError", 1, "must be a finite number between {} and {}.999999, {} given",
                             INT64_MIN, INT64_MAX, *float_to_string(timestamp.as_float()));
    }
    return make_date(called, moment);
}

static Value DateTime_getLastErrors(Class&) { return php_date_get_last_errors(); }
static Str DateTime_format(DateObject& self, String& format) { return date::format(format, self.moment()); }
static int64_t DateTime_getOffset(DateObject& self) { return self.moment().state().offset; }
static int64_t DateTime_getMicrosecond(DateObject& self) { return self.moment().microsecond; }
static int64_t DateTime_getTimestamp(DateObject& self) { return self.moment().timestamp; }

static Value DateTime_getTimezone(DateObject& self) {
    const Zone zone = self.moment().zone;
    auto object = make_native<ZoneObject>(builtin_class("DateTimeZone"));
    object->state = zone;
    return object;
}

static Value DateTime_modify(DateObject& self, String& modifier) {
    const Moment& moment = self.moment();
    const ParsedDate parsed = date::parse(modifier);
    if (!succeeded(parsed)) {
        throw_exception("DateMalformedStringException", "{}(): {}", running_function_name(),
                        describe_failure(modifier, parsed));
    }
    return with_moment(self, parsed.modify(moment));
}

static Value DateTime_add(DateObject& self, Object& interval) {
    Moment moment = self.moment();
    add(moment, interval.as<IntervalObject>().interval());
    return with_moment(self, moment);
}

static Value DateTime_sub(DateObject& self, Object& object) {
    Moment moment = self.moment();
    const date::Interval& interval = object.as<IntervalObject>().interval();
    if (interval.is_special()) {
        throw_exception("DateInvalidOperationException", "{}(): {}", running_function_name(), kSpecialSubtraction);
    }
    subtract(moment, interval);
    return with_moment(self, moment);
}

static Value DateTime_setTimezone(DateObject& self, Object& zone) {
    Moment moment = self.moment();
    moment.zone = zone.as<ZoneObject>().zone();
    return with_moment(self, moment);
}

static Value DateTime_setTime(DateObject& self, int64_t hour, int64_t minute, int64_t second, int64_t microsecond) {
    Moment moment = self.moment();
    const Civil wall = moment.wall();
    moment.set_wall({wall.year, wall.month, wall.day, hour, minute, second});
    moment.microsecond = 0;
    moment.advance(0, microsecond);
    return with_moment(self, moment);
}

static Value DateTime_setDate(DateObject& self, int64_t year, int64_t month, int64_t day) {
    const Civil wall = self.moment().wall();
    return with_wall(self, {year, month, day, wall.hour, wall.minute, wall.second});
}

static Value DateTime_setISODate(DateObject& self, int64_t year, int64_t week, int64_t day) {
    Civil wall = self.moment().wall();
    wall.set_days(date::iso_week_day(year, week, day));
    return with_wall(self, wall);
}

static Value DateTime_setTimestamp(DateObject& self, int64_t timestamp) {
    return with_moment(self, {timestamp, 0, self.moment().zone});
}

static Value DateTime_setMicrosecond(DateObject& self, int64_t microsecond) {
    if (microsecond < 0 || microsecond >= date::kMicrosPerSecond) {
        throw_argument_error("DateRangeError", 1, "must be between 0 and 999999, {} given", microsecond);
    }
    return with_moment(self, {self.moment().timestamp, microsecond, self.moment().zone});
}

static Value DateTime_diff(DateObject& self, Object& target, bool absolute) {
    const Moment& from = self.moment();
    date::Interval interval = difference(from, date_of(target).moment());
    if (absolute) interval.invert = 0;
    return make_interval(interval);
}

static Value php_date_create(String& text, Object* zone) {
    return create(builtin_class("DateTime"), parse_or_now(text), zone);
}
static Value php_date_create_immutable(String& text, Object* zone) {
    return create(builtin_class("DateTimeImmutable"), parse_or_now(text), zone);
}
static Value php_date_create_from_format(String& format, String& text, Object* zone) {
    return DateTime_createFromFormat(builtin_class("DateTime"), format, text, zone);
}
static Value php_date_create_immutable_from_format(String& format, String& text, Object* zone) {
    return DateTime_createFromFormat(builtin_class("DateTimeImmutable"), format, text, zone);
}

static Value php_date_get_last_errors() {
    const date::Diagnostics& last = state<LastParse>().diagnostics;
    if (last.errors.empty() && last.warnings.empty()) return false;
    Arr result = Array::make();
    add_diagnostics(*result, last);
    return result;
}

static Value php_date_modify(Object& object, String& modifier) {
    const Moment& moment = date_of(object).moment();
    const ParsedDate parsed = date::parse(modifier);
    if (succeeded(parsed)) return with_moment(date_of(object), parsed.modify(moment));
    function_warning("{}", describe_failure(modifier, parsed));
    return false;
}

static Value php_date_sub(Object& object, Object& interval) {
    if (!interval.as<IntervalObject>().interval().is_special()) return DateTime_sub(date_of(object), interval);
    function_warning("{}", kSpecialSubtraction);
    return object;
}

static Str php_date_format(Object& object, String& format) { return DateTime_format(date_of(object), format); }
static Value php_date_add(Object& object, Object& interval) { return DateTime_add(date_of(object), interval); }
static Value php_date_timezone_get(Object& object) { return DateTime_getTimezone(date_of(object)); }
static Value php_date_timezone_set(Object& object, Object& zone) { return DateTime_setTimezone(date_of(object), zone); }
static int64_t php_date_offset_get(Object& object) { return DateTime_getOffset(date_of(object)); }
static int64_t php_date_timestamp_get(Object& object) { return DateTime_getTimestamp(date_of(object)); }
static Value php_date_timestamp_set(Object& object, int64_t timestamp) {
    return DateTime_setTimestamp(date_of(object), timestamp);
}
static Value php_date_diff(Object& base, Object& target, bool absolute) {
    return DateTime_diff(date_of(base), target, absolute);
}
static Value php_date_time_set(Object& object, int64_t hour, int64_t minute, int64_t second, int64_t microsecond) {
    return DateTime_setTime(date_of(object), hour, minute, second, microsecond);
}
static Value php_date_date_set(Object& object, int64_t year, int64_t month, int64_t day) {
    return DateTime_setDate(date_of(object), year, month, day);
}
static Value php_date_isodate_set(Object& object, int64_t year, int64_t week, int64_t day) {
    return DateTime_setISODate(date_of(object), year, week, day);
}

}  // namespace tusk::ext
