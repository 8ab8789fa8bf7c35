// The text of `phpinfo`.
#pragma once

#include <cstdint>
#include <string>

namespace tusk::ext {

/// PHP's INFO_* constants.
enum InfoPart : uint8_t {
    kInfoGeneral = 1,
    kInfoCredits = 2,
    kInfoConfiguration = 4,
    kInfoModules = 8,
    kInfoEnvironment = 16,
    kInfoVariables = 32,
    kInfoLicense = 64,
};

void print_info(int64_t parts);
/// One extension's section. `name` is as PHP spells it.
std::string describe_extension(std::string_view name);
/// A table of its settings; empty if it has none.
std::string describe_settings(std::string_view extension);

}  // namespace tusk::ext
