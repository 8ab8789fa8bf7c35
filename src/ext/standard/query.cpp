#include "ext/standard/query.h"

#include <algorithm>
#include <vector>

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
    ByteSet input_separators{ini().get_string("arg_separator.input")};
    Str output_separator = String::make(ini().get_string("arg_separator.output"));
};

/// The keys that lead to a variable; null stands for "[]".
std::vector<Str> split_variable_name(std::string_view name) {
    size_t at = name.find('[');
    if (at == 0 || name.empty()) return {};
    if (name.find(']', at) == kNotFound) at = kNotFound;
    std::string base(name.substr(0, at));
    std::replace_if(base.begin(), base.end(), [](char c) { return c == ' ' || c == '.' || c == '['; }, '_');
    std::vector<Str> keys{String::make(base)};
    while (at < name.size() && name[at] == '[') {
        const size_t end = name.find(']', at);
        if (end == kNotFound) break;
        const std::string_view key = name.substr(at + 1, end - at - 1);
        keys.push_back(key.empty() || (key.size() == 1 && ascii::is_space(key[0])) ? nullptr : String::make(key));
        at = end + 1;
    }
    // These prefixes promise where a cookie came from, so a name must not gain one by being rewritten.
    for (const std::string_view prefix : {"__Host-", "__Secure-"}) {
        const auto has_prefix = [&](const Str& key) { return key && key->view().starts_with(prefix); };
        if (!name.starts_with(prefix) && std::any_of(keys.begin(), keys.end(), has_prefix)) return {};
    }
    return keys;
}

void add_variable(Array& variables, std::string_view name, Str value) {
    name.remove_prefix(std::min(name.find_first_not_of(' '), name.size()));
    const std::vector<Str> keys = split_variable_name(name);
    if (keys.empty()) return;
    if (const int64_t limit = parsed_settings<QuerySettings>().most_levels; std::ssize(keys) - 1 > limit) {
        variables.remove(Key::of(*keys[0]));
        if (ini().get_bool("display_errors")) return;
        return function_warning(
            "Input variable nesting level exceeded {}. To increase the limit change max_input_nesting_level in "
            "php.ini.",
            limit);
    }
    Value* place = &variables.find_or_add(Key::of(*keys[0]));
    for (const Str& key : std::span(keys).subspan(1)) {
        if (!place->is_array()) *place = Array::make();
        Array& level = place->mutable_array();
        if (!key && level.contains(INT64_MAX)) return;
        place = key ? &level.find_or_add(Key::of(*key)) : &level.append(nullptr);
    }
    *place = std::move(value);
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

Arr parse_query(std::string_view query) {
    const ByteSet separators = parsed_settings<QuerySettings>().input_separators;
    const int64_t limit = parsed_settings<QuerySettings>().most_variables;
    const auto decoded = [](std::string_view text) { return url_decode(*String::make(text), UrlStyle::Form); };
    Arr variables = Array::make();
    query = query.substr(0, query.find('\0'));
    for (int64_t count = 0; query.remove_prefix(separators.span(query)), !query.empty(); ++count) {
        if (count == limit) {
            function_warning("Input variables exceeded {}. To increase the limit change max_input_vars in php.ini.",
                             limit);
            break;
        }
        const std::string_view pair = query.substr(0, separators.span(query, false));
        const size_t equals = pair.find('=');
        add_variable(*variables, decoded(pair.substr(0, equals))->c_str(),
                     decoded(equals == kNotFound ? "" : pair.substr(equals + 1)));
        query.remove_prefix(pair.size());
    }
    return variables;
}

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
