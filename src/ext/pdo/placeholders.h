// Finding `?` and `:name` in SQL, to write them as a database wants them or to put values in their place.
#pragma once

#include "ext/pdo/driver.h"
#include "runtime/string_builder.h"

namespace tusk::ext::pdo {

/// How a connection's server reads SQL at this moment. Any disagreement with it would let a value become code.
class SqlSyntax {
public:
    /// Of the character that starts `text` with a byte that is not ASCII. Its later bytes may look like ASCII.
    virtual size_t character_size(std::string_view text) const = 0;
    /// Where the quotation or comment that starts at `start` ends, which may be at the end of `sql`; else `start`.
    virtual size_t end_of_opaque(std::string_view sql, size_t start) const = 0;
    virtual std::string_view boolean(bool truth) const = 0;

protected:
    ~SqlSyntax() = default;

    /// For text that ends with the quote that it starts with, and has that doubled within.
    size_t end_of_quoted(std::string_view sql, size_t start, bool has_backslash_escapes) const;
    /// Just after the next `terminator`.
    static size_t end_at(std::string_view sql, size_t from, std::string_view terminator);
};

class Placeholders {
public:
    /// Throws Failure if it has both kinds.
    Placeholders(const String& sql, const SqlSyntax& syntax);

    /// A slot is a `?`, or a name however often it occurs. They count from 0.
    size_t slot_count() const { return slot_count_; }
    bool are_named() const { return static_cast<bool>(slots_by_name_); }
    std::optional<size_t> slot_of(const Parameter& parameter) const;

    /// The SQL with `write(text, slot)` called for each placeholder, and `?` in place of `??`.
    template <class Write>
    Str replace(Write write) const {
        if (marks_.empty()) return sql_;
        StringBuilder text;
        size_t copied = 0;
        for (const Mark& mark : marks_) {
            text.append(sql_->view().substr(copied, mark.start - copied));
            copied = mark.end;
            if (mark.slot) {
                write(text, *mark.slot);
            } else {
                text.append('?');
            }
        }
        text.append(sql_->view().substr(copied));
        return text.finish();
    }

private:
    struct Mark {
        size_t start;
        size_t end;
        /// Nothing for `??`.
        std::optional<size_t> slot;
    };

    /// These return where the token ends.
    size_t read_question_mark(size_t start);
    size_t read_colon(size_t start);
    void read_dollar_quoted(size_t start, size_t end);

    Str sql_;
    std::vector<Mark> marks_;
    Arr slots_by_name_;
    size_t slot_count_ = 0;
};

/// PDO's complaint about a parameter; `detail` may be empty.
[[noreturn]] void refuse_parameter(std::string_view detail);

/// Emulates a prepared statement: the SQL with literals, quoted by `connection`, for its placeholders.
Str interpolate(const String& sql, std::span<const Parameter> parameters, const SqlSyntax& syntax,
                Connection& connection);

}  // namespace tusk::ext::pdo
