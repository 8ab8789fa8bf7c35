// Escaping text for HTML and XML, and reading character references back.
#include "ext/standard/html.stub.h"
#include "ext/standard/html_charset.h"
#include "ext/standard/html_entities.h"
#include "ext/standard/markup.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

enum class Doctype : uint8_t { Html4 = 0, Xml = 16, Xhtml = 32, Html5 = 48 };

/// The ENT_* flags.
struct HtmlFlags {
    int64_t bits;

    Doctype doctype() const { return static_cast<Doctype>(bits & 48); }
    bool leaves_quote(char32_t code) const { return (code == '\'' && !(bits & 1)) || (code == '"' && !(bits & 2)); }
    bool drops_invalid() const { return bits & 4; }
    bool replaces_invalid() const { return bits & 8; }
    bool replaces_disallowed() const { return bits & 128; }
    const HtmlEntities& entities() const {
        return doctype() == Doctype::Html5 ? HtmlEntities::html5() : HtmlEntities::html4();
    }
};

bool is_noncharacter(char32_t code) { return (code & 0xffff) >= 0xfffe || (code >= 0xfdd0 && code <= 0xfdef); }

bool is_allowed(char32_t code, Doctype doctype) {
    if (code < ' ') return code == '\t' || code == '\n' || code == '\r' || (code == '\f' && doctype == Doctype::Html5);
    if (code > utf8::kLastCodePoint || utf8::is_surrogate(code)) return false;
    if (doctype == Doctype::Xml || doctype == Doctype::Xhtml) return code != 0xfffe && code != 0xffff;
    return (code < 0x7f || code >= 0xa0) && (doctype == Doctype::Html4 || !is_noncharacter(code));
}

bool is_allowed_as_number(char32_t code, Doctype doctype) {
    if (doctype == Doctype::Html4) return true;
    if (doctype == Doctype::Html5) return code != '\r' && (is_allowed(code, doctype) || utf8::is_surrogate(code));
    return is_allowed(code, doctype);
}

/// Empty for all but the five characters that are markup.
std::string_view basic_entity(char32_t code, bool has_apos) {
    switch (code) {
        case '&': return "&amp;";
        case '<': return "&lt;";
        case '>': return "&gt;";
        case '"': return "&quot;";
        case '\'': return has_apos ? "&apos;" : "&#039;";
        default: return {};
    }
}

struct CharacterReference {
    HtmlEntity entity;
    /// Just after the semicolon.
    size_t end;

    bool is_numeric() const { return entity.name.empty(); }
};

/// Reads what follows the ampersand at `at`. With `basic`, only the names of XML count.
std::optional<CharacterReference> read_reference(const String& text, size_t at, HtmlFlags flags, bool basic) {
    static constexpr HtmlEntity kXmlEntities[] = {
        {"amp", '&'}, {"lt", '<'}, {"gt", '>'}, {"quot", '"'}, {"apos", '\''}};
    size_t end = at + 1;
    if (text[end] == '#') {
        const int base = ascii::to_lower(text[++end]) == 'x' ? 16 : 10;
        const size_t start = end += base == 16;
        char32_t code = 0;
        while (digit_value(text[end]) < base && code <= utf8::kLastCodePoint)
            code = code * base + digit_value(text[end++]);
        if (end == start || text[end] != ';' || code > utf8::kLastCodePoint) return {};
        return CharacterReference{{{}, code}, end + 1};
    }
    while (ascii::is_alnum(text[end])) ++end;
    const std::string_view name = text.view().substr(at + 1, end - at - 1);
    if (text[end] != ';' || (name == "apos" && flags.doctype() == Doctype::Html4)) return {};
    for (const HtmlEntity& entity : kXmlEntities) {
        if (entity.name == name) return CharacterReference{entity, end + 1};
    }
    const HtmlEntity* entity = basic || flags.doctype() == Doctype::Xml ? nullptr : flags.entities().find(name);
    return entity ? std::optional(CharacterReference{*entity, end + 1}) : std::nullopt;
}

class Escaper {
public:
    Escaper(const String& text, HtmlFlags flags, HtmlCharset charset, bool names_all, bool double_encode)
        : text_(text),
          flags_(flags),
          charset_(charset),
          double_encode_(double_encode),
          names_all_(names_all && charset.maps_to_unicode() && flags.doctype() != Doctype::Xml) {}

    Str run() {
        const auto escape = [this](StringBuilder& out, size_t at) { return escape_character(out, at); };
        const auto is_special = [](auto c) { return (c < 0) | (c == '"') | ((c | 1) == '\'') | ((c | 2) == '>'); };
        const bool checks_ascii = flags_.replaces_disallowed() || (names_all_ && flags_.doctype() == Doctype::Html5);
        Str result = checks_ascii ? rewrite_bytes(
                                        text_, [](auto c) { return c != ' '; }, escape)
                                  : rewrite_bytes(text_, is_special, escape);
        return failed_ ? Str(String::empty()) : std::move(result);
    }

private:
    std::string_view replacement() const { return charset_.is_utf8() ? utf8::kReplacement : "&#xFFFD;"; }

    /// Where a reference at `at` ends, if it is to be left as it is.
    std::optional<size_t> kept_reference_end(size_t at) const {
        const std::optional<CharacterReference> reference = read_reference(text_, at, flags_, false);
        if (!reference) return {};
        const bool is_checked = reference->is_numeric() && flags_.replaces_disallowed();
        if (is_checked && !is_allowed_as_number(reference->entity.first, flags_.doctype())) return {};
        return reference->end;
    }

    size_t escape_character(StringBuilder& out, size_t at) {
        const auto [code, size] = charset_.decode(text_, at);
        size_t end = at + size;
        if (code == utf8::kInvalid) {
            failed_ = !flags_.drops_invalid() && !flags_.replaces_invalid();
            if (!flags_.drops_invalid()) out.append(replacement());
            return failed_ ? text_.size() : end;
        }
        if (const std::optional<size_t> kept = code == '&' && !double_encode_ ? kept_reference_end(at) : std::nullopt) {
            out.append(text_.view().substr(at, *kept - at));
            return *kept;
        }
        if (names_all_ && !flags_.leaves_quote(code)) {
            const utf8::Character next = end < text_.size() ? charset_.decode(text_, end) : utf8::Character{0, 0};
            if (const HtmlEntity* entity = flags_.entities().find(code, next.code)) {
                out.append('&');
                out.append(entity->name);
                out.append(';');
                return entity->second ? end + next.size : end;
            }
        }
        const std::string_view basic = basic_entity(code, !names_all_ && flags_.doctype() != Doctype::Html4);
        if (!basic.empty() && !flags_.leaves_quote(code)) {
            out.append(basic);
        } else if (flags_.replaces_disallowed() && (names_all_ || charset_.is_part_of_unicode() || code < 0x7e) &&
                   !is_allowed(code, flags_.doctype())) {
            out.append(replacement());
        } else {
            out.append({text_.data() + at, size});
        }
        return end;
    }

    const String& text_;
    HtmlFlags flags_;
    HtmlCharset charset_;
    bool double_encode_;
    bool names_all_;
    bool failed_ = false;
};

Str unescape(const String& text, HtmlFlags flags, HtmlCharset charset, bool basic) {
    const auto is_wanted = [&](const CharacterReference& reference) {
        const char32_t code = reference.entity.first;
        if (flags.leaves_quote(code) || (reference.entity.second && !charset.is_utf8())) return false;
        if (!reference.is_numeric()) return true;
        if (basic) return !basic_entity(code, true).empty();
        return is_allowed(code, flags.doctype()) && is_allowed_as_number(code, flags.doctype());
    };
    return rewrite_bytes(
        text, [](auto c) { return c == '&'; },
        [&](StringBuilder& out, size_t at) {
            const std::optional<CharacterReference> reference = read_reference(text, at, flags, basic);
            if (!reference || !is_wanted(*reference) || !charset.append(out, reference->entity.first)) {
                out.append('&');
                return at + 1;
            }
            if (reference->entity.second) charset.append(out, reference->entity.second);
            return reference->end;
        });
}

}  // namespace

static Str php_htmlspecialchars(String& string, int64_t flags, String* encoding, bool double_encode) {
    return Escaper(string, {flags}, HtmlCharset::named(encoding), false, double_encode).run();
}

static Str php_htmlentities(String& string, int64_t flags, String* encoding, bool double_encode) {
    const HtmlCharset charset = HtmlCharset::named(encoding);
    if (!charset.maps_to_unicode()) {
        function_notice(
            "Only basic entities substitution is supported for multi-byte encodings other than UTF-8; functionality is "
            "equivalent to htmlspecialchars");
    }
    return Escaper(string, {flags}, charset, true, double_encode).run();
}

Str encode_html_entities(String& text, int64_t flags) { return php_htmlentities(text, flags, nullptr, false); }

static Str php_htmlspecialchars_decode(String& string, int64_t flags) {
    return unescape(string, {flags}, HtmlCharset::Kind::Utf8, true);
}

static Str php_html_entity_decode(String& string, int64_t flags, String* encoding) {
    if (string.view().find('&') == kNotFound) return string;
    return unescape(string, {flags}, HtmlCharset::named(encoding), false);
}

static Arr php_get_html_translation_table(int64_t table, int64_t flag_bits, String& encoding) {
    const HtmlFlags flags{flag_bits};
    const HtmlCharset charset = HtmlCharset::named(current_frame().argument_count > 2 ? &encoding : nullptr);
    Arr result = Array::make();
    const auto add = [&](const HtmlEntity& entity, std::string_view spelling) {
        StringBuilder text;
        if (flags.leaves_quote(entity.first) || !charset.append(text, entity.first)) return;
        if (entity.second && !charset.append(text, entity.second)) return;
        result->set(Key::name(*text.finish()), Value::string(spelling));
    };
    if (table != 1 || !charset.maps_to_unicode() || flags.doctype() == Doctype::Xml) {
        for (const char32_t code : std::string_view("\"&'<>"))
            add({{}, code}, basic_entity(code, flags.doctype() != Doctype::Html4));
        return result;
    }
    for (const uint16_t index : flags.entities().by_code) {
        const HtmlEntity& entity = flags.entities().by_name[index];
        add(entity, fmt::format("&{};", entity.name));
        if (entity.first == '&' && flags.doctype() != Doctype::Html5) add({{}, '\''}, basic_entity('\'', false));
    }
    return result;
}

}  // namespace tusk::ext
