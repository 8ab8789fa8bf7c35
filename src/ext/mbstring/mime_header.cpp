// Mail, and the encoded words of its headers (RFC 2047).
#include <algorithm>

#include "ext/mbstring/mime_header.stub.h"
#include "ext/mbstring/settings.h"
#include "ext/mbstring/transfer.h"
#include "ext/standard/encodings.h"
#include "ext/standard/network/mail.h"
#include "ext/standard/streams/wrapper.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

bool is_plain(std::string_view word) {
    return std::all_of(word.begin(), word.end(),
                       [](char c) { return c >= ' ' && c <= '~' && c != '=' && c != '?' && c != '_'; });
}

Str encode_quoted(std::string_view bytes) {
    StringBuilder out;
    for (const char c : bytes) {
        const bool is_safe = ascii::is_alpha(c) || std::string_view("!*+-/").find(c) != kNotFound;
        is_safe ? out.append(c) : append_hex_escape(out, '=', c);
    }
    return out.finish();
}

struct HeaderWriter {
    /// Without the space that starts a folded line.
    static constexpr size_t kLongestLine = 74;

    const Encoding& charset;
    bool is_quoted;
    std::string_view newline;
    size_t column;
    StringBuilder out{};

    /// Words stay as they are up to the first that needs encoding.
    Str write(std::string_view text) {
        while (!text.empty()) {
            const std::string_view word =
                text.substr(0, text.find(' ', out.size() == 0 ? text.find_first_not_of(' ') : 1));
            if (!is_plain(word) || word.size() > kLongestLine) break;
            separate(column + word.size() > kLongestLine);
            append(word);
            text.remove_prefix(std::min(word.size() + 1, text.size()));
        }
        constexpr size_t kLastStart = 55;
        for (bool folds = column + charset.mime_name.size() > kLastStart; !text.empty(); folds = true) {
            separate(folds);
            text.remove_prefix(write_encoded_word(text));
        }
        return out.finish();
    }

    void append(std::string_view text) {
        out.append(text);
        column += text.size();
    }

    void separate(bool folds) {
        if (!folds) return append(out.size() == 0 ? "" : " ");
        out.append(newline);
        out.append(' ');
        column = 0;
    }

    /// Takes as many characters as fit the line, but at least one, and returns their size.
    size_t write_encoded_word(std::string_view text) {
        append(fmt::format("=?{}?{}?", charset.mime_name, is_quoted ? 'Q' : 'B'));
        const int64_t failures = mb_settings().illegal_characters;
        Str fitting;
        size_t taken = 0;
        while (taken < text.size()) {
            const size_t size = taken + utf8::announced_size(text[taken]);
            const Str bytes = charset.encode(*String::make(text.substr(0, size)));
            Str encoded = is_quoted ? encode_quoted(*bytes) : base64_encode(*bytes);
            if (fitting && (column + encoded->size() + 2 > kLongestLine + 1 || size > 4 * kLongestLine)) break;
            fitting = std::move(encoded);
            taken = size;
        }
        mb_settings().illegal_characters = failures;
        append(*fitting);
        append("?=");
        return taken;
    }
};

/// If `header` starts with an encoded word, removes that and gives it as marked text.
Str take_encoded_word(std::string_view& header) {
    const size_t name_end = header.starts_with("=?") ? header.find('?', 2) : kNotFound;
    if (name_end == kNotFound || name_end + 2 >= header.size() || header[name_end + 2] != '?') return nullptr;
    const Encoding* charset = Encoding::find(header.substr(2, name_end - 2));
    const char method = ascii::to_upper(header[name_end + 1]);
    if (!charset || (method != 'B' && method != 'Q')) return nullptr;
    header.remove_prefix(name_end + 3);
    const Str payload = String::make(header.substr(0, header.find("?=")));
    header.remove_prefix(std::min(payload->size() + 2, header.size()));
    return charset->decode(*(method == 'B' ? base64_decode(*payload, false) : decode_quoted_word(*payload)));
}

std::optional<std::string> find_header(std::string_view headers, std::string_view lower_name) {
    const std::string lines = "\n" + ascii::lowercase(headers);
    const size_t name = lines.find(fmt::format("\n{}:", lower_name));
    if (name == kNotFound) return {};
    const size_t start = std::min(lines.find_first_not_of(" \t", name + lower_name.size() + 2), lines.size());
    return lines.substr(start, lines.find_first_of("\r\n", start) - start);
}

/// The language's own, unless a Content-Type header names another.
const Encoding& mail_charset(const std::optional<std::string>& content_type) {
    constexpr std::string_view kParameter = "charset=";
    const size_t parameter = content_type ? content_type->find(kParameter) : kNotFound;
    if (parameter == kNotFound) return *Encoding::find(mb_settings().language->mail_charset);
    std::string_view name = std::string_view(*content_type).substr(parameter + kParameter.size());
    name.remove_prefix(name.starts_with('"'));
    name = name.substr(0, name.find_first_of("\"; "));
    if (const Encoding* encoding = Encoding::find(name)) return *encoding;
    function_warning("Unsupported charset \"{}\" - will be regarded as ascii", name);
    return *Encoding::find("ASCII");
}

}  // namespace

static Str php_mb_encode_mimeheader(String& string, String* charset_name, String* transfer_encoding, String& newline,
                                    int64_t indent) {
    const Encoding& charset = charset_name ? encoding_argument(charset_name, 2) : Encoding::utf8();
    if (charset.mime_name.empty() || !charset.is_character_set()) {
        throw_argument_value_error(2, "\"{}\" cannot be used for MIME header encoding", *charset_name);
    }
    Str text = mb_settings().internal->decode(string);
    if (is_plain(*text) && text->view().find(' ', text->view().find_first_not_of(' ')) == kNotFound) return text;
    constexpr size_t kLongestNewline = 8;
    const bool is_quoted = transfer_encoding && ascii::to_upper((*transfer_encoding)[0]) == 'Q';
    const size_t column = static_cast<size_t>(indent) < HeaderWriter::kLongestLine ? indent : 0;
    return HeaderWriter{charset, is_quoted, std::string_view(newline.c_str()).substr(0, kLongestNewline), column}.write(
        *text);
}

static Str php_mb_decode_mimeheader(String& string) {
    static constexpr ByteSet kSpaces(" \t\r\n");
    StringBuilder out;
    bool owes_space = false;
    for (std::string_view rest = string; !rest.empty();) {
        const Str word = take_encoded_word(rest);
        if (word || rest[0] == '\r' || rest[0] == '\n') {
            // Space between encoded words, and a folded line's, is kept only before plain text.
            if (word) out.append(*word);
            owes_space = kSpaces.span(rest) > 0;
            rest.remove_prefix(kSpaces.span(rest));
            continue;
        }
        if (std::exchange(owes_space, false)) out.append(' ');
        out.append((rest[0] & 0x80) != 0 ? kMalformed : rest[0]);
        rest.remove_prefix(1);
    }
    return mb_settings().internal->encode(*out.finish());
}

static bool php_mb_send_mail(String& to, String& subject, String& message, const Value& given_headers,
                             String* parameters) {
    require_path(to, 1);
    const MbLanguage& language = *mb_settings().language;
    const Str title = mb_settings().internal->decode(require_path(subject, 2));
    const Str text = mb_settings().internal->decode(require_path(message, 3));
    std::string headers = Mail::headers_from(given_headers);
    const auto add_missing = [&](std::string_view name, std::string_view value) {
        if (!find_header(headers, ascii::lowercase(name)))
            headers += fmt::format("{}{}: {}", headers.empty() ? "" : Mail::line_ending(), name, value);
    };
    const Encoding& charset = mail_charset(find_header(headers, "content-type"));
    add_missing("MIME-Version", "1.0");
    add_missing("Content-Type", fmt::format("text/plain; charset={}", charset.mime_name));
    add_missing("Content-Transfer-Encoding", language.mail_body_encoding);
    const std::string transfer = *find_header(headers, "content-transfer-encoding");
    if (transfer != "base64" && transfer != "7bit" && transfer != "8bit")
        function_warning("Unsupported transfer encoding \"{}\" - will be regarded as 8bit", transfer);
    Str body = charset.encode(*text);
    if (transfer == "base64") body = escape_bytes(Encoding::Codec::Base64, *body);

    constexpr size_t kSubjectIndent = 26;  // "Subject: " and the tag of a mailing list
    const Str encoded =
        HeaderWriter{charset, language.mail_header_encoding != "BASE64", "\r\n", kSubjectIndent}.write(*title);
    return Mail{to, *encoded, *body, headers, parameters ? require_path(*parameters, 5).view() : ""}.send();
}

}  // namespace tusk::ext
