#pragma once

#include "ext/standard/utf8.h"

namespace tusk::ext {

/// One of the character sets that the HTML functions know.
class HtmlCharset {
public:
    enum class Kind : uint8_t { Utf8, Latin1, SingleByte, Big5, Gb2312, ShiftJis, EucJp };

    /// What a valid character is read as where its Unicode number is not known.
    static constexpr char32_t kUnmapped = utf8::kInvalid - 1;

    constexpr HtmlCharset(Kind kind, const char* iconv_name = nullptr) : kind_(kind), iconv_name_(iconv_name) {}
    /// The default one for a missing or empty name, and with a warning UTF-8 for an unknown one.
    static HtmlCharset named(const String* name);

    bool is_utf8() const { return kind_ == Kind::Utf8; }
    /// Whether its numbers for characters are Unicode's.
    bool is_part_of_unicode() const { return kind_ <= Kind::Latin1; }
    /// Only ASCII is understood in the East Asian ones.
    bool maps_to_unicode() const { return kind_ <= Kind::SingleByte; }

    utf8::Character decode(std::string_view text, size_t position) const {
        return is_utf8() ? utf8::decode_greedily(text, position) : decode_legacy(text, position);
    }
    /// False if the set has no such character.
    bool append(StringBuilder& out, char32_t code) const;

private:
    utf8::Character decode_legacy(std::string_view text, size_t position) const;
    /// The characters from byte 0x80 on.
    const std::array<char32_t, 128>& upper_half() const;

    Kind kind_;
    const char* iconv_name_;
};

}  // namespace tusk::ext
