#include "runtime/reference.h"

#include <algorithm>

#include "runtime/compare.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/frame.h"

namespace tusk {

std::string describe_typed(const Property& property) {
    return fmt::format("property {}::${} of type {}", property.owner->display_name(), *property.name,
                       property.type.to_string());
}

Reference& make_reference(Value& place) {
    if (!place.is_reference()) {
        Ref<Reference> reference = Reference::make({});
        if (!place.is_undefined()) reference->value.initialize(Value::from_bits(place.payload(), place.tag()));
        place.initialize(std::move(reference));
    }
    return place.as_reference();
}

void coerce_for(const Reference& reference, Value& value, bool strict) {
    if (!reference.type_sources) return;
    const std::vector<const Property*> properties = reference.type_sources->properties;
    Value agreed = Value::undefined();
    for (const Property* property : properties) {
        Value candidate = value;
        if (!matches(property->type, candidate, property->owner) && !coerce(property->type, candidate, strict)) {
            throw_type_error("Cannot assign {} to reference held by {}", value_name(value), describe_typed(*property));
        }
        if (!agreed.is_undefined() && agreed.type() != candidate.type()) {
            throw_type_error(
                "Cannot assign {} to reference held by {} and {}, as this would result in an inconsistent type "
                "conversion",
                value_name(value), describe_typed(*properties.front()), describe_typed(*property));
        }
        agreed = std::move(candidate);
    }
    value = std::move(agreed);
}

void assign(Reference& reference, Value value) {
    if (reference.type_sources) [[unlikely]] {
        const Ref<Reference> held = reference;
        coerce_for(reference, value, caller_is_strict());
        reference.value = std::move(value);
        return;
    }
    reference.value = std::move(value);
}

void add_type_source(Reference& reference, const Property& property) {
    if (!reference.type_sources) reference.type_sources = new TypeSources;
    reference.type_sources->properties.push_back(&property);
}

void remove_type_source(Reference& reference, const Property& property) noexcept {
    if (!reference.type_sources) return;
    auto& properties = reference.type_sources->properties;
    if (const auto found = std::ranges::find(properties, &property); found != properties.end()) {
        *found = properties.back();
        properties.pop_back();
    }
    if (properties.empty()) delete std::exchange(reference.type_sources, nullptr);
}

}  // namespace tusk
