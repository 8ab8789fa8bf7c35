// The tokens of ini files. What a character means depends on where it stands, so the parser names the place.
#pragma once

#include <cstdint>
#include <string_view>

namespace tusk::ext {

enum class IniPlace : uint8_t { LineStart, Value, Brackets, DoubleQuotes, VariableName, Fallback };

struct IniToken {
    enum class Kind : uint8_t {
        End,
        /// With any comment before it.
        EndOfLine,
        Blanks,
        Text,
        /// Text that may name a constant.
        Word,
        Number,
        SingleQuoted,
        True,
        False,
        Null,
        /// "${" and ":-".
        VariableStart,
        FallbackStart,
        /// Any other single character.
        Symbol,
    };

    Kind kind;
    std::string_view text;

    bool is(char symbol) const { return kind == Kind::Symbol && text[0] == symbol; }
};

/// The token at `start`, in text that ends with a NUL.
IniToken scan_ini(const char* start, IniPlace place);

}  // namespace tusk::ext
