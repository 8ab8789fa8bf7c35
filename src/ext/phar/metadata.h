// Metadata stays serialized until it is asked for, so that opening an archive runs no code.
#pragma once

#include "ext/standard/call_function.h"

namespace tusk::ext::phar {

inline std::string serialize_metadata(const Value& value) {
    return std::string(call_function("serialize", {value}).as_string().view());
}

inline Value unserialize_metadata(const std::string& text, const Array& options) {
    return text.empty() ? Value() : call_function("unserialize", {Value::string(text), options});
}

}  // namespace tusk::ext::phar
