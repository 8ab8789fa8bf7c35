// mb_convert_kana: between full-width and half-width forms, and between hiragana and katakana.
#include "ext/mbstring/kana.h"
#include "ext/mbstring/kana.stub.h"

#include "ext/mbstring/settings.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

constexpr char32_t kFirstNarrow = U'｡';
constexpr char32_t kVoiced = U'ﾞ';
constexpr char32_t kSemiVoiced = U'ﾟ';
/// The full-width forms of the characters from kFirstNarrow on.
constexpr std::u32string_view kWide =
    U"。「」、・ヲァィゥェォャュョッーアイウエオカキクケコサシスセソタチツテト"
    U"ナニヌネノハヒフヘホマミムメモヤユヨラリルレロワン゛゜";
/// Each is followed in Unicode by its voiced form, and the last five then by their semi-voiced form.
constexpr std::u32string_view kVoiceable = U"カキクケコサシスセソタチツテトハヒフヘホ";
constexpr char32_t kToKatakana = U'ア' - U'あ';
constexpr char32_t kToWideAscii = U'Ａ' - U'A';
constexpr std::u32string_view kNarrowMarks = U"\"'\\~";
constexpr std::u32string_view kWideMarks = U"”’￥￣";

bool is_in(std::u32string_view set, char32_t code) { return set.find(code) != kNotFound; }
bool is_katakana(char32_t code) { return code >= U'ァ' && code <= U'ン'; }
bool is_hiragana(char32_t code) { return is_katakana(code + kToKatakana); }

/// 0 if `mark` does not join with `base`.
char32_t with_mark(char32_t base, char32_t mark) {
    if (mark == kVoiced) return base == U'ウ' ? U'ヴ' : (is_in(kVoiceable, base) ? base + 1 : 0);
    return mark == kSemiVoiced && is_in(kVoiceable.substr(15), base) ? base + 2 : 0;
}

class KanaConverter {
public:
    explicit KanaConverter(std::string_view flags) {
        for (const char flag : flags) {
            if (std::string_view("AaRrNnSsKkHhCcMmV").find(flag) == kNotFound) {
                throw_argument_value_error(2, "contains invalid flag: '{}'", flag);
            }
            flags_ += flag;
        }
        for (const std::string_view pair :
             {"Aa", "Ar", "An", "Ra", "Na", "Cc", "Rr", "Nn", "Ss", "Kk", "Hh", "Mm", "HK", "hC", "hc", "kC", "kc"}) {
            if (has(pair[0]) && has(pair[1])) {
                throw_argument_value_error(2, "must not combine '{}' and '{}' flags", pair[0], pair[1]);
            }
        }
    }

    Str convert(std::string_view text) {
        for (size_t at = 0; at < text.size();) {
            const auto [code, size] = utf8::decode(text, at);
            at += size;
            if (code == utf8::kInvalid) {
                out_.append(kMalformed);
            } else if (code >= kFirstNarrow && code <= kSemiVoiced && (has('K') || has('H'))) {
                const utf8::Character next = at < text.size() ? utf8::decode(text, at) : utf8::Character{0, 0};
                if (widen(kWide[code - kFirstNarrow], next.code)) at += next.size;
            } else if (!narrow(code)) {
                utf8::append(out_, map(code));
            }
        }
        return out_.finish();
    }

private:
    bool has(char flag) const { return flags_.find(flag) != kNotFound; }

    /// True if it has joined the next character.
    bool widen(char32_t wide, char32_t next) {
        const char32_t joined = has('V') && !(has('H') && wide == U'ウ') ? with_mark(wide, next) : 0;
        if (joined) wide = joined;
        utf8::append(out_, has('H') && is_katakana(wide) ? wide - kToKatakana : wide);
        return joined != 0;
    }

    bool narrow(char32_t code) {
        const bool is_letter = is_katakana(code) || code == U'ヴ';
        if (is_hiragana(code) ? !has('h') : !has('k') && (is_letter || !has('h'))) return false;
        if (is_hiragana(code)) code += kToKatakana;
        // Three letters have no half-width form of their own.
        if (const size_t old = std::u32string_view(U"ヮヰヱ").find(code); old != kNotFound) code = U"ワイエ"[old];
        for (size_t i = 0; i < kWide.size(); ++i) {
            for (const char32_t mark : {U'\0', kVoiced, kSemiVoiced}) {
                if (code == 0 || (mark ? with_mark(kWide[i], mark) : kWide[i]) != code) continue;
                utf8::append(out_, kFirstNarrow + i);
                if (mark) utf8::append(out_, mark);
                return true;
            }
        }
        return false;
    }

    bool changes_width(char32_t code, std::string_view flags) const {
        if (code <= ' ' || code >= '~' || is_in(kNarrowMarks, code)) return false;
        const auto c = static_cast<char>(code);
        return has(flags[0]) || (has(flags[1]) && ascii::is_alpha(c)) || (has(flags[2]) && ascii::is_digit(c));
    }

    char32_t map(char32_t code) const {
        if (changes_width(code, "ARN")) return code + kToWideAscii;
        if (changes_width(code - kToWideAscii, "arn")) return code - kToWideAscii;
        if (has('a') && code == U'−') return '-';
        if (has('S') && code == ' ') return U'\u3000';
        if (has('s') && code == U'\u3000') return ' ';
        if (has('C') && (is_hiragana(code) || is_in(U"ゝゞ", code))) return code + kToKatakana;
        if (has('c') && (is_katakana(code) || is_in(U"ヽヾ", code))) return code - kToKatakana;
        if (has('M') && code == U'‾') return U'￣';
        if (has('M') && is_in(kNarrowMarks, code)) return kWideMarks[kNarrowMarks.find(code)];
        if (const size_t mark = std::u32string_view(U"”’￥￣“‘＼‾").find(code); has('m') && mark != kNotFound) {
            return kNarrowMarks[mark % 4];
        }
        return code;
    }

    std::string flags_;
    StringBuilder out_;
};

}  // namespace

Str widen_kana(const String& marked) { return KanaConverter(intern("KV")).convert(marked); }

static Str php_mb_convert_kana(String& text, String& mode, String* encoding_name) {
    KanaConverter converter(mode);
    const Encoding& encoding = encoding_argument(encoding_name, 3);
    return encoding.encode(*converter.convert(*encoding.decode(text)));
}

}  // namespace tusk::ext
