#include "ext/filter/filters.h"
#include "ext/standard/bytes.h"
#include "ext/standard/markup.h"

namespace tusk::ext::filter {
namespace {

bool is_low(char c) { return static_cast<uint8_t>(c) < 32; }
bool is_high(char c) { return static_cast<uint8_t>(c) >= 127; }
bool is_among(char c, std::string_view bytes) { return bytes.find(c) != kNotFound; }

template <class Test>
Str keep(const String& text, Test is_kept) {
    StringBuilder out;
    for (const char c : text.view()) {
        if (is_kept(c)) out.append(c);
    }
    return out.size() == text.size() ? Str(text) : out.finish();
}

Str strip(const String& text, const Settings& settings) {
    return keep(text, [&](char c) {
        return !(settings.has(kStripLow) && is_low(c)) && !(settings.has(kStripHigh) && is_high(c)) &&
               !(settings.has(kStripBacktick) && c == '`');
    });
}

/// Strips what the flags say, and writes `specials` and what the flags say as numeric character references.
Str strip_and_encode(const String& text, const Settings& settings, std::string_view specials) {
    const Str stripped = strip(text, settings);
    StringBuilder out;
    for (const char c : stripped->view()) {
        if (is_among(c, specials) || (settings.has(kEncodeLow) && is_low(c)) ||
            (settings.has(kEncodeHigh) && is_high(c)) || (settings.has(kEncodeAmpersand) && c == '&')) {
            out.append("&#");
            out.append_int(static_cast<uint8_t>(c));
            out.append(';');
        } else {
            out.append(c);
        }
    }
    return out.finish();
}

Value null_if_empty(Str text, const Settings& settings) {
    return text->is_empty() && settings.has(kEmptyStringNull) ? Value() : Value(std::move(text));
}

}  // namespace

Result sanitize_string(String& text, const Settings& settings) {
    const Str encoded = strip_and_encode(text, settings, settings.has(kNoEncodeQuotes) ? "" : "'\"");
    return null_if_empty(strip_all_tags(*encoded), settings);
}

Result sanitize_encoded(String& text, const Settings& settings) {
    const Str stripped = strip(text, settings);
    StringBuilder out;
    for (const char c : stripped->view()) {
        if (ascii::is_alnum(c) || is_among(c, "-._")) {
            out.append(c);
        } else {
            append_hex_escape(out, '%', c);
        }
    }
    return out.finish();
}

Result sanitize_special_chars(String& text, const Settings& settings) {
    return strip_and_encode(text, {settings.flags | kEncodeLow, {}}, "'\"<>&");
}

Result sanitize_full_special_chars(String& text, const Settings& settings) {
    constexpr int64_t kEntQuotes = 3;
    return encode_html_entities(text, settings.has(kNoEncodeQuotes) ? 0 : kEntQuotes);
}

Result sanitize_raw(String& text, const Settings& settings) {
    constexpr int64_t kChanges = kStripLow | kStripHigh | kStripBacktick | kEncodeLow | kEncodeHigh | kEncodeAmpersand;
    if (text.is_empty() || !(settings.flags & kChanges)) return null_if_empty(text, settings);
    return strip_and_encode(text, settings, "");
}

Result sanitize_email(String& text, const Settings&) {
    return keep(text, [](char c) { return ascii::is_alnum(c) || is_among(c, "!#$%&'*+-=?^_`{|}~@.[]"); });
}

Result sanitize_url(String& text, const Settings&) {
    return keep(text, [](char c) { return c != ' ' && !is_low(c) && !is_high(c); });
}

Result sanitize_int(String& text, const Settings&) { return sanitize_float(text, {}); }

Result sanitize_float(String& text, const Settings& settings) {
    return keep(text, [&](char c) {
        return ascii::is_digit(c) || c == '+' || c == '-' || (c == '.' && settings.has(kAllowFraction)) ||
               (c == ',' && settings.has(kAllowThousand)) || (is_among(c, "eE") && settings.has(kAllowScientific));
    });
}

Result sanitize_slashes(String& text, const Settings&) { return add_slashes(text); }

}  // namespace tusk::ext::filter
