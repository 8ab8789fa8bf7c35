// soundex and metaphone: keys under which English words that sound alike are equal.
#include "ext/standard/bytes.h"
#include "ext/standard/phonetics.stub.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

bool is_one_of(char c, std::string_view letters) { return letters.find(c) != kNotFound; }
bool is_vowel(char c) { return is_one_of(c, "AEIOU"); }
bool softens(char c) { return is_one_of(c, "EIY"); }

/// Lawrence Philips' rules, over a word in upper case. "X" stands for "sh" and "0" for "th".
class Metaphone {
public:
    explicit Metaphone(std::string_view word) : word_(word) {}

    Str encode(size_t limit) {
        while (at_ < word_.size() && !ascii::is_alpha(letter(0))) ++at_;
        out_.append(initial_sound());
        for (; at_ < word_.size() && (limit == 0 || out_.size() < limit); ++at_) {
            if (letter(0) != letter(-1) || letter(0) == 'C') out_.append(sound());
        }
        return out_.finish();
    }

private:
    char letter(int distance) const { return at_ + distance < word_.size() ? word_[at_ + distance] : '\0'; }
    bool followed_by(std::string_view letters) const { return word_.substr(at_ + 1).starts_with(letters); }
    std::string_view skipping(size_t count, std::string_view sound) {
        at_ += count;
        return sound;
    }

    std::string_view initial_sound() {
        const char first = letter(0);
        const char second = letter(1);
        if (first == 'A' && second == 'E') return skipping(2, "E");
        if (is_one_of(first, "GKP") && second == 'N') return skipping(2, "N");
        if (first == 'W' && second == 'R') return skipping(2, "R");
        if (first == 'W' && (second == 'H' || is_vowel(second))) return skipping(2, "W");
        if (first == 'X') return skipping(1, "S");
        return is_vowel(first) ? skipping(1, word_.substr(at_, 1)) : "";
    }

    std::string_view sound_of_c() {
        if (letter(1) == 'H') return skipping(1, "X");
        if (!softens(letter(1))) return "K";
        if (followed_by("IA")) return skipping(1, "X");
        return skipping(1, letter(-1) == 'S' ? "" : "S");
    }

    std::string_view sound_of_g() {
        if (letter(1) == 'H') return is_one_of(letter(-3), "BDH") || letter(-4) == 'H' ? "" : skipping(1, "F");
        if (letter(1) == 'N') return !ascii::is_alpha(letter(2)) || followed_by("NED") ? "" : "K";
        return softens(letter(1)) ? "J" : "K";
    }

    std::string_view sound() {
        const char next = letter(1);
        const bool before_io = followed_by("IO") || followed_by("IA");
        switch (letter(0)) {
            case 'B': return letter(-1) == 'M' ? "" : "B";
            case 'C': return sound_of_c();
            case 'D': return next == 'G' && softens(letter(2)) ? skipping(1, "J") : "T";
            case 'G': return sound_of_g();
            case 'H': return is_vowel(next) && !is_one_of(letter(-1), "CGPST") ? "H" : "";
            case 'K': return letter(-1) == 'C' ? "" : "K";
            case 'P': return next == 'H' ? "F" : "P";
            case 'Q': return "K";
            case 'S': return next == 'H' ? skipping(1, "X") : (before_io ? "X" : "S");
            case 'T':
                if (next == 'H') return skipping(1, "0");
                return before_io ? "X" : (followed_by("CH") ? "" : "T");
            case 'V': return "F";
            case 'W':
            case 'Y': return is_vowel(next) ? word_.substr(at_, 1) : "";
            case 'X': return "KS";
            case 'Z': return "S";
            default: return is_one_of(letter(0), "FJLMNR") ? word_.substr(at_, 1) : "";
        }
    }

    std::string_view word_;
    size_t at_ = 0;
    StringBuilder out_;
};

}  // namespace

static Str php_metaphone(String& string, int64_t max_phonemes) {
    if (max_phonemes < 0) throw_argument_value_error(2, "must be greater than or equal to 0");
    return Metaphone(ascii_uppercase(string)->c_str()).encode(max_phonemes);
}

static Str php_soundex(String& string) {
    // By letter. A vowel (0) separates equal codes; H and W (-) do not.
    static constexpr std::string_view kCodes = "0123012-02245501262301-202";

    std::string key;
    char last = '0';
    for (const char c : string.view()) {
        if (!ascii::is_alpha(c)) continue;
        const char code = kCodes[ascii::to_upper(c) - 'A'];
        if (key.empty()) {
            key += ascii::to_upper(c);
        } else if (code != last && code > '0') {
            key += code;
        }
        if (code != '-') last = code;
    }
    key.resize(4, '0');
    return String::make(key);
}

}  // namespace tusk::ext
