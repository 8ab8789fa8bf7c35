#include <unicode/uloc.h>
#include <unicode/ures.h>

#include "ext/intl/icu.h"
#include "ext/intl/locale.stub.h"
#include "ext/standard/bytes.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

using namespace intl;

using GetPart = int32_t (*)(const char*, char*, int32_t, UErrorCode*);
using GetDisplay = int32_t (*)(const char*, const char*, UChar*, int32_t, UErrorCode*);

/// The tags of RFC 5646 that do not follow its grammar, and what is used for them now.
constexpr std::pair<std::string_view, const char*> kGrandfathered[] = {
    {"art-lojban", "jbo"},   {"cel-gaulish", nullptr}, {"en-GB-oed", "en-GB-oxendict"},
    {"i-ami", "ami"},        {"i-bnn", "bnn"},         {"i-default", nullptr},
    {"i-enochian", nullptr}, {"i-hak", "hak"},         {"i-klingon", "tlh"},
    {"i-lux", "lb"},         {"i-mingo", nullptr},     {"i-navajo", "nv"},
    {"i-pwn", "pwn"},        {"i-tao", "tao"},         {"i-tay", "tay"},
    {"i-tsu", "tsu"},        {"no-bok", "nb"},         {"no-nyn", "nn"},
    {"sgn-BE-FR", "sfb"},    {"sgn-BE-NL", "vgt"},     {"sgn-BR", "bzs"},
    {"sgn-CH-DE", "sgg"},    {"zh-guoyu", "cmn"},      {"zh-hakka", "hak"},
    {"zh-min", nullptr},     {"zh-min-nan", "nan"},    {"zh-xiang", "hsn"},
};

const auto* find_grandfathered(std::string_view locale) {
    const auto* found = std::ranges::find(kGrandfathered, locale, &std::pair<std::string_view, const char*>::first);
    return found == std::end(kGrandfathered) ? nullptr : found;
}

std::string part_of(const std::string& locale, GetPart get) {
    UErrorCode status = U_ZERO_ERROR;
    return read_buffer<char>(status, [&](char* out, int32_t room) { return get(locale.c_str(), out, room, &status); });
}

/// Runs `use` on the locale that the first argument names; null if that is too long.
template <class Use>
Value with_locale(const String& name, Use use) {
    const std::optional<std::string> locale = Call().locale(&require_path(name));
    return locale ? use(*locale) : Value();
}

Value get_part(const String& name, GetPart get) {
    return with_locale(name, [&](const std::string& locale) { return Value::string(part_of(locale, get)); });
}

Value get_subtag(const String& name, GetPart get) { return find_grandfathered(name) ? Value() : get_part(name, get); }

Value display(const String& name, const String* language, GetDisplay get) {
    Call call;
    if (require_path(name).size() > ULOC_FULLNAME_CAPACITY) return call.refuse("name too long");
    if (language && language->size() > ULOC_FULLNAME_CAPACITY) return call.refuse("display name too long");
    std::string locale = name.is_empty() ? default_locale() : name.c_str();
    if (const auto* old = get == uloc_getDisplayName ? nullptr : find_grandfathered(locale)) {
        if (get != uloc_getDisplayLanguage) return false;
        if (old->second) locale = old->second;
    }
    const std::string reader = language ? require_path(*language, 2).c_str() : default_locale();
    return call.text("unable to get locale name", [&](UChar* out, int32_t room) {
        return get(locale.c_str(), reader.c_str(), out, room, &call.status);
    });
}

std::vector<std::string_view> subtags_of(std::string_view text) {
    std::vector<std::string_view> subtags;
    for (size_t start = 0; (start = text.find_first_not_of("-_", start)) != kNotFound; start += subtags.back().size())
        subtags.push_back(text.substr(start, text.find_first_of("-_", start) - start));
    return subtags;
}

bool is_singleton(std::string_view subtag) { return subtag.size() == 1; }

/// Adds "<key>0", "<key>1"... up to the next singleton.
void add_numbered(Array& parts, std::string_view key, std::span<const std::string_view> subtags) {
    for (size_t i = 0; i < subtags.size() && (i == 0 || !is_singleton(subtags[i])); ++i)
        parts.set(Key::name(*String::make(fmt::format("{}{}", key, i))), Value::string(subtags[i]));
}

/// Appends the subtags under `key`, or else under "<key>0", "<key>1"... False if one is not a string.
bool append_subtags(std::string& locale, const Array& parts, std::string_view key, int most) {
    std::vector<const Value*> subtags;
    if (const Value* given = parts.find_name(key); given && given->deref().is_array() && most > 0) {
        for (const Value& subtag : given->deref().as_array().values()) subtags.push_back(&subtag);
    } else if (given) {
        subtags.push_back(given);
    } else {
        for (int i = 0; i < most; ++i) {
            if (const Value* subtag = parts.find_name(fmt::format("{}{}", key, i))) subtags.push_back(subtag);
        }
    }
    if (key == "private" && !subtags.empty()) locale += "_x";
    for (const Value* subtag : subtags) {
        if (!subtag->deref().is_string()) return false;
        if (!locale.empty()) locale += '_';
        locale += subtag->deref().as_string().view();
    }
    return true;
}

/// In lower case and with underscores.
std::string comparable(std::string_view locale, bool canonicalize) {
    std::string result = ascii::lowercase(locale);
    if (canonicalize) result = ascii::lowercase(part_of(result, uloc_canonicalize));
    std::ranges::replace(result, '-', '_');
    return result;
}

}  // namespace

static Str Locale_getDefault(Class&) { return String::make(default_locale()); }

static Value Locale_setDefault(Class&, String& locale) {
    ini().set("intl.default_locale", require_path(locale).is_empty() ? uloc_getDefault() : locale.view());
    return true;
}

static Value Locale_getPrimaryLanguage(Class&, String& name) {
    return find_grandfathered(name) ? Value(name) : get_part(name, uloc_getLanguage);
}
static Value Locale_getScript(Class&, String& name) { return get_subtag(name, uloc_getScript); }
static Value Locale_getRegion(Class&, String& name) { return get_subtag(name, uloc_getCountry); }
static Value Locale_canonicalize(Class&, String& name) { return get_part(name, uloc_canonicalize); }
static Value Locale_addLikelySubtags(Class&, String& name) { return get_part(name, uloc_addLikelySubtags); }
static Value Locale_minimizeSubtags(Class&, String& name) { return get_part(name, uloc_minimizeSubtags); }

static bool Locale_isRightToLeft(Class&, String& name) {
    return with_locale(name, [](const std::string& locale) { return Value(uloc_isRightToLeft(locale.c_str()) != 0); })
        .is_true();
}

static Value Locale_getKeywords(Class&, String& name) {
    return with_locale(name, [](const std::string& locale) -> Value {
        UErrorCode status = U_ZERO_ERROR;
        const Handle<UEnumeration, uenum_close> keys(uloc_openKeywords(locale.c_str(), &status));
        if (!keys) return {};
        Arr keywords = Array::make();
        while (const char* key = uenum_next(keys.get(), nullptr, &status)) {
            const std::string value = read_buffer<char>(status, [&](char* out, int32_t room) {
                return uloc_getKeywordValue(locale.c_str(), key, out, room, &status);
            });
            keywords->set(Key::of(*String::make(key)), Value::string(value));
        }
        return keywords;
    });
}

static Value Locale_getDisplayScript(Class&, String& name, String* in) {
    return display(name, in, uloc_getDisplayScript);
}
static Value Locale_getDisplayRegion(Class&, String& name, String* in) {
    return display(name, in, uloc_getDisplayCountry);
}
static Value Locale_getDisplayName(Class&, String& name, String* in) { return display(name, in, uloc_getDisplayName); }
static Value Locale_getDisplayLanguage(Class&, String& name, String* in) {
    return display(name, in, uloc_getDisplayLanguage);
}
static Value Locale_getDisplayVariant(Class&, String& name, String* in) {
    return display(name, in, uloc_getDisplayVariant);
}

static Value Locale_composeLocale(Class&, const Array& parts) {
    Call call;
    if (parts.is_empty()) return false;
    if (const Value* whole = parts.find_name("grandfathered"); whole && whole->deref().is_string())
        return whole->deref();
    if (!parts.find_name("language")) throw_argument_value_error(1, R"(must contain a "language" key)");
    constexpr std::pair<std::string_view, int> kParts[] = {{"language", 0}, {"extlang", 3},  {"script", 0},
                                                           {"region", 0},   {"variant", 15}, {"private", 15}};
    std::string locale;
    for (const auto& [key, most] : kParts) {
        if (!append_subtags(locale, parts, key, most)) return call.refuse("parameter array element is not a string");
    }
    return Value::string(locale);
}

static Value Locale_parseLocale(Class&, String& name) {
    return with_locale(name, [](const std::string& locale) -> Value {
        Arr parts = Array::make();
        if (find_grandfathered(locale)) {
            parts->set_name("grandfathered", Value::string(locale));
            return parts;
        }
        const std::vector<std::string_view> subtags = subtags_of(locale);
        const auto singleton = std::ranges::find_if(subtags, is_singleton);
        const std::string head(locale.data(), singleton == subtags.end()
                                                  ? locale.size()
                                                  : static_cast<size_t>(singleton->data() - locale.data()));
        const auto add = [&](std::string_view key, GetPart get) {
            if (const std::string part = part_of(head, get); !part.empty()) parts->set_name(key, Value::string(part));
        };
        add("language", uloc_getLanguage);
        add("script", uloc_getScript);
        add("region", uloc_getCountry);
        add_numbered(*parts, "variant", subtags_of(part_of(head, uloc_getVariant)));
        const auto marker =
            std::ranges::find_if(subtags, [](std::string_view subtag) { return subtag == "x" || subtag == "X"; });
        if (marker != subtags.end()) add_numbered(*parts, "private", {marker + 1, subtags.end()});
        return parts;
    });
}

static Value Locale_getAllVariants(Class&, String& name) {
    return with_locale(name, [](const std::string& locale) {
        const std::string text = find_grandfathered(locale) ? "" : part_of(locale, uloc_getVariant);
        Arr variants = Array::make();
        for (const std::string_view variant : subtags_of(text)) variants->append(Value::string(variant));
        return Value(std::move(variants));
    });
}

static Value Locale_filterMatches(Class&, String& tag, String& name, bool canonicalize) {
    if (name == "*") return true;
    return with_locale(name, [&](const std::string& locale) {
        const std::string range = comparable(locale, canonicalize);
        const std::string text = comparable(require_path(tag), canonicalize);
        const char next = text.size() > range.size() ? text[range.size()] : '_';
        return Value(text.starts_with(range) && (next == '_' || (canonicalize && next == '@')));
    });
}

static Value Locale_lookup(Class&, const Array& tags, String& name, bool canonicalize, String* fallback) {
    return with_locale(name, [&](const std::string& locale) -> Value {
        if (tags.is_empty()) return String::empty();
        std::vector<std::pair<std::string, Value>> offers;
        for (const Value& element : tags.values()) {
            const Value& tag = element.deref();
            if (!tag.is_string()) throw_argument_type_error(1, "must only contain string values");
            offers.emplace_back(comparable(tag.as_string(), canonicalize), tag);
        }
        // RFC 4647: drop subtags from the end, and with each a singleton before it.
        for (std::string range = comparable(locale, canonicalize); !range.empty();) {
            for (const auto& [offer, tag] : offers) {
                if (offer == range) return canonicalize ? Value::string(offer) : tag;
            }
            const size_t last = range.find_last_of("_@");
            range.resize(last == kNotFound ? 0 : last - (last >= 2 && range[last - 2] == '_' ? 2 : 0));
        }
        return fallback ? *fallback : String::empty();
    });
}

static Value Locale_acceptFromHttp(Class&, String& header) {
    Call call;
    for (size_t start = 0, end = 0; start < header.size(); start = end + 1) {
        end = std::min(header.view().find(',', start), header.size());
        if (end - start > ULOC_FULLNAME_CAPACITY) return call.refuse("locale string too long");
    }
    const Handle<UEnumeration, uenum_close> available(ures_openAvailableLocales(nullptr, &call.status));
    UAcceptResult outcome = ULOC_ACCEPT_FAILED;
    const std::string locale = read_buffer<char>(call.status, [&](char* out, int32_t room) {
        return uloc_acceptLanguageFromHTTP(out, room, &outcome, header.c_str(), available.get(), &call.status);
    });
    return call.check("failed to find acceptable locale") && outcome != ULOC_ACCEPT_FAILED ? Value::string(locale)
                                                                                           : Value(false);
}

}  // namespace tusk::ext
