#include "ext/mbstring/encoding.h"

#include <algorithm>
#include <charconv>

#include "ext/mbstring/hz.h"
#include "ext/mbstring/kana.h"
#include "ext/mbstring/settings.h"
#include "ext/mbstring/transfer.h"
#include "ext/mbstring/utf7.h"
#include "ext/mbstring/wide.h"
#include "ext/mbstring/windows_jis.h"
#include "ext/standard/converter.h"
#include "ext/standard/html_entities.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

using Codec = Encoding::Codec;

constexpr Encoding kEncodings[] = {
    {"BASE64", "BASE64", "", Codec::Base64, 0},
    {"UUENCODE", "x-uuencode", "", Codec::Uuencode, 0},
    {"HTML-ENTITIES", "HTML-ENTITIES", "HTML html", Codec::HtmlEntities, 0},
    {"Quoted-Printable", "Quoted-Printable", "qprint", Codec::QuotedPrintable, 0},
    {"7bit", "7bit", "", Codec::Ascii, 1},
    {"8bit", "8bit", "binary", Codec::Latin1, 1},
    {"UCS-4", "UCS-4", "ISO-10646-UCS-4 UCS4", Codec::Wide, 4},
    {"UCS-4BE", "UCS-4BE", "byte4be", Codec::Wide, 4},
    {"UCS-4LE", "UCS-4LE", "byte4le", Codec::Wide, 4},
    {"UCS-2", "UCS-2", "ISO-10646-UCS-2 UCS2 UNICODE", Codec::Wide, 2},
    {"UCS-2BE", "UCS-2BE", "byte2be", Codec::Wide, 2},
    {"UCS-2LE", "UCS-2LE", "byte2le", Codec::Wide, 2},
    {"UTF-32", "UTF-32", "utf32", Codec::Wide, 4},
    {"UTF-32BE", "UTF-32BE", "", Codec::Wide, 4},
    {"UTF-32LE", "UTF-32LE", "", Codec::Wide, 4},
    {"UTF-16", "UTF-16", "utf16", Codec::Wide, 0},
    {"UTF-16BE", "UTF-16BE", "", Codec::Wide, 0},
    {"UTF-16LE", "UTF-16LE", "", Codec::Wide, 0},
    {"UTF-8", "UTF-8", "utf8", Codec::Utf8, 0},
    {"UTF-7", "UTF-7", "utf7", Codec::Utf7, 0, "UTF-7"},
    {"UTF7-IMAP", "", "mUTF-7", Codec::Utf7, 0, "UTF-7-IMAP"},
    {"ASCII", "US-ASCII",
     "ANSI_X3.4-1968 iso-ir-6 ANSI_X3.4-1986 ISO_646.irv:1991 US-ASCII ISO646-US us IBM367 IBM-367 cp367 csASCII",
     Codec::Ascii, 1},
    {"EUC-JP", "EUC-JP", "EUC EUC_JP eucJP x-euc-jp", Codec::Iconv, 0, "EUC-JP"},
    {"SJIS", "Shift_JIS", "x-sjis SHIFT-JIS", Codec::Iconv, 0, "SJIS"},
    {"eucJP-win", "EUC-JP", "eucJP-open eucJP-ms", Codec::Iconv, 0, "EUC-JP-MS"},
    {"EUC-JP-2004", "EUC-JP", "EUC_JP-2004", Codec::Iconv, 0, "EUC-JISX0213"},
    {"SJIS-2004", "Shift_JIS", "SJIS2004 Shift_JIS-2004", Codec::Iconv, 0, "SHIFT_JISX0213"},
    {"CP932", "Shift_JIS", "MS932 Windows-31J MS_Kanji", Codec::Iconv, 0, "CP932"},
    {"SJIS-win", "Shift_JIS", "SJIS-ms SJIS-open", Codec::Iconv, 0, "CP932"},
    {"CP51932", "CP51932", "cp51932", Codec::Iconv, 0, "EUC-JP-MS"},
    {"JIS", "ISO-2022-JP", "", Codec::Iconv, 0, "ISO-2022-JP-3"},
    {"ISO-2022-JP", "ISO-2022-JP", "", Codec::Iconv, 0, "ISO-2022-JP"},
    {"ISO-2022-JP-MS", "ISO-2022-JP", "ISO2022JPMS", Codec::WindowsJis, 0},
    {"GB18030", "GB18030", "gb-18030 gb-18030-2000", Codec::Iconv, 0, "GB18030"},
    {"Windows-1252", "Windows-1252", "cp1252", Codec::Iconv, 1, "WINDOWS-1252"},
    {"Windows-1254", "Windows-1254", "CP1254 CP-1254 WINDOWS-1254", Codec::Iconv, 1, "WINDOWS-1254"},
    {"ISO-8859-1", "ISO-8859-1", "ISO8859-1 latin1", Codec::Latin1, 1},
    {"ISO-8859-2", "ISO-8859-2", "ISO8859-2 latin2", Codec::Iconv, 1, "ISO-8859-2"},
    {"ISO-8859-3", "ISO-8859-3", "ISO8859-3 latin3", Codec::Iconv, 1, "ISO-8859-3"},
    {"ISO-8859-4", "ISO-8859-4", "ISO8859-4 latin4", Codec::Iconv, 1, "ISO-8859-4"},
    {"ISO-8859-5", "ISO-8859-5", "ISO8859-5 cyrillic", Codec::Iconv, 1, "ISO-8859-5"},
    {"ISO-8859-6", "ISO-8859-6", "ISO8859-6 arabic", Codec::Iconv, 1, "ISO-8859-6"},
    {"ISO-8859-7", "ISO-8859-7", "ISO8859-7 greek", Codec::Iconv, 1, "ISO-8859-7"},
    {"ISO-8859-8", "ISO-8859-8", "ISO8859-8 hebrew", Codec::Iconv, 1, "ISO-8859-8"},
    {"ISO-8859-9", "ISO-8859-9", "ISO8859-9 latin5", Codec::Iconv, 1, "ISO-8859-9"},
    {"ISO-8859-10", "ISO-8859-10", "ISO8859-10 latin6", Codec::Iconv, 1, "ISO-8859-10"},
    {"ISO-8859-13", "ISO-8859-13", "ISO8859-13", Codec::Iconv, 1, "ISO-8859-13"},
    {"ISO-8859-14", "ISO-8859-14", "ISO8859-14 latin8", Codec::Iconv, 1, "ISO-8859-14"},
    {"ISO-8859-15", "ISO-8859-15", "ISO8859-15", Codec::Iconv, 1, "ISO-8859-15"},
    {"ISO-8859-16", "ISO-8859-16", "ISO8859-16", Codec::Iconv, 1, "ISO-8859-16"},
    {"EUC-CN", "CN-GB", "CN-GB EUC_CN eucCN x-euc-cn gb2312", Codec::Iconv, 0, "EUC-CN"},
    {"CP936", "CP936", "CP-936 GBK", Codec::Iconv, 0, "CP936"},
    {"HZ", "HZ-GB-2312", "", Codec::Hz, 0},
    {"EUC-TW", "EUC-TW", "EUC_TW eucTW x-euc-tw", Codec::Iconv, 0, "EUC-TW"},
    {"BIG-5", "BIG5", "CN-BIG5 BIG-FIVE BIGFIVE", Codec::Iconv, 0, "BIG5"},
    {"CP950", "BIG5", "", Codec::Iconv, 0, "CP950"},
    {"EUC-KR", "EUC-KR", "EUC_KR eucKR x-euc-kr", Codec::Iconv, 0, "EUC-KR"},
    {"UHC", "UHC", "CP949", Codec::Iconv, 0, "UHC"},
    {"ISO-2022-KR", "ISO-2022-KR", "", Codec::Iconv, 0, "ISO-2022-KR"},
    {"Windows-1251", "Windows-1251", "CP1251 CP-1251 WINDOWS-1251", Codec::Iconv, 1, "WINDOWS-1251"},
    {"CP866", "CP866", "CP-866 IBM866 IBM-866", Codec::Iconv, 1, "CP866"},
    {"KOI8-R", "KOI8-R", "KOI8R", Codec::Iconv, 1, "KOI8-R"},
    {"KOI8-U", "KOI8-U", "KOI8U", Codec::Iconv, 1, "KOI8-U"},
    {"ArmSCII-8", "ArmSCII-8", "ArmSCII8 ARMSCII-8 ARMSCII8", Codec::Iconv, 1, "ARMSCII-8"},
    {"CP850", "CP850", "CP-850 IBM850 IBM-850", Codec::Iconv, 1, "CP850"},
    {"ISO-2022-JP-2004", "ISO-2022-JP-2004", "", Codec::Iconv, 0, "ISO-2022-JP-3"},
    {"CP50220", "ISO-2022-JP", "cp50220raw cp50220-raw JIS-ms", Codec::WindowsJis, 0},
    {"CP50221", "ISO-2022-JP", "", Codec::WindowsJis, 0},
    {"CP50222", "ISO-2022-JP", "", Codec::WindowsJis, 0},
};

constexpr auto is_not_ascii = [](auto c) { return c < 0; };

bool has_word(std::string_view words, std::string_view word) {
    for (size_t start = 0; start < words.size();) {
        const std::string_view candidate = words.substr(start, words.find(' ', start) - start);
        if (ascii::equal_ignoring_case(candidate, word)) return true;
        start += candidate.size() + 1;
    }
    return false;
}

Str decode_with_iconv(const Encoding& encoding, std::string_view bytes) {
    Converter converter(encoding.iconv_name, "UTF-8");
    StringBuilder out;
    while (!(bytes = converter.convert(bytes, out)).empty()) {
        out.append(kMalformed);
        bytes.remove_prefix(1);
    }
    converter.finish(out);
    // iconv passes on lone surrogates from some.
    return Encoding::utf8().decode(*out.finish());
}

/// The UTF-8 to write in place of a character, or of a malformed sequence.
Str substitute_for(char32_t code) {
    MbSettings& settings = mb_settings();
    ++settings.illegal_characters;
    StringBuilder out;
    const auto number = static_cast<uint32_t>(code);
    if (settings.substitution == Substitution::None) return String::empty();
    if (settings.substitution == Substitution::Character || code == utf8::kInvalid) {
        utf8::append(out, settings.substitute);
    } else {
        out.append(settings.substitution == Substitution::Long ? fmt::format("U+{:X}", number)
                                                               : fmt::format("&#x{:X};", number));
    }
    return out.finish();
}

/// `write` converts as much as it can of some UTF-8, and returns the rest.
template <class Write>
void write_substituting(std::string_view text, Write write) {
    while (!(text = write(text)).empty()) {
        const utf8::Character character = utf8::decode(text, 0);
        if (!write(*substitute_for(character.code)).empty()) write("?");
        text.remove_prefix(character.size);
    }
}

std::string_view write_directly(Codec codec, std::string_view text, StringBuilder& out) {
    const char32_t last = codec == Codec::Utf8 ? utf8::kLastCodePoint : (codec == Codec::Latin1 ? 0xff : 0x7f);
    while (true) {
        const size_t plain = skip_ascii(text);
        out.append(text.substr(0, plain));
        text.remove_prefix(plain);
        if (text.empty()) return text;
        const auto [code, size] = utf8::decode(text, 0);
        if (code > last) return text;
        codec == Codec::Utf8 ? out.append(text.substr(0, size)) : out.append(static_cast<char>(code));
        text.remove_prefix(size);
    }
}

char32_t entity_code(std::string_view name) {
    if (!name.starts_with('#')) {
        const HtmlEntity* entity = HtmlEntities::html4().find(name);
        return entity ? entity->first : utf8::kInvalid;
    }
    const int base = name.starts_with("#x") || name.starts_with("#X") ? 16 : 10;
    const char* end = name.data() + name.size();
    uint32_t code = utf8::kInvalid;
    const bool is_whole = std::from_chars(name.data() + 1 + (base == 16), end, code, base).ptr == end;
    return is_whole && !utf8::is_surrogate(code) ? code : utf8::kInvalid;
}

Str decode_entities(const String& text) {
    constexpr size_t kLongestName = 16;
    return rewrite_bytes(
        text, [](auto c) { return (c < 0) | (c == '&'); },
        [&](StringBuilder& out, size_t at) {
            const std::string_view rest = text.view().substr(at + 1, kLongestName);
            const size_t size = text[at] == '&' ? rest.find(';') : kNotFound;
            const char32_t code = size == kNotFound ? utf8::kInvalid : entity_code(rest.substr(0, size));
            const bool is_entity = code <= utf8::kLastCodePoint;
            utf8::append(out, is_entity ? code : static_cast<uint8_t>(text[at]));
            return at + (is_entity ? size + 2 : 1);
        });
}

Str encode_entities(const String& text) {
    return rewrite_bytes(text, is_not_ascii, [&](StringBuilder& out, size_t at) {
        const auto [code, size] = utf8::decode(text, at);
        if (const HtmlEntity* entity = HtmlEntities::html4().find(code, 0)) {
            out.append(fmt::format("&{};", entity->name));
        } else {
            code == utf8::kInvalid ? out.append(*substitute_for(code))
                                   : out.append(fmt::format("&#{};", uint32_t{code}));
        }
        return at + size;
    });
}

}  // namespace

std::span<const Encoding> Encoding::all() { return kEncodings; }

const Encoding& Encoding::utf8() {
    static constexpr const Encoding* kUtf8 = std::find_if(std::begin(kEncodings), std::end(kEncodings),
                                                          [](const Encoding& e) { return e.codec == Codec::Utf8; });
    return *kUtf8;
}

const Encoding* Encoding::find(std::string_view name) {
    if (name == "UTF-8") return &utf8();
    for (const auto field : {&Encoding::name, &Encoding::mime_name, &Encoding::aliases}) {
        for (const Encoding& encoding : kEncodings) {
            if (field == &Encoding::name ? ascii::equal_ignoring_case(encoding.name, name)
                                         : has_word(encoding.*field, name))
                return &encoding;
        }
    }
    return nullptr;
}

bool Encoding::accepts(const String& bytes) const {
    if (is_utf8()) return utf8::is_valid(bytes);
    return utf8::is_valid(codec == Codec::Utf7 ? *decode_utf7(*this, bytes, true) : *decode(bytes));
}

Str Encoding::decode_slowly(const String& bytes) const {
    if (codec == Codec::Utf7) return decode_utf7(*this, bytes, false);
    if (codec == Codec::Iconv) return decode_with_iconv(*this, bytes);
    if (codec == Codec::Wide) return decode_wide(*this, bytes);
    if (codec == Codec::WindowsJis) return find("CP932")->decode(*windows_jis_to_cp932(bytes));
    if (codec == Codec::Hz) return find("EUC-CN")->decode(*hz_to_euc_cn(bytes));
    if (codec == Codec::HtmlEntities) return decode_entities(bytes);
    const Str plain = escapes_bytes() ? unescape_bytes(codec, bytes) : Str(bytes);
    return rewrite_bytes(*plain, is_not_ascii, [&](StringBuilder& out, size_t at) {
        utf8::Character character{codec == Codec::Ascii ? utf8::kInvalid : static_cast<uint8_t>((*plain)[at]), 1};
        if (is_utf8()) character = utf8::decode(*plain, at);
        character.code == utf8::kInvalid ? out.append(kMalformed) : utf8::append(out, character.code);
        return at + character.size;
    });
}

Str Encoding::encode_slowly(const String& text) const {
    if (codec == Codec::Hz) return euc_cn_to_hz(*find("EUC-CN")->encode(text));
    if (codec == Codec::WindowsJis)
        return cp932_to_windows_jis(*find("CP932")->encode(name == "CP50220" ? *widen_kana(text) : text),
                                    name == "CP50222");
    if (codec == Codec::HtmlEntities) return encode_entities(text);
    StringBuilder out;
    if (iconv_name) {
        Converter converter("UTF-8", iconv_name);
        write_substituting(text, [&](std::string_view part) { return converter.convert(part, out); });
        converter.finish(out);
        return out.finish();
    }
    write_substituting(text, [&](std::string_view part) {
        if (codec == Codec::Wide) return encode_wide(*this, part, out);
        return write_directly(escapes_bytes() ? Codec::Latin1 : codec, part, out);
    });
    return escapes_bytes() ? escape_bytes(codec, out.view()) : out.finish();
}

size_t count_characters(std::string_view marked) {
    size_t at = 0;
    size_t count = 0;
    for (; at + sizeof(ByteBlock) <= marked.size(); at += sizeof(ByteBlock))
        count += count_starts(load_block(marked.data() + at));
    for (; at < marked.size(); ++at) count += !utf8::is_continuation(marked[at]);
    return count;
}

size_t skip_characters(std::string_view marked, size_t count) {
    if (count >= marked.size()) return marked.size();
    size_t at = 0;
    for (; at + sizeof(ByteBlock) <= marked.size(); at += sizeof(ByteBlock)) {
        const size_t starts = count_starts(load_block(marked.data() + at));
        if (starts > count) break;
        count -= starts;
    }
    while (at < marked.size() && (utf8::is_continuation(marked[at]) || count-- > 0)) ++at;
    return at;
}

}  // namespace tusk::ext
