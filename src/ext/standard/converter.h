#pragma once

#include <iconv.h>

#include <cerrno>
#include <new>
#include <string_view>

#include "runtime/string_builder.h"

namespace tusk::ext {

/// A conversion between two of the C library's character sets.
class Converter {
public:
    /// Throws if there is no such conversion.
    Converter(const char* from, const char* to);
    /// Check `is_open` before use.
    Converter(const char* from, const char* to, std::nothrow_t) : descriptor_(iconv_open(to, from)) {}
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter();

    bool is_open() const { return reinterpret_cast<intptr_t>(descriptor_) != -1; }
    /// Why the last `convert` stopped.
    bool needs_more_input() const { return stop_reason_ == EINVAL; }
    bool met_illegal_input() const { return stop_reason_ == EILSEQ; }

    /// Converts up to the first character that is malformed or has no counterpart, and returns the rest of `text`.
    std::string_view convert(std::string_view text, StringBuilder& out);
    /// Returns a stateful character set to its initial state.
    void finish(StringBuilder& out);

private:
    iconv_t descriptor_;
    int stop_reason_ = 0;
};

}  // namespace tusk::ext
