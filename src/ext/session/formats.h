// The formats of `session.serialize_handler`.
#pragma once

#include "runtime/array.h"

namespace tusk::ext::session {

struct DataFormat {
    /// Null if there is none of this name.
    static const DataFormat* find(std::string_view name);

    std::string_view name;
    /// Null if there is nothing to write, or after a warning.
    Str (*encode)(const Array& variables);
    /// Sets variables in `$_SESSION`. False if the data is broken.
    bool (*decode)(const String& data, Reference& variables);
};

}  // namespace tusk::ext::session
