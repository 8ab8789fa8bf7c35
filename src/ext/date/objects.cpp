#include "ext/date/objects.h"

#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {

Arr DescribedObject::properties_for(PropertyPurpose purpose) {
    if (purpose == PropertyPurpose::ObjectVars || !is_initialized()) return nullptr;
    Arr properties = stored_properties(*this);
    describe(separate(properties));
    return properties;
}

Arr DescribedObject::serialize() {
    if (!is_initialized()) throw_uninitialized();
    Arr data = Array::make();
    describe(*data);
    const Arr others = stored_properties(*this);
    for (const auto [key, value] : *others) {
        if (!data->contains(key)) data->add(key, value.as_element());
    }
    return data;
}

void DescribedObject::restore(const Array& data) {
    if (!read_description(data)) throw_error("Invalid serialization data for {} object", base_name());
}

void DescribedObject::unserialize(const Array& data) {
    restore(data);
    for (const auto [key, value] : data) {
        if (key.is_int() || value.is_reference() || is_described(key.as_string())) continue;
        const auto [class_name, name] = unmangle(key.as_string());
        const Class* scope = class_name.empty() || class_name == "*" ? &cls() : load_class(class_name);
        if (scope) write_property(*this, *String::make(name), value, scope);
    }
}

void DescribedObject::throw_uninitialized() const {
    const std::string_view name = cls().display_name();
    const std::string parent = name == base_name() ? "" : fmt::format(" (inheriting {})", base_name());
    throw_exception("DateObjectError",
                    "Object of type {}{} has not been correctly initialized by calling parent::__construct() in its "
                    "constructor",
                    name, parent);
}

Ref<DateObject> make_date(Class& cls, const date::Moment& moment) {
    Ref<DateObject> object = make_native<DateObject>(cls);
    object->state = moment;
    return object;
}

Ref<IntervalObject> make_interval(const date::Interval& interval) {
    Ref<IntervalObject> object = make_native<IntervalObject>(builtin_class("DateInterval"));
    object->state = interval;
    return object;
}

std::optional<bool> presence_of(const std::optional<Value>& value, Presence presence) {
    if (!value) return std::nullopt;
    return presence == Presence::Exists || (presence == Presence::IsSet ? !value->is_null() : to_bool(*value));
}

std::string describe_first_error(const date::Diagnostics& diagnostics, std::string_view context) {
    const date::Diagnostic& error = diagnostics.errors.front();
    return fmt::format("at position {} ({}){}: {}", error.position, error.character ? error.character : ' ', context,
                       error.message);
}

void add_diagnostics(Array& result, const date::Diagnostics& diagnostics) {
    const auto by_position = [](const std::vector<date::Diagnostic>& list) {
        Arr messages = Array::make();
        for (const date::Diagnostic& item : list) {
            messages->set(Key(static_cast<int64_t>(item.position)), Value::string(item.message));
        }
        return messages;
    };
    result.set_name("warning_count", diagnostics.warnings.size());
    result.set_name("warnings", by_position(diagnostics.warnings));
    result.set_name("error_count", diagnostics.errors.size());
    result.set_name("errors", by_position(diagnostics.errors));
}

}  // namespace tusk::ext
