// The C library's locale.
#include "ext/standard/locale.h"

#include <langinfo.h>

#include <clocale>

#include "ext/standard/locale.stub.h"
#include "runtime/convert.h"
#include "runtime/embedding.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"

namespace tusk::ext {
namespace {

/// PHP starts with a UTF-8 LC_CTYPE. Loading that is put off until a script could notice.
struct LocaleInUse : ExtensionState {
    LocaleInUse() {
        if (is_ours) std::setlocale(LC_CTYPE, "C.UTF-8");
    }
    ~LocaleInUse() override {
        if (is_ours) std::setlocale(LC_ALL, "C");
    }

    /// An embedded script finds no locale but the one that its host has set.
    const bool is_ours = !state<Embedding>().is_embedded;
};

const char* try_locale(int category, const Value& candidate) {
    constexpr size_t kLongestName = 254;
    const Str name = to_string(candidate);
    if (!state<LocaleInUse>().is_ours) {
        const char* current = std::setlocale(category, nullptr);
        return current && (*name == "0" || *name == current) ? current : nullptr;
    }
    if (name->size() <= kLongestName) return std::setlocale(category, *name == "0" ? nullptr : name->c_str());
    function_warning("Specified locale name is too long");
    return nullptr;
}

void check_locale_argument(const Value& locales, uint32_t position) {
    if (locales.is_array() || locales.is_string() || locales.is_null()) return;
    const bool converts = locales.is_scalar() || (locales.is_object() && locales.as_object().cls().magic.to_string);
    if (!converts || caller_is_strict()) {
        throw_argument_type_error(position, "must be of type array|string|null, {} given", value_name(locales));
    }
}

const char* try_locales(int category, const Value& locales) {
    if (!locales.is_array()) return try_locale(category, locales);
    for (const Value& candidate : locales.as_array().values()) {
        if (const char* name = try_locale(category, candidate)) return name;
    }
    return nullptr;
}

Arr grouping_of(std::string_view sizes) {
    Arr list = Array::make(sizes.size());
    for (const char size : sizes) list->fill(int{size});
    return list;
}

bool is_known_item(int64_t item) {
    return (item >= ABDAY_1 && item <= ERA_T_FMT) || (item >= INT_CURR_SYMBOL && item <= CRNCYSTR) ||
           (item >= RADIXCHAR && item <= GROUPING) || (item >= YESEXPR && item <= NOSTR) || item == CODESET;
}

}  // namespace

void start_using_locale() { state<LocaleInUse>(); }

static Value php_setlocale(int64_t category, const Value& locales, std::span<Value> rest) {
    check_locale_argument(locales, 2);
    for (uint32_t i = 0; i < rest.size(); ++i) check_locale_argument(rest[i], i + 3);
    state<LocaleInUse>();
    const char* name = try_locales(static_cast<int>(category), locales);
    for (size_t i = 0; !name && i < rest.size(); ++i) name = try_locales(static_cast<int>(category), rest[i]);
    return name ? Value::string(name) : Value(false);
}

static Arr php_localeconv() {
    const std::lconv& locale = *std::localeconv();
    Arr result = Array::make();
    result->set_name("decimal_point", Value::string(locale.decimal_point));
    result->set_name("thousands_sep", Value::string(locale.thousands_sep));
    result->set_name("int_curr_symbol", Value::string(locale.int_curr_symbol));
    result->set_name("currency_symbol", Value::string(locale.currency_symbol));
    result->set_name("mon_decimal_point", Value::string(locale.mon_decimal_point));
    result->set_name("mon_thousands_sep", Value::string(locale.mon_thousands_sep));
    result->set_name("positive_sign", Value::string(locale.positive_sign));
    result->set_name("negative_sign", Value::string(locale.negative_sign));
    result->set_name("int_frac_digits", int{locale.int_frac_digits});
    result->set_name("frac_digits", int{locale.frac_digits});
    result->set_name("p_cs_precedes", int{locale.p_cs_precedes});
    result->set_name("p_sep_by_space", int{locale.p_sep_by_space});
    result->set_name("n_cs_precedes", int{locale.n_cs_precedes});
    result->set_name("n_sep_by_space", int{locale.n_sep_by_space});
    result->set_name("p_sign_posn", int{locale.p_sign_posn});
    result->set_name("n_sign_posn", int{locale.n_sign_posn});
    result->set_name("grouping", grouping_of(locale.grouping));
    result->set_name("mon_grouping", grouping_of(locale.mon_grouping));
    return result;
}

static Value php_nl_langinfo(int64_t item) {
    state<LocaleInUse>();
    if (is_known_item(item)) return Value::string(nl_langinfo(static_cast<nl_item>(item)));
    function_warning("Item '{}' is not valid", item);
    return false;
}

static int64_t php_strcoll(String& string1, String& string2) { return std::strcoll(string1.c_str(), string2.c_str()); }

}  // namespace tusk::ext
