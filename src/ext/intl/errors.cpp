#include <unicode/uloc.h>
#include <unicode/ustring.h>

#include "ext/intl/errors.stub.h"
#include "ext/intl/icu.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace intl {
namespace {

constexpr size_t kLongestLocale = 156;

struct LastError : ExtensionState, Error {};

}  // namespace

Str to_utf8(std::u16string_view text) {
    Str bytes = String::allocate(text.size() * 3);
    UErrorCode status = U_ZERO_ERROR;
    int32_t size = 0;
    u_strToUTF8WithSub(bytes->data(), clamp_to_int32(static_cast<int64_t>(bytes->size())), &size, text.data(),
                       length_of(text), 0xfffd, nullptr, &status);
    if (U_FAILURE(status)) throw_error("String size overflow");
    String::resize(bytes, static_cast<size_t>(size));
    return bytes;
}

Str Error::describe() const {
    const char* name = code == U_ZERO_ERROR ? "U_ZERO_ERROR" : u_errorName(code);
    return String::make(message.empty() ? name : fmt::format("{}: {}", message, name));
}

const Error& last_error() { return state<LastError>(); }

Call::Call(IntlObject* object) : object_(object) {
    static_cast<Error&>(state<LastError>()) = {};
    if (object) object->error = {};
}

bool Call::fail(UErrorCode code, std::string_view message) {
    const std::string function = running_function_name();
    const Error error{code, message.empty() ? "" : fmt::format("{}(): {}", function, message)};
    static_cast<Error&>(state<LastError>()) = error;
    if (object_) object_->error = error;
    if (const int64_t level = ini().get_int("intl.error_level") & (2 | 8 | 512 | 1024 | 8192 | 16384))
        report(static_cast<Severity>(level & -level), error.message, current_location());
    if (function.ends_with("::__construct")) throw_exception("IntlException", "{}", error.message);
    if (ini().get_bool("intl.use_exceptions")) throw_exception("IntlException", "{}", error.message);
    return false;
}

Text Call::utf16(std::string_view text) {
    if (text.size() >= INT32_MAX) status = U_BUFFER_OVERFLOW_ERROR;
    if (U_FAILURE(status)) return {};
    Text result(text.size() + 1, 0);
    int32_t size = 0;
    u_strFromUTF8(result.data(), length_of(result), &size, text.data(), static_cast<int32_t>(text.size()), &status);
    result.resize(U_SUCCESS(status) ? static_cast<size_t>(size) : 0);
    return result;
}

std::optional<std::string> Call::locale(const String* name) {
    if (!name || name->is_empty()) return default_locale();
    if (name->size() <= kLongestLocale) return name->c_str();
    refuse(fmt::format("Locale string too long, should be no longer than {} characters", kLongestLocale));
    return std::nullopt;
}

std::string default_locale() {
    const std::string_view chosen = ini().get_string("intl.default_locale");
    return std::string(chosen.empty() || chosen.size() > kLongestLocale ? uloc_getDefault() : chosen);
}

void require_known_language(const std::string& locale) {
    if (*uloc_getISO3Language(locale.c_str()) == '\0') throw_argument_value_error(1, R"("{}" is invalid)", locale);
}

uint32_t argument_position(uint32_t position_in_method) {
    return position_in_method + !current_frame().function->scope;
}

void require_unconstructed(bool is_constructed, const Object& object) {
    if (is_constructed) throw_error("{} object is already constructed", object.cls().display_name());
}

}  // namespace intl

static Value constant_INTL_ICU_VERSION() { return Value::string(U_ICU_VERSION); }
static Value constant_INTL_ICU_DATA_VERSION() { return Value::string(U_ICU_DATA_VERSION); }

static int64_t php_intl_get_error_code() { return intl::last_error().code; }
static Str php_intl_get_error_message() { return intl::last_error().describe(); }
static bool php_intl_is_failure(int64_t code) { return code > U_ZERO_ERROR; }
static Str php_intl_error_name(int64_t code) { return String::make(u_errorName(intl::as_enum<UErrorCode>(code))); }

}  // namespace tusk::ext
