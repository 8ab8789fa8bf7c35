#include "runtime/type.h"

#include <algorithm>
#include <cmath>

#include "base/ascii.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk {
namespace {

const Class* class_named(const String& name, const Class* scope) {
    if (name.size() == 4 && ascii::equal_ignoring_case(name, "self")) return scope;
    if (name.size() == 6 && ascii::equal_ignoring_case(name, "parent")) return scope ? scope->parent : nullptr;
    if (scope && scope->name == &name) return scope;
    return find_class(name);
}

bool matches_classes(const TypeDecl& type, const Object& object, const Class* scope) {
    if (type.likely_class && object.instance_of(*type.likely_class)) return true;
    return std::ranges::any_of(type.classes, [&](const TypeDecl::Intersection& names) {
        return std::ranges::all_of(names, [&](const String* name) {
            const Class* cls = class_named(*name, scope);
            if (!cls || !object.instance_of(*cls)) return false;
            if (names.size() == 1) type.likely_class = cls;
            return true;
        });
    });
}

/// Undefined if no type among `mask` takes the scalar.
Value coerce_scalar(uint32_t mask, const Value& value) {
    Value number = value.is_bool() ? Value(to_int(value)) : value;
    if (value.is_string()) {
        const ParsedNumber parsed = parse_number(value.as_string());
        if (parsed.kind != ParsedNumber::Kind::None && !parsed.trailing_data) number = to_number(value);
    }
    if (number.is_int() && (mask & TypeDecl::kInt)) return number;
    if (number.is_number() && (mask & TypeDecl::kFloat)) return to_float(number);
    if (number.is_float() && (mask & TypeDecl::kInt) && fits_int(number.as_float())) {
        return value.is_string() ? float_string_to_int_implicitly(number.as_float(), value.as_string())
                                 : float_to_int_implicitly(number.as_float());
    }
    if (mask & TypeDecl::kString) return to_string(value);
    if ((mask & TypeDecl::kBool) == TypeDecl::kBool) return to_bool(value);
    return Value::undefined();
}

}  // namespace

bool matches(const TypeDecl& type, const Value& value, const Class* scope, const Class* called) {
    if (type.allows(value.type())) return true;
    if (value.is_object()) {
        if (matches_classes(type, value.as_object(), scope)) return true;
        if ((type.mask & TypeDecl::kStatic) && called && value.as_object().instance_of(*called)) return true;
    }
    return (type.mask & TypeDecl::kCallable) && Callable::resolve(value);
}

bool coerce(const TypeDecl& type, Value& value, bool strict) {
    if (value.is_int() && type.allows(Type::Float)) {
        value = to_float(value);
        return true;
    }
    if (strict) return false;
    if (value.is_object() && type.allows(Type::String) && value.as_object().cls().magic.to_string) {
        value = to_string(value);
        return true;
    }
    if (!value.is_scalar()) return false;
    Value coerced = coerce_scalar(type.mask, Value(value));
    check_pending();
    if (coerced.is_undefined()) return false;
    value = std::move(coerced);
    return true;
}

}  // namespace tusk
