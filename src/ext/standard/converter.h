#pragma once

#include <iconv.h>

#include <string_view>

#include "runtime/string_builder.h"

namespace tusk::ext {

/// A conversion between two of the C library's character sets.
class Converter {
public:
    Converter(const char* from, const char* to);
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter();

    /// Converts up to the first character that is malformed or has no counterpart, and returns the rest of `text`.
    std::string_view convert(std::string_view text, StringBuilder& out);
    /// Returns a stateful character set to its initial state.
    void finish(StringBuilder& out);

private:
    iconv_t descriptor_;
};

}  // namespace tusk::ext
