#include "ext/standard/html_charset.h"

#include <algorithm>

#include "ext/standard/converter.h"
#include "runtime/errors.h"
#include "runtime/extension_state.h"
#include "runtime/ini.h"

namespace tusk::ext {
namespace {

using Kind = HtmlCharset::Kind;

struct KnownCharset {
    /// In lower case, between spaces.
    std::string_view names;
    HtmlCharset charset;
};

constexpr KnownCharset kCharsets[] = {
    {" iso-8859-1 iso8859-1 ", Kind::Latin1},
    {" iso-8859-15 iso8859-15 ", {Kind::SingleByte, "ISO-8859-15"}},
    {" iso-8859-5 iso8859-5 ", {Kind::SingleByte, "ISO-8859-5"}},
    {" cp1252 windows-1252 1252 ", {Kind::SingleByte, "CP1252"}},
    {" cp1251 windows-1251 win-1251 ", {Kind::SingleByte, "CP1251"}},
    {" cp866 866 ibm866 ", {Kind::SingleByte, "CP866"}},
    {" koi8-r koi8-ru koi8r ", {Kind::SingleByte, "KOI8-R"}},
    {" macroman ", {Kind::SingleByte, "MACINTOSH"}},
    {" big5 950 big5-hkscs ", Kind::Big5},
    {" gb2312 936 ", Kind::Gb2312},
    {" shift_jis sjis 932 sjis-win cp932 ", Kind::ShiftJis},
    {" eucjp euc-jp eucjp-win ", Kind::EucJp},
};

struct CharsetCache : LastingState {
    uint32_t ini_version = 0;
    std::string default_name;
    const char* mapped_name = nullptr;
    std::array<char32_t, 128> upper_half{};
};

std::string_view default_charset_name() {
    auto& cache = state<CharsetCache>();
    if (std::exchange(cache.ini_version, ini().version()) != cache.ini_version) {
        cache.default_name = ini().get_string("internal_encoding");
        if (cache.default_name.empty()) cache.default_name = ini().get_string("default_charset");
    }
    return cache.default_name;
}

bool between(uint8_t byte, uint8_t first, uint8_t last) { return byte >= first && byte <= last; }

}  // namespace

HtmlCharset HtmlCharset::named(const String* given) {
    const std::string_view name = given && !given->is_empty() ? given->view() : default_charset_name();
    if (name == "UTF-8" || name.empty() || ascii::equal_ignoring_case(name, "utf-8")) return Kind::Utf8;
    const std::string word = ' ' + ascii::lowercase(name) + ' ';
    for (const KnownCharset& known : kCharsets) {
        if (known.names.find(word) != kNotFound) return known.charset;
    }
    function_warning("Charset \"{}\" is not supported, assuming UTF-8", name);
    return Kind::Utf8;
}

const std::array<char32_t, 128>& HtmlCharset::upper_half() const {
    auto& cache = state<CharsetCache>();
    if (cache.mapped_name == iconv_name_) return cache.upper_half;
    Converter converter(iconv_name_, "UTF-8");
    for (size_t i = 0; i < cache.upper_half.size(); ++i) {
        const auto byte = static_cast<char>(0x80 + i);
        StringBuilder character;
        converter.convert({&byte, 1}, character);
        cache.upper_half[i] = character.size() == 0 ? kUnmapped : utf8::decode(character.view(), 0).code;
    }
    if (std::string_view(iconv_name_) == "MACINTOSH") {
        // The C library's table differs from Apple's in the increment sign and the logo.
        cache.upper_half[0xc6 - 0x80] = 0x2206;
        cache.upper_half[0xf0 - 0x80] = 0xf8ff;
    }
    cache.mapped_name = iconv_name_;
    return cache.upper_half;
}

utf8::Character HtmlCharset::decode_legacy(std::string_view text, size_t position) const {
    const auto byte_at = [&](size_t i) -> uint8_t { return position + i < text.size() ? text[position + i] : 0; };
    const auto valid_if = [](bool valid, size_t size, size_t skipped = 1) {
        return valid ? utf8::Character{kUnmapped, size} : utf8::Character{utf8::kInvalid, skipped};
    };
    const uint8_t lead = byte_at(0);
    const uint8_t trail = byte_at(1);
    if (lead < 0x80 || kind_ == Kind::Latin1) return {lead, 1};
    const auto never_leads = [](uint8_t byte) { return byte == 0xa0 || byte == 0xff; };
    switch (kind_) {
        case Kind::Big5:
            if (!between(lead, 0x81, 0xfe)) return valid_if(true, 1);
            return valid_if(between(trail, 0x40, 0x7e) || between(trail, 0xa1, 0xfe), 2);
        case Kind::ShiftJis:
            if (!between(lead, 0x81, 0x9f) && !between(lead, 0xe0, 0xfc)) return valid_if(between(lead, 0xa1, 0xdf), 1);
            return valid_if(between(trail, 0x40, 0x7e) || between(trail, 0x80, 0xfc), 2);
        case Kind::Gb2312:
            if (!between(lead, 0xa1, 0xfe)) return valid_if(!never_leads(lead) && !between(lead, 0x8e, 0x8f), 1);
            return valid_if(between(trail, 0xa1, 0xfe), 2, 1 + (never_leads(trail) || between(trail, 0x8e, 0x8f)));
        case Kind::EucJp:
            if (lead == 0x8f) {
                const size_t skipped = never_leads(trail) ? 2 + never_leads(byte_at(2)) : 1;
                return valid_if(between(trail, 0xa1, 0xfe) && between(byte_at(2), 0xa1, 0xfe), 3, skipped);
            }
            if (lead != 0x8e && !between(lead, 0xa1, 0xfe)) return valid_if(!never_leads(lead), 1);
            return valid_if(between(trail, 0xa1, lead == 0x8e ? 0xdf : 0xfe), 2, 1 + never_leads(trail));
        default: return {upper_half()[lead - 0x80], 1};
    }
}

bool HtmlCharset::append(StringBuilder& out, char32_t code) const {
    if (is_utf8()) {
        utf8::append(out, code);
        return true;
    }
    if (kind_ == Kind::SingleByte && code >= 0x80) {
        const auto& half = upper_half();
        code = 0x80 + (std::find(half.begin(), half.end(), code) - half.begin());
    }
    // In the Japanese sets the backslash's byte may be a yen sign.
    const bool is_shared = code >= ' ' && code < 0x7e && (code != '\\' || kind_ < Kind::ShiftJis);
    if (maps_to_unicode() ? code > 0xff : !is_shared) return false;
    out.append(static_cast<char>(code));
    return true;
}

}  // namespace tusk::ext
