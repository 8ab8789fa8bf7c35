#include "runtime/convert.h"

#include <charconv>
#include <cmath>

#include "runtime/closure.h"
#include "runtime/engine.h"
#include "runtime/properties.h"
#include "runtime/string_builder.h"

namespace tusk {
namespace {

void warn_if_nan(const Value& value, std::string_view type) {
    if (value.is_float() && std::isnan(value.as_float())) warning("unexpected NAN value was coerced to {}", type);
}

std::optional<Value> native_cast(Object& object, Type type) {
    NativeObject* native = object.native();
    return native ? native->cast(type) : std::nullopt;
}

Value object_to_number(Object& object, Type type) {
    if (std::optional<Value> number = native_cast(object, type)) return *number;
    warning("Object of class {} could not be converted to {}", object.cls().display_name(),
            type == Type::Int ? "int" : "float");
    return type == Type::Int ? Value(1) : Value(1.0);
}

int64_t cast_to_int(double number) {
    if (!fits_int(number)) {
        warning("The float {} is not representable as an int, cast occurred",
                format_double(number, kShortestPrecision).view());
    }
    return float_to_int(number);
}

Str object_to_string(Object& object) {
    if (Function* method = object.cls().magic.to_string) return to_string(call_method(object, *method));
    if (std::optional<Value> text = native_cast(object, Type::String)) return text->as_string();
    throw_error("Object of class {} could not be converted to string", object.cls().display_name());
}

/// Property tables have only string keys, and arrays have no numeric ones.
template <class Convert>
Arr with_keys(const Array& source, bool is_unchanged, Convert convert) {
    if (is_unchanged) return source;
    Arr result = Array::make(source.size());
    for (auto [key, value] : source) {
        const Str name = key.is_int() ? int_to_string(key.as_int()) : Str(key.as_string());
        result->set(convert(*name), value.as_element());
    }
    return result;
}

}  // namespace

bool detail::to_bool(const Value& value) {
    switch (value.type()) {
        case Type::Int: return value.as_int() != 0;
        case Type::Float: {
            const bool truth = value.as_float() != 0;
            warn_if_nan(value, "bool");
            return truth;
        }
        case Type::String: {
            const String& text = value.as_string();
            return text.size() > 1 || (text.size() == 1 && text[0] != '0');
        }
        case Type::Array: return !value.as_array().is_empty();
        case Type::Object: return native_cast(value.as_object(), Type::True).value_or(true).is_true();
        case Type::Resource: return true;
        case Type::Reference: return tusk::to_bool(value.deref());
        default: return value.is_true();
    }
}

int64_t detail::to_int(const Value& value) {
    switch (value.type()) {
        case Type::Float: return cast_to_int(value.as_float());
        case Type::String: {
            const ParsedNumber number = parse_number(value.as_string());
            return number.kind == ParsedNumber::Kind::Float ? float_to_int_saturating(number.float_value)
                                                            : number.int_value;
        }
        case Type::Object: return object_to_number(value.as_object(), Type::Int).as_int();
        case Type::Resource: return value.as_resource().id();
        case Type::Reference: return tusk::to_int(value.deref());
        default: return tusk::to_bool(value);
    }
}

double detail::to_float(const Value& value) {
    switch (value.type()) {
        case Type::String: {
            const std::string_view text = value.as_string();
            return parse_double_prefix(text.substr(std::min(text.find_first_not_of(" \t\n\r\v\f"), text.size())));
        }
        case Type::Object: return object_to_number(value.as_object(), Type::Float).as_float();
        case Type::Reference: return tusk::to_float(value.deref());
        default: return static_cast<double>(tusk::to_int(value));
    }
}

Str detail::to_string(const Value& value) {
    switch (value.type()) {
        case Type::True: return String::character('1');
        case Type::Int: return int_to_string(value.as_int());
        case Type::Float: {
            Str text = float_to_string(value.as_float());
            warn_if_nan(value, "string");
            return text;
        }
        case Type::Array: warning("Array to string conversion"); return intern("Array");
        case Type::Object: return object_to_string(value.as_object());
        case Type::Resource: return String::make(fmt::format("Resource id #{}", value.as_resource().id()));
        case Type::Reference: return tusk::to_string(value.deref());
        default: return String::empty();
    }
}

Arr to_array(const Value& operand) {
    const Value value = operand.deref();
    if (value.is_array()) return value.as_array();
    if (value.is_null_or_undefined()) return Array::empty();
    if (!value.is_object() || Closure::cast(value.as_object())) {
        warn_if_nan(value, "array");
        return Array::list({value});
    }
    Arr properties = properties_for(value.as_object(), PropertyPurpose::ArrayCast);
    // No declared name is a number.
    const Array* declared = value.as_object().cls().slot_names;
    const bool has_declared_names =
        declared && properties->keys() == declared->keys() && properties->end_position() <= declared->size();
    return has_declared_names ? properties : with_array_keys(*properties);
}

Arr with_array_keys(const Array& properties) {
    bool is_unchanged = true;
    for (auto [key, value] : properties) is_unchanged &= key.is_int() || !Key::may_be_integer(key.as_string());
    return with_keys(properties, is_unchanged, Key::of);
}

Ref<Object> to_object(const Value& operand) {
    const Value value = operand.deref();
    if (value.is_object()) return value.as_object();
    Ref<Object> object = make_std_class();
    if (value.is_array()) {
        bool is_unchanged = true;
        for (auto [key, element] : value.as_array()) is_unchanged &= key.is_string();
        object->set_dynamic_properties(with_keys(value.as_array(), is_unchanged, Key::name));
    } else if (!value.is_null_or_undefined()) {
        warn_if_nan(value, "object");
        object->mutable_dynamic_properties().set_name("scalar", value);
    }
    return object;
}

Value to_number(const Value& operand) {
    const Value& value = operand.deref();
    if (value.is_number() || value.is_array()) return value;
    if (!value.is_string()) return to_int(value);
    const ParsedNumber number = parse_number(value.as_string());
    return number.kind == ParsedNumber::Kind::Float ? Value(number.float_value) : Value(number.int_value);
}

Str int_to_string(int64_t number) {
    char digits[20];
    return String::make({digits, std::to_chars(digits, std::end(digits), number).ptr});
}

Str float_to_string(double number) { return String::make(format_double(number, engine().ini.precision).view()); }

void append_as_string(StringBuilder& builder, const Value& value) {
    if (value.is_string()) {
        builder.append(value.as_string().view());
    } else if (value.is_int()) {
        builder.append_int(value.as_int());
    } else {
        builder.append(to_string(value)->view());
    }
}

int64_t float_to_int(double number) {
    if (fits_int(number)) return static_cast<int64_t>(number);
    if (!std::isfinite(number)) return 0;
    const auto magnitude = static_cast<uint64_t>(std::fmod(std::fabs(number), 0x1p64));
    return static_cast<int64_t>(number < 0 ? -magnitude : magnitude);
}

int64_t float_to_int_saturating(double number) {
    if (fits_int(number) || !std::isfinite(number)) return float_to_int(number);
    return number > 0 ? INT64_MAX : INT64_MIN;
}

int64_t float_to_int_implicitly(double number) {
    const int64_t result = cast_to_int(number);
    if (std::isnan(number) || (fits_int(number) && static_cast<double>(result) != number)) {
        deprecated("Implicit conversion from float {} to int loses precision",
                   format_double(number, kShortestPrecision).view());
    }
    return result;
}

int64_t float_string_to_int_implicitly(double number, const String& text) {
    const int64_t result = float_to_int_saturating(number);
    if (static_cast<double>(result) != number) {
        deprecated("Implicit conversion from float-string \"{}\" to int loses precision", text);
    }
    return result;
}

std::optional<Key> to_key(const Value& value) {
    switch (value.type()) {
        case Type::Int: return Key(value.as_int());
        case Type::String: return Key::of(value.as_string());
        case Type::False:
        case Type::True: return Key(value.is_true());
        case Type::Float: return Key(float_to_int_implicitly(value.as_float()));
        case Type::Undefined:
        case Type::Null:
            deprecated("Using null as an array offset is deprecated, use an empty string instead");
            return Key::name(String::empty());
        case Type::Resource: {
            const int64_t id = value.as_resource().id();
            warning("Resource ID#{0} used as offset, casting to integer ({0})", id);
            return Key(id);
        }
        case Type::Reference: return to_key(value.deref());
        default: return std::nullopt;
    }
}

Key require_key(const Value& value) {
    if (const std::optional<Key> key = to_key(value)) return *key;
    throw_type_error("Cannot access offset of type {} on array", type_name(value));
}

std::string_view type_name(const Value& value) {
    switch (value.type()) {
        case Type::False:
        case Type::True: return "bool";
        case Type::Int: return "int";
        case Type::Float: return "float";
        case Type::String: return "string";
        case Type::Array: return "array";
        case Type::Object: return value.as_object().cls().display_name();
        case Type::Resource: return "resource";
        case Type::Reference: return type_name(value.deref());
        default: return "null";
    }
}

std::string_view value_name(const Value& value) {
    if (value.deref().is_bool()) return value.deref().is_true() ? "true" : "false";
    return type_name(value);
}

}  // namespace tusk
