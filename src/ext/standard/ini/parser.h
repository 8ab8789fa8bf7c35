// PHP's ini syntax, for `parse_ini_string`, php.ini and `-d`.
#pragma once

#include "runtime/array.h"

namespace tusk::ext {

/// The values of PHP's INI_SCANNER_* constants.
enum class IniMode : uint8_t { Normal, Raw, Typed };

struct IniOptions {
    IniMode mode = IniMode::Normal;
    bool keeps_sections = false;
    /// For messages.
    std::string_view file = "Unknown";
};

/// The settings by name; null after PHP's warning about a syntax error.
Arr parse_ini(const String& text, const IniOptions& options = {});

}  // namespace tusk::ext
