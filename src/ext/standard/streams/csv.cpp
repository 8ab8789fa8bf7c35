#include "ext/standard/streams/csv.h"

#include "ext/standard/bytes.h"
#include "ext/standard/streams/csv.stub.h"
#include "runtime/convert.h"
#include "runtime/errors.h"

namespace tusk::ext {
namespace {

class RecordParser {
public:
    RecordParser(Str line, const CsvDialect& dialect, Stream* more) : dialect_(dialect), more_(more) {
        start(std::move(line));
    }

    Arr parse() {
        if (rest_.empty()) return Array::list({Value()});
        Arr fields = Array::make(8);
        for (;; rest_.remove_prefix(1)) {
            fields->append(open_enclosure() ? enclosed_field()
                                            : String::make(without_line_ending(take_to_separator())));
            if (rest_.empty()) return fields;
        }
    }

private:
    void start(Str line) {
        line_ = std::move(line);
        rest_ = without_line_ending(*line_);
        ending_ = line_->view().substr(rest_.size());
    }

    std::string_view take(size_t size) {
        const std::string_view taken = rest_.substr(0, size);
        rest_.remove_prefix(taken.size());
        return taken;
    }
    std::string_view take_to_separator() { return take(rest_.find(dialect_.separator)); }

    /// White space counts for nothing before an enclosure.
    bool open_enclosure() {
        size_t first = 0;
        while (first < rest_.size() && rest_[first] != dialect_.separator && ascii::is_space(rest_[first])) ++first;
        if (first == rest_.size() || rest_[first] != dialect_.enclosure) return false;
        rest_.remove_prefix(first + 1);
        return true;
    }

    Str enclosed_field() {
        const auto enclosure = static_cast<signed char>(dialect_.enclosure);
        const auto escape = static_cast<signed char>(dialect_.escape.value_or(dialect_.enclosure));
        StringBuilder field;
        while (true) {
            field.append(take(scan_until(rest_, 0, [=](auto c) { return (c == enclosure) | (c == escape); })));
            if (rest_.empty()) {
                field.append(ending_);
                Str next = more_ ? more_->read_line() : nullptr;
                if (!next) break;
                start(std::move(next));
            } else if (rest_[0] != dialect_.enclosure) {
                field.append(take(2));  // the escape stays in the field
            } else if (take(1); rest_.starts_with(dialect_.enclosure)) {
                field.append(take(1));
            } else {
                break;
            }
        }
        field.append(take_to_separator());
        return field.finish();
    }

    const CsvDialect& dialect_;
    Stream* more_;
    Str line_;
    std::string_view rest_;
    std::string_view ending_;
};

char single_character(const String& text, uint32_t position) {
    if (text.size() != 1) throw_argument_value_error(position, "must be a single character");
    return text[0];
}

CsvDialect dialect_from(const String& separator, const String& enclosure, const String& escape, uint32_t position) {
    CsvDialect dialect;
    dialect.set_separator(separator, position);
    dialect.set_enclosure(enclosure, position + 1);
    dialect.set_escape(escape, position + 2);
    if (current_frame().argument_count < position + 2) {
        function_deprecated("the $escape parameter must be provided as its default value will change");
    }
    return dialect;
}

}  // namespace

void CsvDialect::set_separator(const String& text, uint32_t position) { separator = single_character(text, position); }
void CsvDialect::set_enclosure(const String& text, uint32_t position) { enclosure = single_character(text, position); }

void CsvDialect::set_escape(const String& text, uint32_t position) {
    if (text.size() > 1) throw_argument_value_error(position, "must be empty or a single character");
    escape = text.is_empty() ? std::nullopt : std::optional(text[0]);
}

std::string_view without_line_ending(std::string_view line) {
    if (line.ends_with('\n')) line.remove_suffix(1);
    if (line.ends_with('\r')) line.remove_suffix(1);
    return line;
}

Arr parse_csv(Str line, const CsvDialect& dialect, Stream* more) {
    return RecordParser(std::move(line), dialect, more).parse();
}

Str format_csv(const Array& fields, const CsvDialect& dialect, std::string_view ending) {
    ByteSet special(" \t\r\n");
    for (const char c : {dialect.separator, dialect.enclosure, dialect.escape.value_or(' ')}) special.add(c);
    StringBuilder line;
    bool is_first = true;
    for (const Value& value : fields.values()) {
        if (!std::exchange(is_first, false)) line.append(dialect.separator);
        const Str field = to_string(value);
        if (special.span(*field, false) == field->size()) {
            line.append(*field);
            continue;
        }
        line.append(dialect.enclosure);
        bool is_escaped = false;
        for (const char c : field->view()) {
            if (c == dialect.enclosure && c != dialect.escape && !is_escaped) line.append(c);
            is_escaped = c == dialect.escape;
            line.append(c);
        }
        line.append(dialect.enclosure);
    }
    line.append(ending);
    return line.finish();
}

Value php_fgetcsv(const Value& argument, std::optional<int64_t> length, String& separator, String& enclosure,
                  String& escape) {
    Stream& stream = Stream::from(argument);
    const CsvDialect dialect = dialect_from(separator, enclosure, escape, 3);
    const int64_t limit = length.value_or(0);
    if (limit < 0 || limit == INT64_MAX) throw_argument_value_error(2, "must be between 0 and {}", INT64_MAX - 1);
    Str line = stream.read_line(limit == 0 ? Stream::kUnlimited : static_cast<size_t>(limit));
    return line ? Value(parse_csv(std::move(line), dialect, &stream)) : Value(false);
}

Value php_fputcsv(const Value& argument, const Array& fields, String& separator, String& enclosure, String& escape,
                  String& ending) {
    Stream& stream = Stream::from(argument);
    return size_or_false(stream.write(*format_csv(fields, dialect_from(separator, enclosure, escape, 3), ending)));
}

Arr php_str_getcsv(String& line, String& separator, String& enclosure, String& escape) {
    return parse_csv(line, dialect_from(separator, enclosure, escape, 2), nullptr);
}

}  // namespace tusk::ext
