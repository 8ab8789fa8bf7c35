// What the lexer and the parser are told about a source, and what they report about it.
#pragma once

#include <cstdint>
#include <string>

namespace tusk::syntax {

class DecodedSource;

struct SourceOptions {
    /// Start in PHP code, as `eval` does, and not in HTML.
    bool starts_in_code = false;
    /// Ignore a first line that starts with `#!`.
    bool skip_shebang = false;
    /// The `short_open_tag` setting.
    bool short_open_tag = true;
    /// Set if `zend.multibyte` is on; the source is then its text.
    const DecodedSource* decoded = nullptr;
};

enum class Severity : uint8_t {
    ParseError,      ///< thrown as ParseError
    CompileError,    ///< thrown as CompileError
    CompileWarning,  ///< E_COMPILE_WARNING
    Deprecated,      ///< E_DEPRECATED
};

struct Diagnostic {
    Severity severity = Severity::ParseError;
    std::string message;
    uint32_t line = 0;
};

}  // namespace tusk::syntax
