// DatePeriod.
#include <algorithm>

#include "ext/core/internal_iterator.h"
#include "ext/date/objects.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {
namespace {

using date::Moment;

constexpr int64_t kExcludeStart = 1;
constexpr int64_t kIncludeEnd = 2;
constexpr int64_t kRecurrenceLimit = INT32_MAX - 7;
constexpr std::string_view kProperties[] = {
    "start", "current", "end", "interval", "recurrences", "include_start_date", "include_end_date"};

struct Period {
    /// The class of the start date, which the other dates take too.
    Class* date_class = nullptr;
    std::optional<Moment> start;
    std::optional<Moment> current;
    std::optional<Moment> end;
    date::Interval interval;
    /// How many dates there are, if there is no end.
    int64_t count = 0;
    bool includes_start = false;
    bool includes_end = false;

    Value date(const std::optional<Moment>& moment) const {
        return moment && date_class ? Value(make_date(*date_class, *moment)) : Value();
    }

    Value property(std::string_view name, bool is_initialized) const {
        if (name == "start") return date(start);
        if (name == "current") return date(current);
        if (name == "end") return date(end);
        if (name == "interval") return is_initialized ? Value(make_interval(interval)) : Value();
        if (name == "recurrences") return count;
        return name == "include_start_date" ? includes_start : includes_end;
    }

    void set_options(int64_t recurrences, int64_t options) {
        if (!end && (recurrences < 1 || recurrences >= kRecurrenceLimit)) {
            throw_exception("DateMalformedPeriodStringException",
                            "{}(): Recurrence count must be greater or equal to 1 and lower than {}",
                            running_function_name(), kRecurrenceLimit);
        }
        includes_start = !(options & kExcludeStart);
        includes_end = options & kIncludeEnd;
        count = recurrences + includes_start + includes_end;
    }
};

bool is_instance(const Value* value, std::string_view class_name) {
    return value && value->is_object() && value->as_object().instance_of(class_name);
}

/// Null or a date that has been constructed.
bool read_date(const Value* value, std::optional<Moment>& moment) {
    if (!is_instance(value, "DateTimeInterface")) return value && value->is_null();
    moment = value->as_object().as<DateObject>().state;
    return moment.has_value();
}

Period parse_period(const String& text, int64_t options, std::string_view date_class) {
    const std::optional<date::IsoInterval> parsed = date::parse_iso_interval(text);
    if (!parsed) throw_exception("DateMalformedPeriodStringException", "Unknown or bad format ({})", text);
    const auto refuse = [&](std::string_view missing) {
        throw_exception("DateMalformedPeriodStringException", "{}(): ISO interval must contain {}, \"{}\" given",
                        running_function_name(), missing, text);
    };
    if (!parsed->start) refuse("a start date");
    if (!parsed->duration) refuse("an interval");
    if (!parsed->end && parsed->recurrences < 1) refuse("an end date or a recurrence count");
    Period period{
        &builtin_class(date_class), parsed->start, {}, parsed->end, parsed->duration.value_or(date::Interval())};
    period.set_options(parsed->recurrences, options);
    return period;
}

}  // namespace

class PeriodObject final : public DescribedObject {
public:
    Period& period() { return require(state); }

    std::string_view base_name() const override { return "DatePeriod"; }
    void copy_from(NativeObject& other) override { state = other.as<PeriodObject>().state; }
    Ref<Iteration> iterate(bool by_reference) override;
    Ref<Iteration> iterate_dates();

    Arr properties_for(PropertyPurpose purpose) override {
        return DescribedObject::properties_for(purpose == PropertyPurpose::ObjectVars ? PropertyPurpose::Export
                                                                                      : purpose);
    }
    std::optional<Value> read_undeclared(String& name, bool for_write) override {
        if (!is_described(name)) return std::nullopt;
        if (for_write) write_undeclared(name, {});
        return state.value_or(Period()).property(name, is_initialized());
    }
    bool write_undeclared(String& name, const Value&) override {
        if (is_described(name)) throw_error("Cannot modify readonly property DatePeriod::${}", name);
        return false;
    }
    std::optional<bool> has_undeclared(String& name, Presence presence) override {
        return presence_of(state || !is_described(name) ? read_undeclared(name, false) : Value(), presence);
    }
    bool unset_undeclared(String& name) override {
        if (is_described(name)) throw_error("Cannot unset {}::${}", cls().display_name(), name);
        return false;
    }

    std::optional<Period> state;

private:
    bool is_initialized() const override { return state.has_value(); }
    bool is_described(std::string_view name) const override {
        return std::find(std::begin(kProperties), std::end(kProperties), name) != std::end(kProperties);
    }
    void describe(Array& properties) override {
        for (const std::string_view name : kProperties) properties.set_name(name, period().property(name, true));
    }
    bool read_description(const Array& data) override;
};

}  // namespace tusk::ext

#include "ext/date/date_period.stub.h"

namespace tusk::ext {
namespace {

class PeriodIteration final : public Iteration {
public:
    explicit PeriodIteration(PeriodObject& owner) : owner_(owner) {}

    void trace(Tracer& tracer) const override { tracer(owner_); }

    void rewind() override {
        Period& period = owner_->period();

        if (!period.start) throw_exception("DateObjectError", "DatePeriod has not been initialized correctly");
        period.current = period.start;
        if (!period.includes_start) next();
        index_ = 0;
    }
    bool valid() override {
        const Period& period = owner_->period();
        if (!period.current) return false;
        if (!period.end) return index_ < period.count;
        return period.includes_end ? *period.current <= *period.end : *period.current < *period.end;
    }
    Value current() override {
        const Period& period = owner_->period();
        if (!period.current || !period.date_class) return {};
        Class& immutable = builtin_class("DateTimeImmutable");
        return make_date(period.date_class->is_subtype_of(immutable) ? immutable : builtin_class("DateTime"),
                         *period.current);
    }
    Value key() override { return index_; }
    void next() override {
        Period& period = owner_->period();
        ++index_;
        // A period takes no notice of its interval's sign.
        date::Interval step = period.interval;
        step.invert = 0;
        if (period.current) add(*period.current, step);
    }

private:
    Ref<PeriodObject> owner_;
    int64_t index_ = 0;
};

}  // namespace

Ref<Iteration> PeriodObject::iterate_dates() { return make_internal<PeriodIteration>(true, *this); }

Ref<Iteration> PeriodObject::iterate(bool by_reference) {
    if (!cls().magic.get_iterator->native) return nullptr;
    if (by_reference) throw_error("An iterator cannot be used with foreach by reference");
    return iterate_dates();
}

bool PeriodObject::read_description(const Array& data) {
    Period period;
    const Value* start = data.find_name("start");
    const Value* interval = data.find_name("interval");
    const Value* count = data.find_name("recurrences");
    const Value* includes_start = data.find_name("include_start_date");
    const Value* includes_end = data.find_name("include_end_date");
    if (!read_date(start, period.start) || !read_date(data.find_name("end"), period.end) ||
        !read_date(data.find_name("current"), period.current) || !is_instance(interval, "DateInterval") || !count ||
        !count->is_int() || count->as_int() < 0 || count->as_int() > INT32_MAX || !includes_start ||
        !includes_start->is_bool() || !includes_end || !includes_end->is_bool()) {
        return false;
    }
    const std::optional<date::Interval>& span = interval->as_object().as<IntervalObject>().state;
    if (!span || (period.end && !period.start)) return false;
    period.date_class = period.start ? &start->as_object().cls() : &builtin_class("DateTime");
    period.interval = *span;
    period.count = count->as_int();
    period.includes_start = includes_start->is_true();
    period.includes_end = includes_end->is_true();
    state = period;
    return true;
}

static Value DatePeriod_createFromISO8601String(Class& called, String& text, int64_t options) {
    auto object = make_native<PeriodObject>(called);
    object->state = parse_period(text, options, "DateTimeImmutable");
    return object;
}

static void DatePeriod___construct(PeriodObject& self, const Value& start, const Value* interval, const Value* end,
                                   const Value* options) {
    const auto is_integer = [](const Value* value) { return !value || value->type() <= Type::String; };
    if (start.is_scalar() && is_integer(interval) && !end) {
        deprecated(
            "Calling DatePeriod::__construct(string $isostr, int $options = 0) is deprecated, use "
            "DatePeriod::createFromISO8601String() instead");
        self.state = parse_period(*to_string(start), interval ? to_int(*interval) : 0, "DateTime");
        return;
    }
    const bool has_end_date = is_instance(end, "DateTimeInterface");
    if (!is_instance(&start, "DateTimeInterface") || !is_instance(interval, "DateInterval") || !end ||
        !(has_end_date || is_integer(end)) || !is_integer(options)) {
        throw_type_error(
            "DatePeriod::__construct() accepts (DateTimeInterface, DateInterval, int [, int]), or (DateTimeInterface, "
            "DateInterval, DateTime [, int]), or (string [, int]) as arguments");
    }
    Period period;
    period.date_class = &start.as_object().cls();
    period.start = start.as_object().as<DateObject>().moment();
    if (has_end_date) period.end = end->as_object().as<DateObject>().moment();
    period.interval = interval->as_object().as<IntervalObject>().interval();
    period.set_options(has_end_date ? 0 : to_int(*end), options ? to_int(*options) : 0);
    self.state = period;
}

static Value DatePeriod_getStartDate(PeriodObject& self) { return self.period().date(self.period().start); }
static Value DatePeriod_getEndDate(PeriodObject& self) {
    return self.state ? self.state->date(self.state->end) : Value();
}
static Value DatePeriod_getDateInterval(PeriodObject& self) { return make_interval(self.period().interval); }

static Value DatePeriod_getRecurrences(PeriodObject& self) {
    const Period period = self.state.value_or(Period());
    const int64_t recurrences = period.count - period.includes_start - period.includes_end;
    return recurrences ? Value(recurrences) : Value();
}

static Arr DatePeriod___serialize(PeriodObject& self) { return self.serialize(); }
static void DatePeriod___unserialize(PeriodObject& self, const Array& data) { self.unserialize(data); }
static void DatePeriod___wakeup(PeriodObject& self) { self.wake_up(); }

static Value DatePeriod___set_state(Class&, const Array& data) {
    auto object = make_native<PeriodObject>(builtin_class("DatePeriod"));
    object->restore(data);
    return object;
}

static Value DatePeriod_getIterator(PeriodObject& self) { return make_internal_iterator(self.iterate_dates()); }

}  // namespace tusk::ext
