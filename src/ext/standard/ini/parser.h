// PHP's ini syntax, for `parse_ini_string`, php.ini and `-d`.
#pragma once

#include "ext/standard/ini/configuration.h"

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

/// Adds to `configuration` as far as the text is right, and returns its syntax error if it has one.
std::string parse_configuration(const String& text, std::string_view file, Configuration& configuration);

}  // namespace tusk::ext
