// The encodings of mbstring. Its functions all work on "marked text": UTF-8 in which each malformed sequence of the
// input has become the byte kMalformed. Valid UTF-8 is marked text as it stands, so it is never copied.
#pragma once

#include <span>
#include <vector>

#include "ext/standard/utf8.h"

namespace tusk::ext {

inline constexpr char kMalformed = '\xff';

struct Encoding {
    enum class Codec : uint8_t {
        Utf8,
        Ascii,
        Latin1,
        Wide,
        Utf7,
        Iconv,
        WindowsJis,
        Hz,
        HtmlEntities,
        Base64,
        QuotedPrintable,
        Uuencode
    };

    static std::span<const Encoding> all();
    static const Encoding& utf8();
    /// By name or alias, in any case; null if unknown.
    static const Encoding* find(std::string_view name);

    bool is_utf8() const { return codec == Codec::Utf8; }
    /// False for the ways of escaping bytes that mbstring counts as encodings.
    bool is_character_set() const { return codec <= Codec::Hz; }
    /// Whether it holds bytes, whatever the other encoding of a conversion is.
    bool escapes_bytes() const { return codec >= Codec::Base64; }

    /// To marked text.
    Str decode(const String& bytes) const {
        return is_utf8() && utf8::is_valid(bytes) ? Str(bytes) : decode_slowly(bytes);
    }
    /// From marked text, with the substitute character for what is malformed or cannot be written.
    Str encode(const String& text) const { return is_utf8() && utf8::is_valid(text) ? Str(text) : encode_slowly(text); }
    bool accepts(const String& bytes) const;

    Str decode_slowly(const String& bytes) const;
    Str encode_slowly(const String& text) const;

    std::string_view name;
    std::string_view mime_name;
    /// Separated by spaces.
    std::string_view aliases;
    Codec codec;
    /// The bytes in every character, or 0 if that varies.
    uint8_t width;
    const char* iconv_name = nullptr;
};

using EncodingList = std::vector<const Encoding*>;

/// How many bytes of a block start a character.
inline size_t count_starts(ByteBlock block) { return static_cast<size_t>(__builtin_reduce_add((block >= -64) & 1)); }
size_t count_characters(std::string_view marked);
/// The bytes in the first `count` characters, or in all if there are fewer.
size_t skip_characters(std::string_view marked, size_t count);

}  // namespace tusk::ext
