// The state behind the date classes. Each is empty until its constructor has run.
#pragma once

#include "ext/date/parsed.h"
#include "runtime/properties.h"

namespace tusk::ext {

/// Shows its state as properties that do not exist otherwise, and is serialized as those.
class DescribedObject : public NativeObject {
public:
    /// The name of the builtin class.
    virtual std::string_view base_name() const = 0;

    Arr properties_for(PropertyPurpose purpose) override;
    Arr serialize();
    /// Takes its state from `data`, or throws.
    void restore(const Array& data);
    /// `restore`, and then sets the other properties in `data`.
    void unserialize(const Array& data);
    /// `restore` from its own properties.
    void wake_up() { restore(*stored_properties(*this)); }

protected:
    template <class T>
    T& require(std::optional<T>& state) const {
        if (!state) throw_uninitialized();
        return *state;
    }
    [[noreturn]] void throw_uninitialized() const;

    virtual bool is_initialized() const = 0;
    virtual void describe(Array& properties) = 0;
    virtual bool read_description(const Array& data) = 0;
    virtual bool is_described(std::string_view name) const = 0;
};

class DateObject : public DescribedObject {
public:
    date::Moment& moment() { return require(state); }
    virtual bool is_immutable() const { return false; }

    std::string_view base_name() const override { return is_immutable() ? "DateTimeImmutable" : "DateTime"; }
    void copy_from(NativeObject& other) override { state = other.as<DateObject>().state; }
    std::optional<int> compare(const Value& other) override;

    std::optional<date::Moment> state;

private:
    bool is_initialized() const override { return state.has_value(); }
    void describe(Array& properties) override;
    bool read_description(const Array& data) override;
    bool is_described(std::string_view name) const override;
};

class ImmutableDateObject final : public DateObject {
public:
    bool is_immutable() const override { return true; }
};

class ZoneObject final : public DescribedObject {
public:
    const date::Zone& zone() { return require(state); }

    std::string_view base_name() const override { return "DateTimeZone"; }
    void copy_from(NativeObject& other) override { state = other.as<ZoneObject>().state; }
    std::optional<int> compare(const Value& other) override;

    std::optional<date::Zone> state;

private:
    bool is_initialized() const override { return state.has_value(); }
    void describe(Array& properties) override;
    bool read_description(const Array& data) override;
    bool is_described(std::string_view name) const override { return name == "timezone_type" || name == "timezone"; }
};

class IntervalObject final : public DescribedObject {
public:
    date::Interval& interval() { return require(state); }

    std::string_view base_name() const override { return "DateInterval"; }
    void copy_from(NativeObject& other) override;
    std::optional<int> compare(const Value& other) override;
    Arr properties_for(PropertyPurpose purpose) override;
    std::optional<Value> read_undeclared(String& name, bool for_write) override;
    bool write_undeclared(String& name, const Value& value) override;
    std::optional<bool> has_undeclared(String& name, Presence presence) override;

    std::optional<date::Interval> state;
    /// What `createFromDateString` was given, or null.
    Str source;

private:
    bool is_initialized() const override { return state.has_value(); }
    void describe(Array& properties) override;
    bool read_description(const Array& data) override;
    bool is_described(std::string_view name) const override;
};

Ref<DateObject> make_date(Class& cls, const date::Moment& moment);
Ref<IntervalObject> make_interval(const date::Interval& interval);

/// The answer of a `has_undeclared` for a property with this value, if it has one.
std::optional<bool> presence_of(const std::optional<Value>& value, Presence presence);
/// "at position 0 (f): The timezone could not be found in the database"
std::string describe_first_error(const date::Diagnostics& diagnostics, std::string_view context = "");
/// Adds the counts and lists of warnings and errors.
void add_diagnostics(Array& result, const date::Diagnostics& diagnostics);

}  // namespace tusk::ext
