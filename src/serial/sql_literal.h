// The quoted strings of MySQL and MariaDB.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "serial/edits.h"
#include "tusk/serial/writer.h"

namespace tusk::serial {

/// Which of several equal spellings a dump uses. The defaults are those of mysqldump's rows.
struct EscapeStyle {
    bool doubles_quote = false;       ///< `''` rather than `\'`.
    bool escapes_other_quote = true;  ///< `\"` rather than `"`.
};

/// Decodes one literal at a time, and writes it back with edits.
class SqlLiteral {
public:
    /// `backslash_escapes` is false under the SQL mode NO_BACKSLASH_ESCAPES.
    explicit SqlLiteral(bool backslash_escapes = true) : escape_(backslash_escapes ? '\\' : '\0') {}

    /// Decodes the literal whose opening quote starts `sql`, and notes the spellings it uses in `style`.
    /// Gives false if `sql` ends before the closing quote.
    bool read(std::string_view sql, EscapeStyle& style);

    /// The literal as it was written, with its quotes.
    std::string_view source() const { return source_; }
    std::string_view text() const { return text_; }

    /// Writes the literal with edits of text() applied. All other bytes keep their spelling.
    void write(const EditList& edits, EscapeStyle style, StringBuffer& out) const;

private:
    /// The offset in source() that lies `count` bytes of text after `offset`.
    size_t skip_text(size_t offset, size_t count) const;
    void write_escaped(std::string_view text, EscapeStyle style, StringBuffer& out) const;
    bool is_escape(char c) const { return c == '\\' && escape_ != '\0'; }

    char escape_;
    std::string_view source_;
    std::string_view text_;
    std::string buffer_;
};

}  // namespace tusk::serial
