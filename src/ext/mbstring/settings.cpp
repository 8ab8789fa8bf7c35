#include "ext/mbstring/settings.h"

#include <algorithm>
#include <cstdlib>

#include "ext/mbstring/settings.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"
#include "runtime/ini.h"

namespace tusk::ext {

namespace {

constexpr MbLanguage kLanguages[] = {
    {"neutral", "neutral", "ASCII,UTF-8", "UTF-8", "BASE64", "BASE64"},
    {"uni", "universal", "ASCII,UTF-8", "UTF-8", "BASE64", "BASE64"},
    {"English", "en", "ASCII,UTF-8", "ISO-8859-1", "Quoted-Printable", "8bit"},
    {"German", "de", "ASCII,UTF-8", "ISO-8859-15", "Quoted-Printable", "8bit"},
    {"Japanese", "ja", "ASCII,JIS,UTF-8,EUC-JP,SJIS", "ISO-2022-JP", "BASE64", "7bit"},
    {"Korean", "ko", "ASCII,UTF-8,EUC-KR,UHC", "ISO-2022-KR", "BASE64", "7bit"},
    {"Simplified Chinese", "zh-cn", "ASCII,UTF-8,EUC-CN,CP936", "HZ", "BASE64", "7bit"},
    {"Traditional Chinese", "zh-tw", "ASCII,UTF-8,EUC-TW,BIG-5", "BIG-5", "BASE64", "8bit"},
    {"Russian", "ru", "ASCII,UTF-8,KOI8-R,Windows-1251,CP866", "KOI8-R", "Quoted-Printable", "8bit"},
    {"Armenian", "hy", "ASCII,UTF-8,ArmSCII-8", "ArmSCII-8", "Quoted-Printable", "8bit"},
    {"Turkish", "tr", "ASCII,UTF-8,ISO-8859-9,Windows-1254", "ISO-8859-9", "Quoted-Printable", "8bit"},
    {"Ukrainian", "ua", "ASCII,UTF-8,KOI8-U", "KOI8-U", "Quoted-Printable", "8bit"},
};

/// By Substitution.
constexpr std::string_view kSubstitutionNames[] = {"", "none", "long", "entity"};

const MbLanguage* find_language(std::string_view name) {
    for (const MbLanguage& language : kLanguages) {
        if (ascii::equal_ignoring_case(language.name, name) || ascii::equal_ignoring_case(language.code, name))
            return &language;
    }
    return nullptr;
}

std::optional<Substitution> find_substitution(std::string_view name) {
    for (size_t i = 1; i < std::size(kSubstitutionNames); ++i) {
        if (ascii::equal_ignoring_case(kSubstitutionNames[i], name)) return static_cast<Substitution>(i);
    }
    return {};
}

/// Adds names between commas, and returns the first that is unknown.
std::optional<std::string_view> add_encodings(EncodingList& list, std::string_view names, const MbLanguage& language) {
    if (names.size() > 2 && names.starts_with('"') && names.ends_with('"')) names = names.substr(1, names.size() - 2);
    for (size_t start = 0; start <= names.size();) {
        std::string_view name = names.substr(start, names.find(',', start) - start);
        start += name.size() + 1;
        name.remove_prefix(std::min(name.find_first_not_of(" \t"), name.size()));
        name = name.substr(0, name.find_last_not_of(" \t") + 1);
        if (ascii::equal_ignoring_case(name, "auto")) {
            add_encodings(list, language.encodings, language);
        } else if (const Encoding* encoding = Encoding::find(name)) {
            list.push_back(encoding);
        } else {
            return name;
        }
    }
    return {};
}

void read_ini(MbSettings& settings) {
    size_t next = 0;
    // The first of these settings that has a value, if that is not what it was.
    const auto changed = [&](std::initializer_list<std::string_view> names) -> const std::string* {
        std::string_view value;
        for (const std::string_view name : names) value = value.empty() ? ini().get_string(name) : value;
        std::optional<std::string>& known = settings.ini_values[next++];
        return known == value ? nullptr : &known.emplace(value);
    };
    const auto encoding_or_utf8 = [](std::string_view name) {
        const Encoding* encoding = name == "UTF-8" ? nullptr : Encoding::find(name);
        return encoding ? encoding : &Encoding::utf8();
    };
    if (const auto* name = changed({"mbstring.internal_encoding", "internal_encoding", "default_charset"}))
        settings.configured = encoding_or_utf8(*name);
    if (!settings.has_chosen_internal) settings.internal = settings.configured;
    if (const auto* name = changed({"mbstring.http_output", "output_encoding", "default_charset"}))
        settings.http_output = *name == "pass" ? nullptr : encoding_or_utf8(*name);
    if (const auto* name = changed({"mbstring.language"}))
        settings.language = find_language(*name) ? find_language(*name) : kLanguages;
    if (const auto* names = changed({"mbstring.http_input", "input_encoding", "default_charset"})) {
        settings.http_input.clear();
        add_encodings(settings.http_input, *names, *settings.language);
    }
    if (const auto* names = changed({"mbstring.detect_order"})) {
        settings.detect_order.clear();
        add_encodings(settings.detect_order, names->empty() ? "auto" : *names, *settings.language);
    }
    if (const auto* value = changed({"mbstring.substitute_character"})) {
        settings.substitution = find_substitution(*value).value_or(Substitution::Character);
        const auto code = static_cast<char32_t>(std::strtoul(value->c_str(), nullptr, 0));
        settings.substitute = ascii::is_digit((*value)[0]) && code <= utf8::kLastCodePoint ? code : '?';
    }
    settings.detects_strictly = ini().get_bool("mbstring.strict_detection");
}

const Encoding& require_encoding(const String& name, uint32_t position) {
    const Encoding* encoding = Encoding::find(name.c_str());
    if (!encoding) throw_argument_value_error(position, "must be a valid encoding, \"{}\" given", name.c_str());
    return *encoding;
}

Value get_or_set(const Encoding*& setting, const String* name) {
    if (!name) return Value::string(setting ? setting->name : "pass");
    setting = &require_encoding(*name, 1);
    return true;
}

}  // namespace

MbSettings& mb_settings() {
    auto& settings = state<MbSettings>();
    if (const uint32_t version = ini().version(); std::exchange(settings.ini_version, version) != version)
        read_ini(settings);
    return settings;
}

void forget_chosen_encoding() {
    auto& settings = state<MbSettings>();
    settings.has_chosen_internal = false;
    settings.ini_version = 0;
}

const Encoding& named_encoding(const String& name, uint32_t position) {
    if (name == "utf-8") return Encoding::utf8();
    // As in PHP, naming the same one again skips the search and the deprecation.
    auto& settings = state<MbSettings>();
    if (settings.last_name && *settings.last_name == name) return *settings.last_named;
    const Encoding& encoding = require_encoding(name, position);
    settings.last_name = name;
    settings.last_named = &encoding;
    if (encoding.codec == Encoding::Codec::Base64) {
        function_deprecated("Handling Base64 via mbstring is deprecated; use base64_encode/base64_decode instead");
    } else if (encoding.codec == Encoding::Codec::QuotedPrintable) {
        function_deprecated(
            "Handling QPrint via mbstring is deprecated; use quoted_printable_encode/quoted_printable_decode instead");
    } else if (encoding.codec == Encoding::Codec::Uuencode) {
        function_deprecated(
            "Handling Uuencode via mbstring is deprecated; use convert_uuencode/convert_uudecode instead");
    } else if (encoding.codec == Encoding::Codec::HtmlEntities) {
        function_deprecated(
            "Handling HTML entities via mbstring is deprecated; use htmlspecialchars, htmlentities, or "
            "mb_encode_numericentity/mb_decode_numericentity instead");
    }
    return encoding;
}

EncodingList known_encodings_in(std::string_view names) {
    EncodingList list;
    return add_encodings(list, names, *mb_settings().language) ? EncodingList() : list;
}

EncodingList encoding_list_argument(const Value& names, uint32_t position) {
    EncodingList list;
    const auto add = [&](std::string_view text) {
        if (const auto unknown = add_encodings(list, text, *mb_settings().language)) {
            throw_argument_value_error(position, "contains invalid encoding \"{}\"", *unknown);
        }
    };
    if (names.is_array()) {
        for (const Value& name : names.as_array().values()) add(*to_string(name));
    } else if (!names.as_string().is_empty()) {
        add(names.as_string());
    }
    if (list.empty()) throw_argument_value_error(position, "must specify at least one encoding");
    return list;
}

static Value php_mb_language(String* name) {
    if (!name) return Value::string(mb_settings().language->name);
    if (!find_language(*name)) {
        ini().set("mbstring.language", "neutral");
        throw_argument_value_error(1, "must be a valid language, \"{}\" given", *name);
    }
    return ini().set("mbstring.language", *name);
}

static Value php_mb_internal_encoding(String* encoding) {
    Value result = get_or_set(mb_settings().internal, encoding);
    if (encoding) mb_settings().has_chosen_internal = true;
    return result;
}

static Value php_mb_http_output(String* encoding) {
    if (!encoding || *encoding != "pass") return get_or_set(mb_settings().http_output, encoding);
    mb_settings().http_output = nullptr;
    return true;
}

static Value php_mb_detect_order(const Value& encodings) {
    if (!encodings.is_null()) {
        mb_settings().detect_order = encoding_list_argument(encodings, 1);
        return true;
    }
    Arr names = Array::make();
    for (const Encoding* encoding : mb_settings().detect_order) names->append(Value::string(encoding->name));
    return names;
}

static Value php_mb_substitute_character(const Value& substitute) {
    MbSettings& settings = mb_settings();
    if (substitute.is_null()) {
        if (settings.substitution == Substitution::Character) return uint32_t{settings.substitute};
        return Value::string(kSubstitutionNames[static_cast<size_t>(settings.substitution)]);
    }
    if (substitute.is_string()) {
        const std::optional<Substitution> mode = find_substitution(substitute.as_string());
        if (!mode) throw_argument_value_error(1, R"(must be "none", "long", "entity" or a valid codepoint)");
        settings.substitution = *mode;
        return true;
    }
    const auto code = static_cast<uint64_t>(substitute.as_int());
    if (code > utf8::kLastCodePoint || utf8::is_surrogate(code))
        throw_argument_value_error(1, "is not a valid codepoint");
    settings.substitution = Substitution::Character;
    settings.substitute = code;
    return true;
}

static Value php_mb_get_info(String& type) {
    const MbSettings& settings = mb_settings();
    Arr info = Array::make(16);
    const auto add = [&](std::string_view name, std::string_view value) { info->set_name(name, Value::string(value)); };
    add("internal_encoding", settings.internal->name);
    if (settings.detected_input) add("http_input", settings.detected_input->name);
    info->set_name("http_output", php_mb_http_output(nullptr));
    add("http_output_conv_mimetypes", ini().get_string("mbstring.http_output_conv_mimetypes"));
    add("mail_charset", settings.language->mail_charset);
    add("mail_header_encoding", settings.language->mail_header_encoding);
    add("mail_body_encoding", settings.language->mail_body_encoding);
    info->set_name("illegal_chars", settings.illegal_characters);
    add("encoding_translation", ini().get_bool("mbstring.encoding_translation") ? "On" : "Off");
    add("language", settings.language->name);
    info->set_name("detect_order", php_mb_detect_order({}));
    info->set_name("substitute_character", php_mb_substitute_character({}));
    add("strict_detection", settings.detects_strictly ? "On" : "Off");

    const std::string name = ascii::lowercase(type);
    if (name == "all") return info;
    if (const Value* value = info->find_name(name)) return *value;
    if (name == "http_input") return {};
    function_warning("argument #1 ($type) must be a valid type");
    return false;
}

static Arr php_mb_list_encodings() {
    Arr names = Array::make(Encoding::all().size());
    for (const Encoding& encoding : Encoding::all()) names->fill(Value::string(encoding.name));
    return names;
}

static Arr php_mb_encoding_aliases(String& encoding) {
    Arr names = Array::make();
    for (std::string_view rest = named_encoding(encoding, 1).aliases; !rest.empty();) {
        const std::string_view alias = rest.substr(0, rest.find(' '));
        names->append(Value::string(alias));
        rest.remove_prefix(std::min(alias.size() + 1, rest.size()));
    }
    return names;
}

static Value php_mb_preferred_mime_name(String& encoding) {
    const std::string_view name = require_encoding(encoding, 1).mime_name;
    if (!name.empty()) return Value::string(name);
    function_warning("No MIME preferred name corresponding to \"{}\"", encoding);
    return false;
}

}  // namespace tusk::ext
