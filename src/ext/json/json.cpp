#include "ext/json/codec.h"
#include "ext/json/json.stub.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/symbols.h"

namespace tusk::ext {

static JsonError& last_error() {
    struct LastError : ExtensionState {
        JsonError error = JsonError::None;
    };
    return state<LastError>().error;
}

static std::string_view message_of(JsonError error) {
    switch (error) {
        case JsonError::None: break;
        case JsonError::Depth: return "Maximum stack depth exceeded";
        case JsonError::StateMismatch: return "State mismatch (invalid or malformed JSON)";
        case JsonError::ControlCharacter: return "Control character error, possibly incorrectly encoded";
        case JsonError::Syntax: return "Syntax error";
        case JsonError::Utf8: return "Malformed UTF-8 characters, possibly incorrectly encoded";
        case JsonError::Recursion: return "Recursion detected";
        case JsonError::InfOrNan: return "Inf and NaN cannot be JSON encoded";
        case JsonError::UnsupportedType: return "Type is not supported";
        case JsonError::InvalidPropertyName: return "The decoded property name is invalid";
        case JsonError::Utf16: return "Single unpaired UTF-16 surrogate in unicode escape";
        case JsonError::NonBackedEnum: return "Non-backed enums have no default serialization";
    }
    return "No error";
}

static void record_outcome(JsonError error, bool throws) {
    if (!throws) {
        last_error() = error;
    } else if (error != JsonError::None) {
        throw_object(make_exception(builtin_class("JsonException"), message_of(error), static_cast<int64_t>(error)));
    }
}

static void check_depth(int64_t depth, uint32_t position) {
    if (depth <= 0) throw_argument_value_error(position, "must be greater than 0");
    if (depth > INT32_MAX) throw_argument_value_error(position, "must be less than {}", INT32_MAX);
}

static Value php_json_encode(const Value& value, int64_t flags, int64_t depth) {
    const JsonOptions options{flags, static_cast<int32_t>(depth)};
    JsonResult result = encode_json(value, options);
    const bool is_partial = options.has(JsonOption::PartialOutput);
    record_outcome(result.error, options.has(JsonOption::ThrowOnError) && !is_partial);
    return result.error == JsonError::None || is_partial ? std::move(result.value) : Value(false);
}

static Value php_json_decode(String& json, std::optional<bool> associative, int64_t depth, int64_t flags) {
    if (associative) flags = (flags & ~static_cast<int64_t>(JsonOption::ObjectAsArray)) | *associative;
    const JsonOptions options{flags, depth};
    record_outcome(JsonError::None, options.has(JsonOption::ThrowOnError));
    if (!json.is_empty()) check_depth(depth, 3);
    JsonResult result = decode_json(json, options);
    record_outcome(result.error, options.has(JsonOption::ThrowOnError));
    return std::move(result.value);
}

static bool php_json_validate(String& json, int64_t depth, int64_t flags) {
    if (flags != 0 && flags != static_cast<int64_t>(JsonOption::IgnoreInvalidUtf8)) {
        throw_argument_value_error(3, "must be a valid flag (allowed flags: JSON_INVALID_UTF8_IGNORE)");
    }
    last_error() = JsonError::None;
    if (!json.is_empty()) check_depth(depth, 2);
    last_error() = validate_json(json, {flags, depth});
    return last_error() == JsonError::None;
}

static int64_t php_json_last_error() { return static_cast<int64_t>(last_error()); }
static Str php_json_last_error_msg() { return String::make(message_of(last_error())); }

}  // namespace tusk::ext
