#include "ext/session/settings.stub.h"

#include <algorithm>

#include "base/ascii.h"
#include "ext/session/formats.h"
#include "ext/session/session.h"
#include "ext/standard/streams/paths.h"
#include "ext/standard/streams/wrapper.h"
#include "ext/standard/system/setting_checks.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using session::current;

template <class... Args>
bool refuse(Format<Args...> format, const Args&... args) {
    function_warning(format, args...);
    return false;
}

bool is_on(std::string_view value) {
    return ascii::equal_ignoring_case(value, "on") || ascii::equal_ignoring_case(value, "yes") ||
           ascii::equal_ignoring_case(value, "true") || parse_number(value).int_value != 0;
}

bool accept_store(std::string_view value, Ini::Stage stage) {
    if (ascii::equal_ignoring_case(value, "user")) {
        const Severity severity = stage == Ini::Stage::Startup ? Severity::Error : Severity::Warning;
        if (severity == Severity::Error)
            report_without_ending(severity, R"(PHP Startup: Session save handler "user" cannot be set by ini_set())",
                                  {});
        return severity == Severity::Warning && refuse(R"(Session save handler "user" cannot be set by ini_set())");
    }
    return stage == Ini::Stage::Startup || ascii::equal_ignoring_case(value, "files") ||
           refuse(R"(Session save handler "{}" cannot be found)", value);
}

bool accept_path(std::string_view value) {
    if (value.find('\0') != std::string_view::npos) return false;
    for (int fields = 0; fields < 2; ++fields) value.remove_prefix(value.find(';') + 1);
    return value.empty() || is_path_allowed(value);
}

bool accept_name(std::string_view value) {
    const ParsedNumber number = parse_number(value);
    const bool is_numeric = number.kind != ParsedNumber::Kind::None && !number.trailing_data;
    if (!value.empty() && !is_numeric &&
        value.find_first_of(std::string_view("=,;.[ \t\r\n\013\014\0", 12)) == std::string_view::npos)
        return true;
    return refuse(R"(session.name "{}" must not be numeric, empty, contain null bytes or any of the following )"
                  R"(characters "=,;.[ \t\r\n\013\014")",
                  value.substr(0, value.find('\0')));
}

bool accept_id_shape(std::string_view name, std::string_view value, int64_t least, int64_t most) {
    const ParsedNumber number = parse_number(value);
    if (value != Ini::find(name)->default_value) function_deprecated("{} INI setting is deprecated", name);
    if (number.kind == ParsedNumber::Kind::Int && !number.trailing_data && number.int_value >= least &&
        number.int_value <= most)
        return true;
    return refuse(R"(session.configuration "{}" must be between {} and {})", name, least, most);
}

bool accept_frequency(std::string_view value) {
    const int64_t number = parse_number(value).int_value;
    if (number < 0) return refuse("session.upload_progress.freq must be greater than or equal to 0");
    return number <= 100 || !value.ends_with('%') ||
           refuse("session.upload_progress.freq must be less than or equal to 100%");
}

/// The settings that put ids into URLs.
void report_deprecation(std::string_view name, std::string_view value) {
    if (name == "session.use_only_cookies" && !is_on(value))
        function_deprecated("Disabling {} INI setting is deprecated", name);
    if (name == "session.use_trans_sid" && is_on(value))
        function_deprecated("Enabling {} INI setting is deprecated", name);
    if ((name == "session.referer_check" || name.starts_with("session.trans_sid_")) &&
        value != Ini::find(name)->default_value)
        function_deprecated("Usage of {} INI setting is deprecated", name);
}

/// The old value, or false if it may not be changed now.
Value exchange_setting(std::string_view name, const String* value, std::string_view subject) {
    if (value && !current().may_change(subject)) return false;
    Value old = Value::string(ini().get_string(name));
    if (value) change_setting(name, *value, Ini::Stage::Runtime);
    return old;
}

struct CookieOption {
    std::string_view key;
    enum : uint8_t { Number, Text, Flag } kind;

    std::string setting() const { return fmt::format("session.cookie_{}", key); }
};

constexpr CookieOption kCookieOptions[] = {
    {"lifetime", CookieOption::Number}, {"path", CookieOption::Text},        {"domain", CookieOption::Text},
    {"secure", CookieOption::Flag},     {"partitioned", CookieOption::Flag}, {"httponly", CookieOption::Flag},
    {"samesite", CookieOption::Text},
};

/// By lower-case key.
Arr read_cookie_options(const Array& given) {
    Arr options = Array::make();
    for (const auto [key, value] : given) {
        const std::string name = key.is_int() ? "" : ascii::lowercase(key.as_string());
        if (key.is_int()) {
            function_warning("Argument #1 ($lifetime_or_options) must contain only string keys");
        } else if (std::ranges::count(kCookieOptions, name, &CookieOption::key)) {
            options->set_name(name, value.deref());
        } else {
            function_warning(R"(Argument #1 ($lifetime_or_options) contains an unrecognized key "{}")",
                             key.as_string());
        }
    }
    if (options->is_empty()) throw_argument_value_error(1, "must contain at least 1 valid key");
    return options;
}

}  // namespace

bool session::accept_setting(std::string_view name, std::string_view value, Ini::Stage stage) {
    const bool is_runtime = stage == Ini::Stage::Runtime;
    if (is_runtime && !name.starts_with("session.trans_sid_") && (Ini::find(name)->access & IniSetting::kUser) &&
        !current().may_change("Session ini settings"))
        return false;
    report_deprecation(name, value);
    const int64_t number = parse_quantity(value);
    if (name == "session.save_handler") return accept_store(value, stage);
    if (name == "session.serialize_handler")
        return !is_runtime || DataFormat::find(value) || refuse(R"(Serialization handler "{}" cannot be found)", value);
    if (name == "session.save_path") return !is_runtime || accept_path(value);
    if (name == "session.name") return accept_name(value);
    if (name == "session.sid_length") return accept_id_shape(name, value, 22, kLongestId);
    if (name == "session.sid_bits_per_character") return accept_id_shape(name, value, 4, 6);
    if (name == "session.upload_progress.freq") return accept_frequency(value);
    if (name == "session.cookie_lifetime") return number >= 0 || refuse("CookieLifetime cannot be negative");
    if (name == "session.gc_probability") return number >= 0 || refuse("{} must be greater than or equal to 0", name);
    if (name == "session.gc_divisor") return number > 0 || refuse("{} must be greater than 0", name);
    return true;
}

static Value php_session_name(String* name) {
    if (name) require_path(*name);
    return exchange_setting("session.name", name, "Session name");
}

static Value php_session_module_name(String* name) {
    if (name) require_path(*name);
    if (name && !current().may_change("Session save handler module")) return false;
    if (name && ascii::equal_ignoring_case(*name, "user")) throw_argument_value_error(1, R"(cannot be "user")");
    if (name && !ascii::equal_ignoring_case(*name, "files"))
        return refuse(R"(Session handler module "{}" cannot be found)", *name);
    Value old = Value::string(ascii::lowercase(ini().get_string("session.save_handler")));
    if (name) ini().set("session.save_handler", *name);
    return old;
}

static Value php_session_save_path(String* path) {
    if (path) require_path(*path);
    return exchange_setting("session.save_path", path, "Session save path");
}

static Value php_session_cache_limiter(String* limiter) {
    return exchange_setting("session.cache_limiter", limiter, "Session cache limiter");
}

static Value php_session_cache_expire(std::optional<int64_t> minutes) {
    const int64_t old = ini().get_int("session.cache_expire");
    if (!minutes) return old;
    if (!current().may_change("Session cache expiration")) return current().is_active() ? Value(old) : Value(false);
    ini().set("session.cache_expire", format_int(*minutes).view());
    return old;
}

static Arr php_session_get_cookie_params() {
    Arr options = Array::make(std::size(kCookieOptions));
    for (const CookieOption& option : kCookieOptions) {
        const std::string setting = option.setting();
        options->set_name(option.key, option.kind == CookieOption::Number ? Value(ini().get_int(setting))
                                      : option.kind == CookieOption::Flag ? Value(ini().get_bool(setting))
                                                                          : Value::string(ini().get_string(setting)));
    }
    return options;
}

static bool php_session_set_cookie_params(const Value& first, String* path, String* domain, std::optional<bool> secure,
                                          std::optional<bool> http_only) {
    if (!ini().get_bool("session.use_cookies"))
        return refuse("Session cookies cannot be used when session.use_cookies is disabled");
    if (!current().may_change("Session cookie parameters")) return false;
    Arr options = Array::make();
    const auto add = [&](uint32_t position, std::string_view key, const Value& value) {
        if (first.is_array())
            throw_argument_value_error(position, "must be null when argument #1 ($lifetime_or_options) is an array");
        options->set_name(key, value);
    };
    if (path) add(2, "path", *path);
    if (domain) add(3, "domain", *domain);
    if (secure) add(4, "secure", *secure);
    if (http_only) add(5, "httponly", *http_only);
    if (first.is_array()) {
        options = read_cookie_options(first.as_array());
    } else {
        add(1, "lifetime", first);
    }
    return std::ranges::all_of(kCookieOptions, [&](const CookieOption& option) {
        const Value* value = options->find_name(option.key);
        if (!value) return true;
        const Str text = option.kind == CookieOption::Flag ? int_to_string(to_bool(*value)) : to_string(*value);
        return change_setting(option.setting(), *text, Ini::Stage::Runtime);
    });
}

}  // namespace tusk::ext
