// Mail headers with encoded words (RFC 2047).
#include "ext/iconv/mime.stub.h"

#include "ext/iconv/transcode.h"
#include "ext/standard/bytes.h"
#include "ext/standard/encodings.h"
#include "ext/standard/utf8.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

constexpr int64_t kStrict = 1;
constexpr int64_t kContinueOnError = 2;
constexpr ByteSet kSpaces(" \t\r\n");

Str encode_quoted(std::string_view bytes) {
    StringBuilder out;
    for (const char c : bytes) {
        const bool is_safe = c > ' ' && c <= '~' && c != '=' && c != '?' && c != '_';
        is_safe ? out.append(c) : append_hex_escape(out, '=', c);
    }
    return out.finish();
}

struct EncodedWord {
    std::string charset;
    Str bytes;
    size_t size;
};

/// "=?charset?B?...?=" at the start of `text`.
std::optional<EncodedWord> read_word(std::string_view text) {
    const size_t name_end = text.find('?', 2);
    if (name_end == kNotFound || name_end + 2 >= text.size() || text[name_end + 2] != '?') return std::nullopt;
    const char scheme = ascii::to_upper(text[name_end + 1]);
    const size_t start = name_end + 3;
    const size_t end = text.find('?', start);
    if ((scheme != 'B' && scheme != 'Q') || end == kNotFound || !text.substr(end).starts_with("?="))
        return std::nullopt;
    const std::string_view payload = text.substr(start, end - start);
    // A language may follow the character set, after a star.
    const std::string_view name = text.substr(2, name_end - 2);
    return EncodedWord{std::string(name.substr(0, name.find('*'))),
                       scheme == 'B' ? base64_decode(payload, false) : decode_quoted_word(*String::make(payload)),
                       end + 2};
}

class HeaderDecoder {
public:
    HeaderDecoder(std::string_view text, int64_t mode, std::string charset)
        : rest_(text), mode_(mode), charset_(std::move(charset)) {}

    bool at_end() const { return rest_.empty(); }

    /// One header with its folded lines; null after a diagnostic.
    Str next() {
        StringBuilder out;
        IconvError error = transcode("", "ASCII", charset_, out);
        follows_word_ = false;
        while (error == IconvError::None && !rest_.empty()) {
            const std::optional<std::string_view> space = take_space();
            if (!space) break;
            error = starts_word() ? take_word(*space, out) : take_plain(*space, out);
        }
        return check_iconv(error, "???", charset_) ? out.finish() : nullptr;
    }

private:
    bool starts_word() const {
        return rest_.starts_with("=?") && rest_.find_first_of("?\r\n", 2) == rest_.find('?', 2);
    }

    /// A fold counts as one space. Nothing at the end of the header.
    std::optional<std::string_view> take_space() {
        std::string_view space = rest_.substr(0, rest_.find_first_not_of(" \t"));
        rest_.remove_prefix(space.size());
        while (rest_.starts_with('\n') || rest_.starts_with("\r\n")) {
            rest_.remove_prefix(rest_.find('\n') + 1);
            if (!rest_.starts_with(' ') && !rest_.starts_with('\t')) return std::nullopt;
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t"), rest_.size()));
            space = follows_word_ ? "" : " ";
        }
        return rest_.empty() ? std::nullopt : std::optional(space);
    }

    IconvError take_plain(std::string_view space, StringBuilder& out) {
        size_t size = 1;
        while (size < rest_.size() && !kSpaces.has(rest_[size]) &&
               ((mode_ & kStrict) || !rest_.substr(size).starts_with("=?"))) {
            ++size;
        }
        return copy(space, size, out);
    }

    IconvError copy(std::string_view space, size_t size, StringBuilder& out) {
        std::string text = std::string(space).append(rest_.substr(0, size));
        rest_.remove_prefix(size);
        follows_word_ = false;
        if (mode_ & kContinueOnError) std::erase_if(text, [](char c) { return (c & 0x80) != 0; });
        return transcode(text, "ASCII", charset_, out);
    }

    IconvError take_word(std::string_view space, StringBuilder& out) {
        const std::optional<EncodedWord> word = read_word(rest_);
        // Text that is taken for an encoded word loses the space after the one before it.
        if (!word && follows_word_) space = "";
        if (!word) return mode_ & kContinueOnError ? take_plain(space, out) : IconvError::Malformed;
        if ((mode_ & kStrict) && word->size < rest_.size() && !kSpaces.has(rest_[word->size])) {
            return take_plain(space, out);
        }
        StringBuilder text;
        if (const IconvError error = transcode(*word->bytes, word->charset, charset_, text);
            error != IconvError::None) {
            if (!(mode_ & kContinueOnError)) return error;
            if (error == IconvError::WrongCharset) return copy(space, word->size, out);
            rest_.remove_prefix(word->size);
            return IconvError::None;
        }
        if (!std::exchange(follows_word_, true)) transcode(space, "ASCII", charset_, out);
        out.append(text.view());
        rest_.remove_prefix(word->size);
        return IconvError::None;
    }

    std::string_view rest_;
    int64_t mode_;
    std::string charset_;
    bool follows_word_ = false;
};

std::string string_option(const Array& options, std::string_view name, std::string fallback) {
    const Value* value = options.find_name(name);
    const bool is_given = value && value->deref().is_string() && !value->deref().as_string().is_empty();
    return is_given ? std::string(value->deref().as_string().view()) : std::move(fallback);
}

}  // namespace

static Value php_iconv_mime_encode(String& name, String& value, const Array& options) {
    const std::string from = string_option(options, "input-charset", configured_charset("internal_encoding"));
    const std::string to = string_option(options, "output-charset", configured_charset("internal_encoding"));
    if (!check_charset_name(from) || !check_charset_name(to)) return false;
    const bool is_quoted = ascii::to_upper(string_option(options, "scheme", "B")[0]) == 'Q';
    const Value* length_option = options.find_name("line-length");
    const auto line_length = static_cast<size_t>(length_option ? to_int(*length_option) : 76);
    const Value* break_option = options.find_name("line-break-chars");
    const Str line_break = break_option ? to_string(*break_option) : String::make("\r\n");
    const std::string opening = fmt::format("=?{}?{}?", to, is_quoted ? 'Q' : 'B');
    const auto refuse_length = [] {
        function_warning("Buffer length exceeded");
        return false;
    };
    if (name.size() + 2 >= line_length || to.size() + 12 >= line_length) return refuse_length();
    const Str text = transcode("", from, to) ? transcode(value, from, "UTF-8") : nullptr;
    if (!text) return false;

    StringBuilder out;
    transcode(name, from, "ASCII", out);
    out.append(": ");
    size_t column = name.size() + 2;
    std::string_view rest = *text;
    do {
        if (column + opening.size() + (is_quoted ? 5 : 9) > line_length) {
            out.append(*line_break);
            out.append(' ');
            column = 1;
        }
        const size_t room = line_length - column - opening.size() - 2;
        // Base64 leaves room for the bytes that end a shift state.
        const size_t most_bytes = is_quoted ? room : room / 4 * 3 - std::min<size_t>(room / 4 * 3, 4);
        Str payload = String::empty();
        size_t taken = 0;
        while (taken < rest.size()) {
            const size_t size = taken + utf8::announced_size(rest[taken]);
            const Str bytes = transcode(rest.substr(0, size), "UTF-8", to);
            if (!bytes) return false;
            Str encoded = is_quoted ? encode_quoted(*bytes) : base64_encode(*bytes);
            const size_t shift = bytes->view().ends_with("\x1b(B") ? 3 : 0;
            if (encoded->size() > room || bytes->size() - shift > most_bytes) break;
            payload = std::move(encoded);
            taken = size;
        }
        if (taken == 0 && !rest.empty()) return refuse_length();
        out.append(fmt::format("{}{}?=", opening, *payload));
        rest.remove_prefix(taken);
        column = line_length;
    } while (!rest.empty());
    return out.finish();
}

static Value php_iconv_mime_decode(String& text, int64_t mode, String* encoding) {
    const std::optional<std::string> charset = charset_argument(encoding);
    const Str header = charset ? HeaderDecoder(text, mode, *charset).next() : nullptr;
    return header ? Value(header) : Value(false);
}

static Value php_iconv_mime_decode_headers(String& text, int64_t mode, String* encoding) {
    const std::optional<std::string> charset = charset_argument(encoding);
    if (!charset) return false;
    Arr headers = Array::make();
    for (HeaderDecoder decoder(text, mode, *charset); !decoder.at_end();) {
        const Str header = decoder.next();
        if (!header) return false;
        if (header->is_empty()) break;
        const size_t colon = header->view().find(':');
        if (colon == kNotFound) continue;
        const size_t start = std::min(header->view().find_first_not_of(" \t", colon + 1), header->size());
        const Value name = Value::string(header->view().substr(0, colon));
        Value value = Value::string(header->view().substr(start));
        Value& place = headers->find_or_add(require_key(name));
        if (place.is_string()) place = Array::list({place});
        if (place.is_array()) {
            place.mutable_array().append(std::move(value));
        } else {
            place = std::move(value);
        }
    }
    return headers;
}

}  // namespace tusk::ext
