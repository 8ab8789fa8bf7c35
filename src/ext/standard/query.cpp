#include "ext/standard/query.h"

#include "ext/standard/bytes.h"
#include "ext/standard/query.stub.h"
#include "ext/standard/system/parsed_settings.h"
#include "ext/standard/url.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"
#include "runtime/members.h"
#include "runtime/properties.h"

namespace tusk::ext {
namespace {

struct QuerySettings {
    int64_t most_levels = ini().get_int("max_input_nesting_level");
    int64_t most_variables = ini().get_int("max_input_vars");
    Str input_separators = String::make(ini().get_string("arg_separator.input"));
    Str output_separator = String::make(ini().get_string("arg_separator.output"));
};

Arr read_variables(web::FieldReader reader) {
    const int64_t limit = parsed_settings<QuerySettings>().most_variables;
    // A browser sends the cookie of the most specific path first.
    const Repeats repeats =
        reader.syntax() == web::FieldReader::Syntax::Cookies ? Repeats::FirstWins : Repeats::LastWins;
    Arr variables = Array::make();
    for (int64_t count = 0; reader.next(); ++count) {
        if (count == limit) {
            function_warning("{}", too_many_variables(limit));
            break;
        }
        add_variable(*variables, reader.name, Value::string(reader.value), repeats);
    }
    return variables;
}

struct QueryBuilder {
    std::string_view numeric_prefix;
    std::string_view separator;
    UrlStyle style;
    StringBuilder out{};
    /// The encoded name of the value in hand.
    StringBuilder name{};

    void add_members(const Value& container, bool is_nested) {
        check_native_stack();
        const RecursionGuard guard(*container.collectable());
        if (guard.recursed()) return;
        const Arr members = container.is_array() ? Arr(container.as_array())
                                                 : visible_properties(container.as_object(), calling_scope());
        const size_t name_size = name.size();
        for (auto [key, value] : *members) {
            name.append(is_nested ? "%5B" : (key.is_int() && container.is_array() ? numeric_prefix : ""));
            key.is_int() ? name.append_int(key.as_int()) : name.append(*url_encode(key.as_string(), style));
            if (is_nested) name.append("%5D");
            add(value.deref());
            name.truncate(name_size);
        }
    }

    void add(Value value) {
        if (value.is_object() && value.as_object().cls().kind == ClassKind::Enum) {
            const Class& cls = value.as_object().cls();
            if (cls.declaration->backing_type == Type::Undefined) {
                throw_value_error("Unbacked enum {} cannot be converted to a string", *cls.name);
            }
            value = enum_case_value(value.as_object());
        }
        if (value.is_array() || value.is_object()) return add_members(value, true);
        if (!value.is_scalar()) return;
        if (out.size() > 0) out.append(separator);
        out.append(name.view());
        out.append('=');
        value.is_false() ? out.append('0') : out.append(*url_encode(*to_string(value), style));
    }
};

}  // namespace

void add_variable(Array& variables, std::string_view name, Value value, Repeats repeats) {
    const std::optional<web::VariablePath> path = web::VariablePath::of(name);
    if (!path) return;
    const Str variable = String::make(path->variable);
    if (const int64_t limit = parsed_settings<QuerySettings>().most_levels; std::ssize(path->keys) > limit) {
        variables.remove(Key::of(*variable));
        if (ini().get_bool("display_errors")) return;
        return function_warning(
            "Input variable nesting level exceeded {}. To increase the limit change max_input_nesting_level in "
            "php.ini.",
            limit);
    }
    if (repeats == Repeats::FirstWins && path->keys.empty() && variables.contains(Key::of(*variable))) return;
    Value* place = &variables.find_or_add(Key::of(*variable));
    for (const std::string_view key : path->keys) {
        if (!place->is_array()) *place = Array::make();
        Array& level = place->mutable_array();
        if (key.empty() && level.contains(INT64_MAX)) return;
        place = key.empty() ? &level.append(nullptr) : &level.find_or_add(Key::of(*String::make(key)));
    }
    *place = std::move(value);
}

std::string too_many_variables(int64_t limit) {
    return fmt::format("Input variables exceeded {}. To increase the limit change max_input_vars in php.ini.", limit);
}

Arr parse_query(std::string_view query) {
    const Str separators = parsed_settings<QuerySettings>().input_separators;
    return read_variables({query.substr(0, query.find('\0')), web::FieldReader::Syntax::Form, *separators});
}

Arr parse_cookies(std::string_view header) { return read_variables({header, web::FieldReader::Syntax::Cookies, ";"}); }

static void php_parse_str(String& string, Reference& result) { assign(result, parse_query(string)); }

static Str php_http_build_query(const Value& data, String& numeric_prefix, String* arg_separator,
                                int64_t encoding_type) {
    constexpr int64_t kRfc3986 = 2;
    if (data.is_object() && data.as_object().cls().kind == ClassKind::Enum) {
        throw_argument_type_error(1, "must not be an enum, {} given", type_name(data));
    }
    Str separator = arg_separator ? Str(*arg_separator) : parsed_settings<QuerySettings>().output_separator;
    if (!arg_separator && separator->is_empty()) separator = String::character('&');
    QueryBuilder builder{numeric_prefix, *separator, encoding_type == kRfc3986 ? UrlStyle::Rfc3986 : UrlStyle::Form};
    builder.add_members(data, false);
    return builder.out.finish();
}

}  // namespace tusk::ext
