#include "serial/sql_literal.h"

#include <bit>
#include <cstdint>
#include <cstring>

namespace tusk::serial {
namespace {

constexpr size_t kWord = sizeof(uint64_t);
static_assert(std::endian::native == std::endian::little);

/// The index of the first quote, double quote or backslash among the eight bytes at `p`, or 8.
size_t first_special(const char* p) {
    constexpr uint64_t kOnes = 0x0101010101010101;
    uint64_t word = 0;
    std::memcpy(&word, p, kWord);
    const auto matches = [word](uint64_t byte) {
        const uint64_t zeroed = word ^ (kOnes * byte);
        return (zeroed - kOnes) & ~zeroed;
    };
    return static_cast<size_t>(std::countr_zero((matches('\'') | matches('"') | matches('\\')) & (kOnes << 7))) / 8;
}

char unescaped(char letter) {
    switch (letter) {
        case '0': return '\0';
        case 'b': return '\b';
        case 'n': return '\n';
        case 'r': return '\r';
        case 't': return '\t';
        case 'Z': return '\x1A';
        default: return letter;
    }
}

/// The letter that dumps write after a backslash for `byte`, or 0.
char escape_letter(char byte) {
    switch (byte) {
        case '\0': return '0';
        case '\n': return 'n';
        case '\r': return 'r';
        case '\x1A': return 'Z';
        case '\\': return '\\';
        default: return 0;
    }
}

/// `\%` and `\_` stand for both of their bytes.
bool keeps_backslash(char letter) { return letter == '%' || letter == '_'; }

char other_quote(char quote) { return quote == '"' ? '\'' : '"'; }

}  // namespace

bool SqlLiteral::read(std::string_view sql, EscapeStyle& style) {
    if (buffer_.size() < sql.size()) buffer_.resize(sql.size());
    const char quote = sql[0];
    const char other = other_quote(quote);
    const char* p = sql.data() + 1;
    const char* const end = sql.data() + sql.size();
    char* out = buffer_.data();
    while (p != end) {
        if (static_cast<size_t>(end - p) >= kWord) {
            std::memcpy(out, p, kWord);
            const size_t plain = first_special(p);
            p += plain;
            out += plain;
            if (plain == kWord) continue;
        }
        char c = *p++;
        if (is_escape(c) && p != end && !keeps_backslash(*p)) {
            c = *p++;
            if (c == other) {
                style.escapes_other_quote = true;
            } else if (c == quote) {
                style.doubles_quote = false;
            } else {
                c = unescaped(c);
            }
        } else if (c == quote) {
            if (p == end || *p != quote) {
                source_ = {sql.data(), p};
                text_ = {buffer_.data(), out};
                return true;
            }
            ++p;
            style.doubles_quote = true;
        } else if (c == other) {
            style.escapes_other_quote = false;
        }
        *out++ = c;
    }
    return false;
}

size_t SqlLiteral::skip_text(size_t offset, size_t count) const {
    if (source_.size() == text_.size() + 2) return offset + count;
    while (count != 0) {
        if (count > kWord) {
            const size_t plain = first_special(source_.data() + offset);
            offset += plain;
            count -= plain;
            if (plain == kWord) continue;
        }
        const char c = source_[offset];
        offset += c == source_[0] || (is_escape(c) && !keeps_backslash(source_[offset + 1])) ? 2 : 1;
        --count;
    }
    return offset;
}

void SqlLiteral::write_escaped(std::string_view text, EscapeStyle style, StringBuffer& out) const {
    const char quote = source_[0];
    char* const first = out.reserve(2 * text.size());
    char* p = first;
    for (char c : text) {
        if (c == quote) {
            *p++ = style.doubles_quote || escape_ == '\0' ? quote : '\\';
        } else if (escape_ != '\0' && escape_letter(c) != 0) {
            *p++ = '\\';
            c = escape_letter(c);
        } else if (escape_ != '\0' && c == other_quote(quote) && style.escapes_other_quote) {
            *p++ = '\\';
        }
        *p++ = c;
    }
    out.commit(static_cast<size_t>(p - first));
}

void SqlLiteral::write(const EditList& edits, EscapeStyle style, StringBuffer& out) const {
    size_t copied = 0;
    size_t source_offset = 1;
    size_t text_offset = 0;
    for (const EditList::Edit& edit : edits.edits()) {
        source_offset = skip_text(source_offset, edit.offset - text_offset);
        out.append(source_.substr(copied, source_offset - copied));
        // Parted from its `%` or `_`, a lone backslash would escape whatever came next.
        const bool splits_pair =
            edit.offset > text_offset && is_escape(source_[source_offset - 1]) &&
            keeps_backslash(source_[source_offset]) &&
            skip_text(copied == 0 ? 1 : copied, edit.offset - text_offset - 1) == source_offset - 1;
        if (splits_pair) out.append('\\');
        write_escaped(edits.text(edit), style, out);
        copied = source_offset = skip_text(source_offset, edit.size);
        text_offset = edit.offset + edit.size;
    }
    out.append(source_.substr(copied));
}

}  // namespace tusk::serial
