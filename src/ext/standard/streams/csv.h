#pragma once

#include "ext/standard/streams/stream.h"

namespace tusk::ext {

struct CsvDialect {
    /// The setters throw PHP's ValueError for the argument at `position`.
    void set_separator(const String& text, uint32_t position);
    void set_enclosure(const String& text, uint32_t position);
    void set_escape(const String& text, uint32_t position);

    char separator = ',';
    char enclosure = '"';
    std::optional<char> escape = '\\';
};

/// The fields of the record that starts with `line`. An enclosed field may go on in `more`, unless that is null.
Arr parse_csv(Str line, const CsvDialect& dialect, Stream* more);
Str format_csv(const Array& fields, const CsvDialect& dialect, std::string_view ending);

std::string_view without_line_ending(std::string_view line);

}  // namespace tusk::ext
