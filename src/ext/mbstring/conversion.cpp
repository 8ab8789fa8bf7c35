// Checking, guessing and changing the encoding of text.
#include <algorithm>

#include "ext/mbstring/conversion.h"
#include "ext/mbstring/conversion.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

/// How unlikely a character is in real text.
size_t demerits_of(char32_t code) {
    if (code == utf8::kInvalid) return 1000;
    if (code > 0xffff) return 40;
    if (code >= '!' && code <= '/') return 6;
    if (code < 0x7f) return code >= ' ' || ascii::is_space(static_cast<char>(code)) ? 1 : 30;
    const bool is_common = (code >= 0xa1 && code <= 0x17f) || (code >= 0x370 && code <= 0x6ff) ||
                           (code >= 0x2010 && code <= 0x20ac) || (code >= 0x3000 && code <= 0x30ff) ||
                           (code >= 0xff01 && code <= 0xff5e);
    // Almost any two bytes read as some ideograph, so one counts for more than two letters.
    const bool is_ideograph = (code >= 0x4e00 && code <= 0x9fff) || (code >= 0xac00 && code <= 0xd7a3);
    return is_common ? 1 : (is_ideograph ? 3 : 30);
}

/// The candidate in which `strings` look most like text; earlier ones are favoured. Null if none will do.
const Encoding* guess_encoding(std::span<const Str> strings, const EncodingList& candidates, bool strict) {
    const Encoding* best = nullptr;
    double best_score = 0;
    for (size_t rank = 0; rank < candidates.size(); ++rank) {
        const Encoding& candidate = *candidates[rank];
        const auto is_accepted = [&](const Str& bytes) { return candidate.accepts(*bytes); };
        if (!candidate.is_character_set() || (strict && !std::all_of(strings.begin(), strings.end(), is_accepted)))
            continue;
        if (candidates.size() == 1) return &candidate;
        if (candidate.name == "7bit" || candidate.name == "8bit") continue;
        size_t demerits = 0;
        for (const Str& bytes : strings) {
            const Str text = candidate.decode(*bytes);
            // A byte order mark speaks for the encoding, and what only a lenient reader takes speaks against it.
            constexpr std::string_view kByteOrderMark = "\ufeff";
            if (candidate.codec == Encoding::Codec::Utf7 && !candidate.accepts(*bytes))
                demerits += demerits_of(utf8::kInvalid) / 2;
            for (size_t at = text->view().starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0; at < text->size();
                 at += utf8::announced_size((*text)[at]))
                demerits += demerits_of(utf8::decode(*text, at).code);
        }
        const double score = static_cast<double>(demerits) *
                             (1 + 0.3 * static_cast<double>(rank) / static_cast<double>(candidates.size()));
        if (best && score >= best_score) continue;
        best = &candidate;
        best_score = score;
    }
    return best;
}

/// Null after a warning.
const Encoding* source_encoding(std::span<const Str> strings, const EncodingList& candidates,
                                std::string_view failure) {
    const Encoding* source =
        candidates.size() == 1 ? candidates[0] : guess_encoding(strings, candidates, mb_settings().detects_strictly);
    if (!source) function_warning("{}", failure);
    return source;
}

Str convert(const String& bytes, const Encoding& from, const Encoding& to) {
    if (!from.escapes_bytes() && !to.escapes_bytes()) return to.encode(*from.decode(bytes));
    const Encoding& raw = *Encoding::find("8bit");
    return to.escapes_bytes() ? to.encode(*raw.decode(bytes)) : raw.encode(*from.decode(bytes));
}

bool is_valid_in(const Value& value, const Encoding& encoding) {
    if (value.is_string()) return encoding.accepts(value.as_string());
    if (!value.is_array()) return !value.is_object() && !value.is_resource();
    check_native_stack();
    const RecursionGuard guard(value.as_array());
    if (guard.recursed()) {
        function_warning("Cannot not check circular references");
        return false;
    }
    for (auto [key, element] : value.as_array()) {
        if (!is_valid_in(key.to_value(), encoding) || !is_valid_in(element.deref(), encoding)) return false;
    }
    return true;
}

/// Calls `visit` with the place of each string within `place`. False if that contains itself.
template <class Visit>
bool visit_strings(Value& place, Visit& visit) {
    Value& value = place.deref();
    if (value.is_string()) visit(value);
    if (!value.is_array() && !value.is_object()) return true;
    check_native_stack();
    const auto visit_all = [&](std::span<Value> places) {
        return std::all_of(places.begin(), places.end(), [&](Value& inner) { return visit_strings(inner, visit); });
    };
    if (value.collectable()->gc_bits & Collectable::kVisiting) return false;
    if (value.is_array()) {
        Array& array = value.mutable_array();
        const RecursionGuard guard(array);
        return visit_all(array.mutable_slots());
    }
    Object& object = value.as_object();
    const RecursionGuard guard(object);
    if (object.cls().kind == ClassKind::Enum) return true;
    return visit_all({object.slots(), object.cls().slots.size()}) &&
           (!object.dynamic_properties() || visit_all(object.mutable_dynamic_properties().mutable_slots()));
}

void require_stateless(const Encoding& encoding) {
    const std::string_view name = encoding.name;
    if (!encoding.is_character_set() || name == "JIS" || name == "HZ" || name.starts_with("ISO-2022") ||
        name.starts_with("CP5022") || name.starts_with("UTF-7") || name.starts_with("UTF7")) {
        throw_value_error("{}() does not support the \"{}\" encoding", running_function_name(), name);
    }
}

/// A row of the map that the numeric entity functions take.
struct EntityRange {
    uint32_t first;
    uint32_t last;
    uint32_t offset;
    uint32_t mask;
};

std::vector<EntityRange> entity_ranges(const Array& map) {
    if (map.size() % 4 != 0) throw_argument_value_error(2, "must have a multiple of 4 elements");
    std::vector<uint32_t> numbers;
    for (const Value& element : map.values()) {
        const Value& value = element.deref();
        const bool is_number = value.is_string() ? parse_number(value.as_string()).kind != ParsedNumber::Kind::None
                                                 : value.is_scalar() || value.is_null();
        if (!is_number) throw_argument_value_error(2, "must only be composed of values of type int");
        numbers.push_back(
            static_cast<uint32_t>(value.is_float() ? float_to_int_implicitly(value.as_float()) : to_int(value)));
    }
    std::vector<EntityRange> ranges;
    for (size_t i = 0; i < numbers.size(); i += 4)
        ranges.push_back({numbers[i], numbers[i + 1], numbers[i + 2], numbers[i + 3]});
    return ranges;
}

}  // namespace

Value convert_value(const Value& value, const EncodingList& from, const Encoding& to) {
    if (value.is_string()) {
        const Str bytes = value.as_string();
        const Encoding* source = source_encoding({&bytes, 1}, from, "Unable to detect character encoding");
        return source ? Value(convert(*bytes, *source, to)) : Value(false);
    }
    check_native_stack();
    const Arr array = value.as_array();
    const RecursionGuard guard(*array);
    Arr result = Array::make();
    if (guard.recursed()) {
        function_warning("Cannot convert recursively referenced values");
        return result;
    }
    for (auto [key, place] : *array) {
        const Value name = key.is_int() ? key.to_value() : convert_value(key.to_value(), from, to);
        Value element = place.deref();
        if (element.is_object() || element.is_resource()) {
            function_warning("Object is not supported");
            continue;
        }
        if ((element.is_string() || element.is_array()) && (element = convert_value(element, from, to)).is_false())
            continue;
        if (!name.is_false() && !result->contains(require_key(name)))
            result->add(require_key(name), std::move(element));
    }
    return result;
}

const Encoding* detect_encoding_in(Value& value, const EncodingList& candidates) {
    std::vector<Str> strings;
    auto collect = [&](Value& place) { strings.emplace_back(place.as_string()); };
    visit_strings(value, collect);
    return source_encoding(strings, candidates, "Unable to detect encoding");
}

static Value php_mb_convert_encoding(const Value& string, String& to_encoding, const Value& from_encoding) {
    const Encoding& to = encoding_argument(&to_encoding, 2);
    const Encoding* from = from_encoding.is_string() ? Encoding::find(from_encoding.as_string()) : nullptr;
    if (from && string.is_string()) return convert(string.as_string(), *from, to);
    return convert_value(
        string,
        from_encoding.is_null() ? EncodingList{mb_settings().internal} : encoding_list_argument(from_encoding, 3), to);
}

static Value php_mb_convert_variables(String& to_encoding, const Value& from_encoding, Reference& var,
                                      std::span<Value> vars) {
    const Encoding& to = encoding_argument(&to_encoding, 1);
    const EncodingList candidates = encoding_list_argument(from_encoding, 2);
    const auto visit_variables = [&](auto visit) {
        return visit_strings(var.value, visit) &&
               std::all_of(vars.begin(), vars.end(), [&](Value& other) { return visit_strings(other, visit); });
    };
    std::vector<Str> strings;
    if (!visit_variables([&](Value& place) { strings.emplace_back(place.as_string()); })) {
        function_warning("Cannot handle recursive references");
        return false;
    }
    const Encoding* from = source_encoding(strings, candidates, "Unable to detect encoding");
    if (!from) return false;
    // Taking the strings as they were keeps one that is reached twice from being converted twice.
    size_t next = 0;
    visit_variables([&](Value& place) { place = convert(*strings[next++], *from, to); });
    return Value::string(from->name);
}

static Value php_mb_detect_encoding(String& string, const Value& encodings, bool strict) {
    const EncodingList candidates =
        encodings.is_null() ? mb_settings().detect_order : encoding_list_argument(encodings, 2);
    if (current_frame().argument_count < 3) strict = mb_settings().detects_strictly;
    const Str bytes = string;
    const Encoding* encoding = guess_encoding({&bytes, 1}, candidates, strict);
    return encoding ? Value::string(encoding->name) : Value(false);
}

static bool php_mb_check_encoding(const Value& value, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 2);
    if (!value.is_null()) return is_valid_in(value, encoding);
    function_deprecated("Calling mb_check_encoding() without argument is deprecated");
    return mb_settings().illegal_characters == 0;
}

static Str php_mb_scrub(String& string, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 2);
    return convert(string, encoding, encoding);
}

static Value php_mb_ord(String& string, String* encoding_name) {
    if (string.is_empty()) throw_argument_value_error(1, "must not be empty");
    const Encoding& encoding = encoding_argument(encoding_name, 2);
    if (!encoding.is_utf8()) require_stateless(encoding);
    const Str text = encoding.is_utf8() ? Str(string) : encoding.decode(string);
    const char32_t code = text->is_empty() ? utf8::kInvalid : utf8::decode(*text, 0).code;
    return code == utf8::kInvalid ? Value(false) : Value(uint32_t{code});
}

static Value php_mb_chr(int64_t codepoint, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 2);
    if (!encoding.is_utf8()) require_stateless(encoding);
    if (codepoint < 0 || codepoint > utf8::kLastCodePoint || utf8::is_surrogate(codepoint)) return false;
    StringBuilder text;
    utf8::append(text, codepoint);
    int64_t& failures = mb_settings().illegal_characters;
    const int64_t before = failures;
    Str bytes = encoding.encode(*text.finish());
    return std::exchange(failures, before) == before ? Value(std::move(bytes)) : Value(false);
}

static Str php_mb_encode_numericentity(String& string, const Array& map, String* encoding_name, bool hex) {
    const Encoding& encoding = encoding_argument(encoding_name, 3);
    const std::vector<EntityRange> ranges = entity_ranges(map);
    const Str text = encoding.decode(string);
    StringBuilder out;
    for (size_t at = 0; at < text->size();) {
        const utf8::Character character = utf8::decode(*text, at);
        const auto range = std::find_if(ranges.begin(), ranges.end(), [&](const EntityRange& r) {
            return character.code >= r.first && character.code <= r.last;
        });
        if (range == ranges.end() || character.code == utf8::kInvalid) {
            out.append(text->view().substr(at, character.size));
        } else {
            const uint32_t number = (character.code + range->offset) & range->mask;
            out.append(hex ? fmt::format("&#x{:X};", number) : fmt::format("&#{};", number));
        }
        at += character.size;
    }
    return encoding.encode(*out.finish());
}

static Str php_mb_decode_numericentity(String& string, const Array& map, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 3);
    const std::vector<EntityRange> ranges = entity_ranges(map);
    const Str decoded = encoding.decode(string);
    const String& text = *decoded;
    return encoding.encode(*rewrite_bytes(
        text, [](auto c) { return c == '&'; },
        [&](StringBuilder& out, size_t at) {
            const bool is_numeric = text[at + 1] == '#';
            const int base = is_numeric && ascii::to_lower(text[at + 2]) == 'x' ? 16 : 10;
            const size_t start = at + 2 + (base == 16);
            size_t end = start;
            uint64_t number = 0;
            while (is_numeric && digit_value(text[end]) < base && number <= UINT32_MAX)
                number = number * base + digit_value(text[end++]);
            const bool is_entity = end > start && end - start <= (base == 16 ? 8U : 10U) && number <= UINT32_MAX;
            for (const EntityRange& range : ranges) {
                const uint32_t code = static_cast<uint32_t>(number) - range.offset;
                if (!is_entity || code < range.first || code > range.last) continue;
                code > utf8::kLastCodePoint || utf8::is_surrogate(code) ? out.append(kMalformed)
                                                                        : utf8::append(out, code);
                return end + (text[end] == ';');
            }
            out.append('&');
            return at + 1;
        }));
}

}  // namespace tusk::ext
