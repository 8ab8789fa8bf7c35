// COPY in its text format.
#pragma once

#include "ext/pgsql/client/link.h"

namespace tusk::ext {
class Stream;
}

namespace tusk::ext::pg {

struct Copy {
    /// SQL that names a table, perhaps with columns.
    std::string target;
    char separator;
    /// With backslash escapes, as in `E'...'`.
    std::string_view null_text;
};

/// `rows` is an array or a Traversable of lines. If it throws, nothing is stored.
void copy_from_rows(Link& link, const Copy& copy, const Value& rows);
void copy_from_stream(Link& link, const Copy& copy, Stream& source);
Arr copy_to_rows(Link& link, const Copy& copy);
void copy_to_stream(Link& link, const Copy& copy, Stream& target);

}  // namespace tusk::ext::pg
