// The names of classes, enum cases and properties.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace tusk::serial {

enum class Visibility : uint8_t { Public, Protected, Private };

/// A property's key taken apart. PHP stores `name`, `\0*\0name` or `\0Class\0name`.
struct PropertyName {
    std::string_view name;
    Visibility visibility = Visibility::Public;
    std::string_view owner = {};  ///< The class that declares a private property.
};

PropertyName unmangle(std::string_view key);
std::string mangle(const PropertyName& property);

bool is_class_name(std::string_view name);
/// True for `Class:Case`.
bool is_enum_name(std::string_view name);

}  // namespace tusk::serial
