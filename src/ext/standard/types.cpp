// Testing, naming and changing the types of values.
#include <cmath>
#include <cstdlib>

#include "base/ascii.h"
#include "ext/standard/bytes.h"
#include "ext/standard/types.stub.h"
#include "runtime/closure.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/symbols.h"

namespace tusk::ext {

static Str php_gettype(const Value& value) {
    switch (value.type()) {
        case Type::False:
        case Type::True: return intern("boolean");
        case Type::Int: return intern("integer");
        case Type::Float: return intern("double");
        case Type::String: return intern("string");
        case Type::Array: return intern("array");
        case Type::Object: return intern("object");
        case Type::Resource: return intern(value.as_resource().is_closed() ? "resource (closed)" : "resource");
        default: return intern("NULL");
    }
}

static Str php_get_debug_type(const Value& value) {
    if (value.is_object()) {
        const Class& cls = value.as_object().cls();
        return cls.is(ClassFlag::Anonymous) ? String::make(cls.display_name()) : Str(*cls.name);
    }
    if (!value.is_resource()) return intern(type_name(value));
    const Resource& resource = value.as_resource();
    return String::make(fmt::format("resource ({})", resource.is_closed() ? "closed" : resource.type_name()));
}

static Value convert_to_named_type(const Value& value, std::string_view type) {
    if (type == "int" || type == "integer") return to_int(value);
    if (type == "float" || type == "double") return to_float(value);
    if (type == "bool" || type == "boolean") return to_bool(value);
    if (type == "string") return to_string(value);
    if (type == "array") return to_array(value);
    if (type == "object") return to_object(value);
    if (type == "resource") throw_value_error("Cannot convert to resource type");
    if (type != "null") throw_argument_value_error(2, "must be a valid type");
    if (value.is_float() && std::isnan(value.as_float())) warning("unexpected NAN value was coerced to null");
    return nullptr;
}

static bool php_settype(Reference& var, String& type) {
    const Value old = var.value;
    assign(var, convert_to_named_type(old, ascii::lowercase(type)));
    return true;
}

static int64_t php_intval(const Value& value, int64_t base) {
    if (int64_t number = 0; base == 10 && value.is_string() && parse_canonical_int(value.as_string(), number))
        return number;
    if (base == 10 || !value.is_string()) return to_int(value);
    if (base < 0 || base == 1 || base > 36) return 0;
    const char* text = value.as_string().c_str();
    while (ascii::is_space(*text)) ++text;
    const size_t sign_size = *text == '-' || *text == '+';
    const bool is_binary = text[sign_size] == '0' && ascii::to_lower(text[sign_size + 1]) == 'b';
    if (!is_binary || (base != 0 && base != 2)) return std::strtoll(text, nullptr, static_cast<int>(base));
    return std::strtoll(String::concat({text, sign_size}, text + sign_size + 2)->c_str(), nullptr, 2);
}

static double php_floatval(const Value& value) { return to_float(value); }
static bool php_boolval(const Value& value) { return to_bool(value); }
static Str php_strval(const Value& value) { return to_string(value); }

static bool php_is_null(const Value& value) { return value.is_null(); }
static bool php_is_bool(const Value& value) { return value.is_bool(); }
static bool php_is_int(const Value& value) { return value.is_int(); }
static bool php_is_float(const Value& value) { return value.is_float(); }
static bool php_is_string(const Value& value) { return value.is_string(); }
static bool php_is_array(const Value& value) { return value.is_array(); }
static bool php_is_object(const Value& value) { return value.is_object(); }
static bool php_is_scalar(const Value& value) { return value.is_scalar(); }
static bool php_is_resource(const Value& value) { return value.is_resource() && !value.as_resource().is_closed(); }

static bool php_is_numeric(const Value& value) {
    if (!value.is_string()) return value.is_number();
    if (value.as_string()[0] > '9') return false;
    const std::string_view text = value.as_string();
    if (scan_until(text, 0, [](auto c) { return (c < '0') | (c > '9'); }) == text.size()) return !text.empty();
    const ParsedNumber number = parse_number(value.as_string());
    return number.kind != ParsedNumber::Kind::None && !number.trailing_data;
}

static bool php_is_iterable(const Value& value) {
    return value.is_array() || (value.is_object() && value.as_object().instance_of("Traversable"));
}

static bool php_is_countable(const Value& value) {
    return value.is_array() || (value.is_object() && value.as_object().cls().magic.count);
}

static bool looks_like_method(const Array& pair) {
    const Value* target = pair.find(0);
    const Value* method = pair.find(1);
    return pair.size() == 2 && target && method && method->deref().is_string() &&
           (target->deref().is_string() || target->deref().is_object());
}

static bool php_is_callable(const Value& value, bool syntax_only, Reference* name) {
    bool callable = false;
    if (value.is_object()) {
        callable = Closure::cast(value.as_object()) || value.as_object().cls().magic.invoke;
    } else if (syntax_only) {
        callable = value.is_string() || (value.is_array() && looks_like_method(value.as_array()));
    } else {
        callable = static_cast<bool>(Callable::resolve(value));
    }
    if (name) assign(*name, callable_name(value));
    return callable;
}

}  // namespace tusk::ext
