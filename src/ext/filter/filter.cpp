#include "ext/filter/filter.stub.h"

#include "ext/filter/filters.h"
#include "ext/filter/input.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "vm/scripts.h"

namespace tusk::ext {
namespace {

using namespace filter;

constexpr int64_t kDefaultFilter = 516;
constexpr int64_t kCallbackFilter = 1024;

Result apply_callback(String& text, const Settings& settings) {
    const Callable callback = Callable::resolve(settings.options);
    if (!callback) throw_type_error("{}(): Option must be a valid callback", running_function_name());
    return callback(text);
}

struct Filter {
    std::string_view name;
    int64_t id;
    Result (*apply)(String&, const Settings&);
};

constexpr Filter kFilters[] = {
    {"int", 257, validate_int},
    {"boolean", 258, validate_bool},
    {"float", 259, validate_float},
    {"validate_regexp", 272, validate_regexp},
    {"validate_domain", 277, validate_domain},
    {"validate_url", 273, validate_url},
    {"validate_email", 274, validate_email},
    {"validate_ip", 275, validate_ip},
    {"validate_mac", 276, validate_mac},
    {"string", 513, sanitize_string},
    {"stripped", 513, sanitize_string},
    {"encoded", 514, sanitize_encoded},
    {"special_chars", 515, sanitize_special_chars},
    {"full_special_chars", 522, sanitize_full_special_chars},
    {"unsafe_raw", kDefaultFilter, sanitize_raw},
    {"email", 517, sanitize_email},
    {"url", 518, sanitize_url},
    {"number_int", 519, sanitize_int},
    {"number_float", 520, sanitize_float},
    {"add_slashes", 523, sanitize_slashes},
    {"callback", kCallbackFilter, apply_callback},
};

/// Null, after a warning, if there is none.
const Filter* find_filter(int64_t id) {
    for (const Filter& filter : kFilters) {
        if (filter.id == id) return &filter;
    }
    function_warning("Unknown filter with ID {}", id);
    return nullptr;
}

/// A filter with its flags and options.
class Rule {
public:
    /// `description` is the flags or an array; without `id` it is the filter's id or an array.
    Rule(std::optional<int64_t> id, const Value& description, int64_t default_flags, uint32_t position) {
        settings_.flags = default_flags;
        if (description.is_array()) {
            read(id, description.as_array());
        } else if (id) {
            set_flags(description.as_int());
        } else {
            id = to_int(description);
        }
        if (settings_.has(kNullOnFailure) && settings_.has(kThrowOnFailure))
            throw_argument_value_error(position, "cannot use both FILTER_NULL_ON_FAILURE and FILTER_THROW_ON_FAILURE");
        filter_ = find_filter(id.value_or(kDefaultFilter));
        if (!filter_) filter_ = find_filter(kDefaultFilter);
    }

    Value apply(const Value& value) const {
        if (value.is_array())
            return settings_.has(kRequireScalar) ? fail("not a scalar value (got an array)") : apply_to_all(value);
        if (settings_.has(kRequireArray)) return fail("not an array (got {})", type_name(value));
        Value result = apply_to_one(value);
        return settings_.has(kForceArray) ? Value(Array::list({result})) : result;
    }

    Value result_for_missing(const String& name) const {
        if (const Value* fallback = settings_.option("default")) return *fallback;
        if (settings_.has(kThrowOnFailure))
            throw_exception("Filter\\FilterFailedException", "input value '{}' not found", name);
        // Whichever of null and false does not mean failure.
        return settings_.has(kNullOnFailure) ? Value(false) : Value();
    }

private:
    void set_flags(int64_t flags) {
        settings_.flags = flags & (kRequireArray | kForceArray) ? flags : flags | kRequireScalar;
    }

    void read(std::optional<int64_t>& id, const Array& description) {
        if (const Value* named = description.find_name("filter")) id = to_int(*named);
        if (const Value* options = description.find_name("options")) {
            settings_.options = options->deref();
            if (id == kCallbackFilter) settings_.flags = 0;
        }
        if (const Value* flags = description.find_name("flags")) set_flags(to_int(*flags));
    }

    template <class... Args>
    Value fail(Format<Args...> reason, const Args&... args) const {
        if (settings_.has(kThrowOnFailure)) {
            throw_exception("Filter\\FilterFailedException", "filter validation failed: {}",
                            fmt::vformat(reason, fmt::make_format_args(args...)));
        }
        return settings_.has(kNullOnFailure) ? Value() : Value(false);
    }

    Value apply_to_one(const Value& value) const {
        Value result;
        if (value.is_object() && !value.as_object().cls().magic.to_string) {
            result = fail("object of type {} has no __toString() method", type_name(value));
        } else {
            const Str text = to_string(value);
            Result filtered = filter_->apply(*text, settings_);
            result = filtered ? *std::move(filtered) : fail("filter {} not satisfied by '{}'", filter_->name, *text);
        }
        const bool looks_failed = settings_.has(kNullOnFailure) ? result.is_null() : result.is_false();
        const Value* fallback = looks_failed ? settings_.option("default") : nullptr;
        return fallback ? *fallback : result;
    }

    Value apply_to_all(Value array) const {
        check_native_stack();
        const Value original = array;
        const RecursionGuard guard(original.as_array());
        if (guard.recursed()) return array;
        for (Value& slot : array.mutable_array().mutable_slots()) {
            if (slot.is_undefined()) continue;
            const Value element = slot.deref();
            assign(slot, element.is_array() ? apply_to_all(element) : apply_to_one(element));
        }
        return array;
    }

    const Filter* filter_;
    Settings settings_;
};

const Array* input_variables(int64_t type) {
    if (type < RequestInput::Post || type > RequestInput::Server || type == 3)
        throw_argument_value_error(1, "must be an INPUT_* constant");
    if (const auto define = state<vm::ScriptHooks>().on_superglobal; define && type == RequestInput::Server)
        define("_SERVER");
    RequestInput& input = state<RequestInput>();
    Arr& variables = input.variables[static_cast<size_t>(type)];
    if (!variables && type == RequestInput::Environment && input.load_environment) variables = input.load_environment();
    return variables.get();
}

const Value* find_input(int64_t type, const String& name) {
    const Array* variables = input_variables(type);
    return variables ? variables->find(Key::of(name)) : nullptr;
}

Value filter_array(const Array& values, const Value& definition, bool add_empty) {
    if (definition.is_int()) return Rule(std::nullopt, definition, kRequireArray, 2).apply(values);
    Arr results = Array::make(definition.as_array().size());
    for (const auto [key, description] : definition.as_array()) {
        if (key.is_int()) throw_argument_type_error(2, "must contain only string keys");
        if (key.as_string().is_empty()) throw_argument_value_error(2, "cannot contain empty keys");
        if (const Value* value = values.find(key)) {
            const Rule rule(std::nullopt, Value(description.deref()), kRequireScalar, 2);
            results->set(key, rule.apply(Value(value->deref())));
        } else if (add_empty) {
            results->set(key, Value());
        }
    }
    return results;
}

}  // namespace

static bool php_filter_has_var(int64_t type, String& name) { return find_input(type, name); }

static Value php_filter_input(int64_t type, String& name, int64_t id, const Value& options) {
    if (!find_filter(id)) return false;
    const Value* value = find_input(type, name);
    const Rule rule(id, options, kRequireScalar, 4);
    return value ? rule.apply(*value) : rule.result_for_missing(name);
}

static Value php_filter_var(const Value& value, int64_t id, const Value& options) {
    return find_filter(id) ? Rule(id, options, kRequireScalar, 3).apply(value) : Value(false);
}

static Value php_filter_input_array(int64_t type, const Value& definition, bool add_empty) {
    if (definition.is_int() && !find_filter(definition.as_int())) return false;
    const Array* variables = input_variables(type);
    return variables ? filter_array(*variables, definition, add_empty) : Value();
}

static Value php_filter_var_array(const Array& values, const Value& definition, bool add_empty) {
    if (definition.is_int() && !find_filter(definition.as_int())) return false;
    return filter_array(values, definition, add_empty);
}

static Arr php_filter_list() {
    Arr names = Array::make(std::size(kFilters));
    for (const Filter& filter : kFilters) names->fill(Value::string(filter.name));
    return names;
}

static Value php_filter_id(String& name) {
    for (const Filter& filter : kFilters) {
        if (name == filter.name) return filter.id;
    }
    return false;
}

}  // namespace tusk::ext
