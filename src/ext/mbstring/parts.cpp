// Measuring, cutting, padding and trimming text by characters.
#include "ext/mbstring/characters.h"
#include "ext/mbstring/parts.stub.h"
#include "ext/mbstring/settings.h"
#include "ext/standard/padding.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

size_t length_of(const String& string, const Encoding& encoding) {
    return encoding.width ? string.size() / encoding.width : count_characters(*encoding.decode(string));
}

/// Encodes whole characters of the marked text `whole`.
Str encode_part(const String& whole, std::string_view part, const Encoding& encoding) {
    Str text = share_or_copy(whole, part);
    if (whole.is_known_utf8()) text->mark_utf8();
    return encoding.encode(*text);
}

struct Extent {
    size_t bytes;
    size_t width;
};

/// The longest start of marked text that is at most `limit` columns wide.
Extent measure(std::string_view text, size_t limit = SIZE_MAX) {
    const size_t plain = skip_ascii(text.substr(0, limit));
    Extent extent{plain, plain};
    if (plain == text.size()) return extent;
    auto& table = state<CharacterTable>();
    const auto width_at = [&](size_t at) -> size_t {
        return text[at] == kMalformed ? 1 : table[utf8::decode_valid(text.data() + at).code].width;
    };
    // Only a character of three bytes or more can be wide, so a block is no wider than it is long, plus one.
    while (extent.bytes + sizeof(ByteBlock) <= text.size() && limit - extent.width > sizeof(ByteBlock)) {
        const ByteBlock block = load_block(text.data() + extent.bytes);
        for (uint32_t leads = hits_in((block < 0) & (block > -32)); leads != 0; leads &= leads - 1)
            extent.width += width_at(extent.bytes + std::countr_zero(leads)) - 1;
        extent.width += count_starts(block);
        extent.bytes += sizeof(ByteBlock);
    }
    for (; extent.bytes < text.size(); ++extent.bytes) {
        if (utf8::is_continuation(text[extent.bytes])) continue;
        const size_t width = extent.width + width_at(extent.bytes);
        if (width > limit) break;
        extent.width = width;
    }
    return extent;
}

Str trim(const String& string, const String* characters, const Encoding& encoding, bool left, bool right) {
    using namespace std::string_view_literals;
    static constexpr std::string_view kWhitespace =
        " \f\n\r\t\v\0\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f"
        "\u205f\u3000\xc2\x85\u180e"sv;
    const Str given = characters ? encoding.decode(*characters) : nullptr;
    const std::string_view trimmed = given ? given->view() : kWhitespace;
    const Str text = encoding.decode(string);
    std::string_view rest = *text;
    while (left && !rest.empty() && trimmed.find(rest.substr(0, utf8::announced_size(rest[0]))) != kNotFound) {
        rest.remove_prefix(utf8::announced_size(rest[0]));
    }
    while (right && !rest.empty()) {
        size_t last = rest.size() - 1;
        while (utf8::is_continuation(rest[last])) --last;
        if (trimmed.find(rest.substr(last)) == kNotFound) break;
        rest = rest.substr(0, last);
    }
    return rest.size() == text->size() ? Str(string) : encode_part(*text, rest, encoding);
}

/// The most characters at the start of marked text whose encoding has at most `limit` bytes.
std::string_view fitting_start(std::string_view text, size_t limit, const Encoding& encoding) {
    const auto start = [&](size_t count) { return text.substr(0, skip_characters(text, count)); };
    size_t fits = 0;
    for (size_t too_many = std::min(limit, text.size()) + 1; fits + 1 < too_many;) {
        const size_t middle = (fits + too_many) / 2;
        (encoding.encode(*String::make(start(middle)))->size() <= limit ? fits : too_many) = middle;
    }
    return start(fits);
}

}  // namespace

static int64_t php_mb_strlen(String& string, String* encoding) {
    return static_cast<int64_t>(length_of(string, encoding_argument(encoding, 2)));
}

static Str php_mb_substr(String& string, int64_t start, std::optional<int64_t> length, String* encoding_name) {
    if (start == INT64_MIN || length == INT64_MIN) {
        throw_argument_value_error(start == INT64_MIN ? 2 : 3, "must be between {} and {}", -INT64_MAX, INT64_MAX);
    }
    const Encoding& encoding = encoding_argument(encoding_name, 4);
    if (const size_t width = encoding.width) {
        const Window window = clamp_window(string.size() / width, start, length);
        return share_or_copy(string, string.view().substr(window.start * width, window.size * width));
    }
    const Str text = encoding.decode(string);
    // Only positions that count from the end need the true length.
    const bool from_end = start < 0 || length.value_or(0) < 0;
    const Window window = clamp_window(from_end ? count_characters(*text) : text->size(), start, length);
    const std::string_view rest = text->view().substr(skip_characters(*text, window.start));
    return encode_part(*text, rest.substr(0, skip_characters(rest, window.size)), encoding);
}

static Str php_mb_strcut(String& string, int64_t start, std::optional<int64_t> length, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 4);
    Window window = clamp_window(string.size(), start, length);
    if (!length || *length > 0) window.size = std::min<size_t>(length.value_or(INT64_MAX), string.size());
    if (!encoding.is_utf8() && !encoding.width) {
        const Str text = encoding.decode(string);
        const std::string_view rest = text->view().substr(fitting_start(*text, window.start, encoding).size());
        return encode_part(*text, fitting_start(rest, window.size, encoding), encoding);
    }
    const auto boundary = [&](size_t at, size_t floor) {
        if (encoding.width) return at - at % encoding.width;
        while (at > floor && utf8::is_continuation(string[at])) --at;
        return at;
    };
    const size_t first = boundary(window.start, 0);
    return share_or_copy(
        string, string.view().substr(first, boundary(std::min(first + window.size, string.size()), first) - first));
}

static Arr php_mb_str_split(String& string, int64_t length, String* encoding_name) {
    if (length <= 0) throw_argument_value_error(2, "must be greater than 0");
    if (length > UINT32_MAX / 4) throw_argument_value_error(2, "is too large");
    const Encoding& encoding = encoding_argument(encoding_name, 3);
    const bool keeps_bytes = encoding.is_utf8() || encoding.width;
    const Str text = keeps_bytes ? Str(string) : encoding.decode(string);
    Arr pieces = Array::make(count_characters(*text) / length / std::max<size_t>(encoding.width, 1) + 1);
    for (size_t start = 0, end = 0; start < text->size(); start = end) {
        for (int64_t i = 0; i < length && end < text->size(); ++i)
            end += encoding.width ? encoding.width : utf8::announced_size((*text)[end]);
        const std::string_view piece = text->view().substr(start, end - start);
        pieces->append(keeps_bytes ? String::make(piece) : encode_part(*text, piece, encoding));
    }
    return pieces;
}

static int64_t php_mb_strwidth(String& string, String* encoding) {
    return static_cast<int64_t>(measure(*encoding_argument(encoding, 2).decode(string)).width);
}

static Str php_mb_strimwidth(String& string, int64_t start, int64_t width, String& trim_marker, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 5);
    const Str text = encoding.decode(string);
    const size_t length = count_characters(*text);
    if (magnitude_of(start) > length) throw_argument_value_error(2, "is out of range");
    const std::string_view rest = text->view().substr(skip_characters(*text, clamp_window(length, start, {}).start));
    if (width < 0) {
        function_deprecated("passing a negative integer to argument #3 ($width) is deprecated");
        width += static_cast<int64_t>(measure(rest).width);
        if (width < 0) throw_argument_value_error(3, "is out of range");
    }
    if (measure(rest, width).bytes == rest.size()) return start == 0 ? Str(string) : encode_part(*text, rest, encoding);
    const Str marker = encoding.decode(trim_marker);
    const size_t room = width - std::min<size_t>(width, measure(*marker).width);
    return encoding.encode(*String::concat(rest.substr(0, measure(rest, room).bytes), *marker));
}

static Str php_mb_str_pad(String& string, int64_t length, String& pad_string, int64_t pad_type, String* encoding_name) {
    const Encoding& encoding = encoding_argument(encoding_name, 5);
    const size_t present = length_of(string, encoding);
    if (length <= static_cast<int64_t>(present)) return string;
    const size_t pad_length = length_of(pad_string, encoding);
    const auto [left, right] = split_padding(length - present, pad_length ? pad_string.view() : "", pad_type);
    const auto size_of = [&](size_t count) {
        const size_t partial = php_mb_substr(pad_string, 0, count % pad_length, encoding_name)->size();
        if (count / pad_length > INT64_MAX / 4 / pad_string.size()) throw_error("String size overflow");
        return count / pad_length * pad_string.size() + partial;
    };
    const size_t left_size = size_of(left);
    const size_t right_size = size_of(right);
    Str result = String::allocate(left_size + string.size() + right_size);
    fill_with(copy_bytes(fill_with(result->data(), left_size, pad_string), string), right_size, pad_string);
    return result;
}

static Str php_mb_trim(String& string, String* characters, String* encoding) {
    return trim(string, characters, encoding_argument(encoding, 3), true, true);
}

static Str php_mb_ltrim(String& string, String* characters, String* encoding) {
    return trim(string, characters, encoding_argument(encoding, 3), true, false);
}

static Str php_mb_rtrim(String& string, String* characters, String* encoding) {
    return trim(string, characters, encoding_argument(encoding, 3), false, true);
}

}  // namespace tusk::ext
