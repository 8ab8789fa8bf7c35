// Finds the string literals of a dump as it streams by. The window holds at least one whole literal or comment.
#include <algorithm>
#include <array>

#include "base/ascii.h"
#include "serial/replacer.h"
#include "serial/sql_literal.h"
#include "serial/text.h"

namespace tusk::serial {
namespace {

constexpr size_t kFirstWindow = size_t{256} << 10;
/// Twice the largest packet a server accepts, since every byte may be escaped.
constexpr size_t kLargestWindow = size_t{2} << 30;
/// Enough to recognise whatever starts at a byte.
constexpr size_t kLookahead = 8;
/// The length of something that runs past the end of the window.
constexpr size_t kIncomplete = std::string_view::npos;

constexpr auto kNeedsALook = [] {
    std::array<bool, 256> table{};
    for (const unsigned char c : std::string_view("'\"`#-/;0xXbBC")) table[c] = true;
    return table;
}();

bool is_word_byte(char c) { return ascii::is_alnum(c) || c == '_' || c == '$' || (c & 0x80) != 0; }

void refuse_other_files(std::string_view start) {
    if (start.starts_with("\x1F\x8B") || start.starts_with("PK\x03\x04") || start.starts_with("BZh") ||
        start.starts_with("\xFD"
                          "7zXZ") ||
        start.starts_with("\x28\xB5\x2F\xFD")) {
        throw Error("the dump is compressed: decompress it first");
    }
    if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) {
        throw Error("the dump is UTF-16, by its byte order mark (BOM): convert it to UTF-8 first");
    }
}

/// The value that the dump's header gives to SQL_MODE, in lower case.
std::string declared_sql_mode(std::string_view start) {
    constexpr size_t kHeaderSize = 4096;
    std::string header = ascii::lowercase(start.substr(0, kHeaderSize));
    header.resize(std::min({header.size(), header.find("create table"), header.find("insert ")}));
    std::erase(header, ' ');
    const size_t setting = std::min(header.find("sql_mode='"), header.find("sql_mode=\""));
    if (setting == std::string::npos) return {};
    const size_t value = header.find('=', setting) + 2;
    return header.substr(value, header.find_first_of("'\"", value) - value);
}

class DumpRewriter {
public:
    DumpRewriter(const SqlStreams& streams, const Substitution& substitution, const Options& options)
        : streams_(streams), replacer_(substitution, options.max_depth) {}

    size_t run() {
        refill();
        refuse_other_files(window_);
        const std::string mode = declared_sql_mode(window_);
        ansi_quotes_ = mode.find("ansi") != std::string::npos;
        literal_ = SqlLiteral(mode.find("no_backslash_escapes") == std::string::npos);
        for (scan(); !at_end_; scan()) refill();
        flush();
        if (position_ != window_.size()) {
            throw Error("line " + std::to_string(line()) +
                        ": a quote or comment is never closed: the dump is truncated");
        }
        return broken_count_;
    }

private:
    void refill() {
        flush();
        line();
        if (position_ != 0) byte_before_window_ = window_[position_ - 1];
        size_t size = window_.size() - position_;
        std::char_traits<char>::move(storage_.data(), storage_.data() + position_, size);
        position_ = copied_ = counted_ = 0;
        if (size == storage_.size()) {
            if (size >= kLargestWindow)
                throw Error("line " + std::to_string(line_) + ": a literal is larger than 2 GiB");
            storage_.resize(2 * size);
        }
        while (size < storage_.size() && !at_end_) {
            const size_t count = streams_.read(storage_.data() + size, storage_.size() - size);
            size += count;
            at_end_ = count == 0;
        }
        window_ = {storage_.data(), size};
    }

    void copy_up_to_position() {
        output_.append(window_.substr(copied_, position_ - copied_));
        copied_ = position_;
    }

    void flush() {
        copy_up_to_position();
        if (!output_.view().empty()) streams_.write(output_.view());
        output_.clear();
    }

    /// The line of the current position.
    size_t line() {
        const std::string_view passed = window_.substr(0, position_);
        for (size_t at = passed.find('\n', counted_); at != std::string_view::npos; at = passed.find('\n', at + 1))
            ++line_;
        counted_ = position_;
        return line_;
    }

    /// Stops at the end of the window, or at the start of something that runs past it.
    void scan() {
        const size_t limit = window_.size() - (at_end_ ? 0 : kLookahead);
        while (position_ < limit) {
            size_t next = position_;
            while (next < limit && !kNeedsALook[static_cast<unsigned char>(window_[next])]) ++next;
            position_ = next;
            if (next == limit) return;
            const size_t length = take(window_.substr(next));
            if (length == kIncomplete) return;
            position_ += length;
        }
    }

    /// Handles whatever starts `sql`, and gives its length.
    size_t take(std::string_view sql) {
        switch (sql[0]) {
            case '\'': return take_string(sql);
            case '"': return ansi_quotes_ ? length_through(sql, 1, "\"") : take_string(sql);
            case '`': return length_through(sql, 1, "`");
            case '#': return line_length(sql);
            case '-':
                return sql.starts_with("--") && (sql.size() == 2 || ascii::is_space(sql[2])) ? line_length(sql) : 1;
            case '/':
                // The server runs what is in `/*!` and `/*M!`, so that is scanned like any other code.
                if (!sql.starts_with("/*") || sql.starts_with("/*!") || sql.starts_with("/*M!")) return 1;
                return length_through(sql, 2, "*/");
            case ';': in_definition_ = false; return 1;
            default:
                return is_word_byte(position_ == 0 ? byte_before_window_ : window_[position_ - 1]) ? 1 : take_word(sql);
        }
    }

    size_t take_word(std::string_view sql) {
        if (sql.starts_with("CREATE ")) in_definition_ = true;
        if (sql.starts_with("0x")) {
            const auto length =
                static_cast<size_t>(std::find_if_not(sql.begin(), sql.end(), is_word_byte) - sql.begin());
            if (length == sql.size() && !at_end_) return kIncomplete;
            rewrite_hex(sql.substr(2, length - 2), length);
            return length;
        }
        if (!ascii::is_alpha(sql[0]) || sql[0] == 'C' || !sql.substr(1).starts_with('\'')) return 1;
        const size_t length = length_through(sql, 2, "'");
        if (length != kIncomplete && ascii::to_lower(sql[0]) == 'x') rewrite_hex(sql.substr(2, length - 3), length);
        return length;
    }

    static size_t length_through(std::string_view sql, size_t from, std::string_view terminator) {
        const size_t at = sql.find(terminator, from);
        return at == std::string_view::npos ? kIncomplete : at + terminator.size();
    }

    size_t line_length(std::string_view sql) const {
        return std::min(sql.find('\n'), at_end_ ? sql.size() : kIncomplete);
    }

    size_t take_string(std::string_view sql) {
        EscapeStyle& style = in_definition_ ? definition_style_ : row_style_;
        if (!literal_.read(sql, style)) return kIncomplete;
        const size_t length = literal_.source().size();
        // A quote at the very end of the window may be the first of a doubled pair.
        if (length == sql.size() && !at_end_) return kIncomplete;
        if (plan(literal_.text())) {
            copy_up_to_position();
            literal_.write(replacer_.edits(), style, output_);
            copied_ += length;
        }
        return length;
    }

    /// Rewrites a literal of `length` bytes whose `digits` follow a two-byte prefix, as from `--hex-blob`.
    void rewrite_hex(std::string_view digits, size_t length) {
        if (!from_hex(digits, hex_bytes_) || !plan(hex_bytes_)) return;
        std::string replaced = to_hex(replacer_.edits().apply(hex_bytes_));
        if (digits.find_first_of("abcdef") != std::string_view::npos) replaced = ascii::lowercase(replaced);
        copy_up_to_position();
        if (replaced.empty()) {
            output_.append("''");
            copied_ += length;
            return;
        }
        output_.append(window_.substr(position_, 2));
        output_.append(replaced);
        copied_ += 2 + digits.size();
    }

    /// Gives true if the replacer now holds edits for `text`.
    bool plan(std::string_view text) {
        if (!replacer_.occurs_in(text)) return false;
        if (const std::optional<Error> error = replacer_.plan_text(text)) {
            ++broken_count_;
            streams_.report(line(), std::string("broken serialized data left as it is (") + error->what() + ")");
            return false;
        }
        for (const Note& note : replacer_.notes()) streams_.report(line(), note.message);
        return true;
    }

    const SqlStreams& streams_;
    Replacer replacer_;
    SqlLiteral literal_;
    std::string hex_bytes_;
    StringBuffer output_;

    std::string storage_ = std::string(kFirstWindow, '\0');
    std::string_view window_;
    size_t position_ = 0;
    size_t copied_ = 0;   ///< The window is in the output up to here.
    size_t counted_ = 0;  ///< `line_` is the line of this offset.
    size_t line_ = 1;
    char byte_before_window_ = '\n';
    bool at_end_ = false;

    bool ansi_quotes_ = false;
    /// The server writes CREATE statements and the dump tool writes rows, each in its own style.
    bool in_definition_ = false;
    EscapeStyle definition_style_{.doubles_quote = true, .escapes_other_quote = false};
    EscapeStyle row_style_;
    size_t broken_count_ = 0;
};

}  // namespace

size_t replace_in_sql(const SqlStreams& streams, const Substitution& substitution, const Options& options) {
    return DumpRewriter(streams, substitution, options).run();
}

}  // namespace tusk::serial
