// The values of number and string literals.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "base/arena.h"
#include "syntax/source_options.h"

namespace tusk::syntax {

/// The value of an integer in any base, up to its first invalid digit; nothing if it overflows.
std::optional<int64_t> integer_literal(std::string_view text);

/// The value of a float, or of an integer that overflows.
double float_literal(std::string_view text);

/// Whether `text` is an octal integer with an 8 or a 9 in it.
bool is_invalid_octal(std::string_view text);

/// Decodes string literals into an arena. Errors are thrown as a Diagnostic; `line` is where `text` starts.
class StringDecoder {
public:
    StringDecoder(Arena& arena, std::vector<Diagnostic>& warnings) : arena_(arena), warnings_(warnings) {}

    std::string_view single_quoted(std::string_view text);

    /// `quote` is the delimiter that a backslash escapes, or NUL in a heredoc.
    std::string_view escaped(std::string_view text, char quote, uint32_t line);

    /// Removes `indentation` from each line of a piece of a heredoc. The first piece starts a line and the last
    /// ends one; the others border on variables.
    std::string_view unindented(std::string_view text, std::string_view indentation, bool is_first, bool is_last,
                                uint32_t line);

private:
    Arena& arena_;
    std::vector<Diagnostic>& warnings_;
};

[[noreturn]] void fail_mixed_indentation(uint32_t line);
[[noreturn]] void fail_shallow_indentation(size_t expected, uint32_t line);

}  // namespace tusk::syntax
