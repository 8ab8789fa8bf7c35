// Making and assigning PHP references, which typed properties may constrain.
#pragma once

#include <string>
#include <vector>

#include "runtime/value.h"

namespace tusk {

struct Property;

struct TypeSources {
    std::vector<const Property*> properties;
};

/// Turns a variable or element into a reference if it is not one. Undefined becomes null.
Reference& make_reference(Value& place);

/// Coerces `value` to the types of the properties that share `reference`, or throws PHP's TypeError.
void coerce_for(const Reference& reference, Value& value, bool strict);

/// `$reference = $value`: how a builtin writes to a parameter by reference.
void assign(Reference& reference, Value value);
/// `$place = $value` for a variable or element, which may hold a reference.
inline void assign(Value& place, Value value) {
    if (place.is_reference()) {
        assign(place.as_reference(), std::move(value));
    } else {
        place = std::move(value);
    }
}

/// Ends an assignment to a place that holds no reference; see `write_property`.
inline Value replace(Value& place, Value value, Value* stored) {
    if (stored) *stored = value;
    return std::exchange(place, std::move(value));
}

/// "property C::$p of type int", for messages.
std::string describe_typed(const Property& property);

void add_type_source(Reference& reference, const Property& property);
void remove_type_source(Reference& reference, const Property& property) noexcept;

}  // namespace tusk
