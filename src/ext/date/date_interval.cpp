// DateInterval and its procedural forms.
#include "ext/date/objects.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"
// After the native types.
#include "ext/date/date_interval.stub.h"

namespace tusk::ext {
namespace {

using date::Interval;

struct Amount {
    std::string_view name;
    int64_t Interval::* member;
};

constexpr Amount kAmounts[] = {{"y", &Interval::years}, {"m", &Interval::months},  {"d", &Interval::days},
                               {"h", &Interval::hours}, {"i", &Interval::minutes}, {"s", &Interval::seconds}};

/// Null unless `name` is a property that is a plain integer.
int64_t* integer_property(Interval& interval, std::string_view name) {
    for (const Amount& amount : kAmounts) {
        if (amount.name == name) return &(interval.*amount.member);
    }
    return name == "invert" ? &interval.invert : nullptr;
}

double fraction_of(const Interval& interval) { return static_cast<double>(interval.microseconds) / 1e6; }
int64_t to_microseconds(const Value& fraction) { return float_to_int(to_float(fraction) * 1e6); }
Value total_days_of(const Interval& interval) { return interval.total_days ? Value(*interval.total_days) : false; }

int64_t read_integer(const Array& data, std::string_view name, int64_t fallback) {
    const Value* value = data.find_name(name);
    return value && value->type() <= Type::String ? std::strtoll(to_string(*value)->c_str(), nullptr, 10) : fallback;
}

/// Null, with the reason in `error`, unless `text` is a purely relative date.
Ref<IntervalObject> from_date_string(String& text, std::string& error) {
    const date::ParsedDate parsed = date::parse(text);
    if (!parsed.errors.empty()) {
        error = fmt::format("Unknown or bad format ({}) {}", text, describe_first_error(parsed));
    } else if (parsed.has_date || parsed.has_time || parsed.zone) {
        error = fmt::format("String '{}' contains non-relative elements", text);
    }
    if (!error.empty()) return nullptr;
    Ref<IntervalObject> object = make_interval(parsed.relative.value_or(Interval()));
    object->source = text;
    return object;
}

}  // namespace

void IntervalObject::copy_from(NativeObject& other) {
    state = other.as<IntervalObject>().state;
    source = other.as<IntervalObject>().source;
}

std::optional<int> IntervalObject::compare(const Value& other) {
    if (!other.is_object() || !other.as_object().instance_of("DateInterval")) return std::nullopt;
    warning("Cannot compare DateInterval objects");
    return 1;
}

Arr IntervalObject::properties_for(PropertyPurpose purpose) {
    if (purpose != PropertyPurpose::ObjectVars || !state) return DescribedObject::properties_for(purpose);
    Arr properties = Array::make();
    const Arr stored = stored_properties(*this);
    for (const auto [key, value] : *stored) {
        if (!key.as_string().view().starts_with('\0')) properties->add(key, value.as_element());
    }
    describe(*properties);
    return properties;
}

std::optional<Value> IntervalObject::read_undeclared(String& name, bool /*for_write*/) {
    if (!state) return std::nullopt;
    if (const int64_t* number = integer_property(*state, name)) return *number;
    if (name == "f") return fraction_of(*state);
    if (name == "days") return total_days_of(*state);
    return std::nullopt;
}

bool IntervalObject::write_undeclared(String& name, const Value& value) {
    if (!state) return false;
    if (int64_t* number = integer_property(*state, name)) {
        *number = to_int(value);
    } else if (name == "f") {
        state->microseconds = to_microseconds(value);
    } else {
        // A write to `days` is ignored.
        return name == "days";
    }
    return true;
}

std::optional<bool> IntervalObject::has_undeclared(String& name, Presence presence) {
    return presence_of(read_undeclared(name, false), presence);
}

void IntervalObject::describe(Array& properties) {
    if (source) {
        properties.set_name("from_string", true);
        return properties.set_name("date_string", source);
    }
    for (const Amount& amount : kAmounts) properties.set_name(amount.name, interval().*amount.member);
    properties.set_name("f", fraction_of(interval()));
    properties.set_name("invert", interval().invert);
    properties.set_name("days", total_days_of(interval()));
    properties.set_name("from_string", false);
}

bool IntervalObject::is_described(std::string_view name) const {
    Interval any;
    return integer_property(any, name) || name == "f" || name == "days" || name == "from_string" ||
           name == "date_string";
}

bool IntervalObject::read_description(const Array& data) {
    if (const Value* text = data.find_name("date_string"); text && text->is_string()) {
        const date::ParsedDate parsed = date::parse(text->as_string());
        if (!parsed.errors.empty()) {
            throw_error("Unknown or bad format ({}) {}", text->as_string(),
                        describe_first_error(parsed, " while unserializing"));
        }
        state = parsed.relative.value_or(Interval());
        source = text->as_string();
        return true;
    }
    Interval span;
    for (const Amount& amount : kAmounts) span.*amount.member = read_integer(data, amount.name, -1);
    if (const Value* fraction = data.find_name("f")) span.microseconds = to_microseconds(*fraction);
    span.invert = read_integer(data, "invert", 0);
    if (const Value* days = data.find_name("days"); !days || !days->is_false()) {
        span.total_days = read_integer(data, "days", -1);
    }
    state = span;
    source = nullptr;
    return true;
}

static void DateInterval___construct(IntervalObject& self, String& text) {
    const std::optional<date::IsoInterval> parsed = date::parse_iso_interval(text);
    if (!parsed) throw_exception("DateMalformedIntervalStringException", "Unknown or bad format ({})", text);
    if (parsed->duration) {
        self.state = parsed->duration;
    } else if (parsed->start && parsed->end) {
        self.state = difference(*parsed->start, *parsed->end);
    } else {
        throw_exception("DateMalformedIntervalStringException", "Failed to parse interval ({})", text);
    }
    self.source = nullptr;
}

static Value DateInterval_createFromDateString(Class&, String& text) {
    std::string error;
    Ref<IntervalObject> object = from_date_string(text, error);
    if (!object) throw_exception("DateMalformedIntervalStringException", "{}", error);
    return object;
}

static Str DateInterval_format(IntervalObject& self, String& format) { return date::format(format, self.interval()); }
static Arr DateInterval___serialize(IntervalObject& self) { return self.serialize(); }
static void DateInterval___unserialize(IntervalObject& self, const Array& data) { self.unserialize(data); }
static void DateInterval___wakeup(IntervalObject& self) { self.wake_up(); }

static Value DateInterval___set_state(Class&, const Array& data) {
    Ref<IntervalObject> object = make_interval({});
    object->restore(data);
    return object;
}

static Value php_date_interval_create_from_date_string(String& text) {
    std::string error;
    if (Ref<IntervalObject> object = from_date_string(text, error)) return object;
    function_warning("{}", error);
    return false;
}

static Str php_date_interval_format(Object& object, String& format) {
    return DateInterval_format(object.as<IntervalObject>(), format);
}

}  // namespace tusk::ext
