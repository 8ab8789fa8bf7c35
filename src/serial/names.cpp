#include "tusk/serial/names.h"

#include <algorithm>
#include <array>

#include "base/ascii.h"

namespace tusk::serial {
namespace {

constexpr auto kIsNameByte = [] {
    std::array<bool, 256> table{};
    for (size_t i = 0; i < table.size(); ++i) {
        table[i] = i >= 0x80 || ascii::is_alnum(static_cast<char>(i)) || i == '_' || i == '\\';
    }
    return table;
}();

}  // namespace

PropertyName unmangle(std::string_view key) {
    // An anonymous class has a NUL in its own name, so the last one ends the owner.
    const size_t last_nul = key.starts_with('\0') ? key.rfind('\0') : 0;
    if (last_nul < 2) return {key};
    const std::string_view owner = key.substr(1, last_nul - 1);
    const std::string_view name = key.substr(last_nul + 1);
    return owner == "*" ? PropertyName{name, Visibility::Protected} : PropertyName{name, Visibility::Private, owner};
}

std::string mangle(const PropertyName& property) {
    std::string key;
    if (property.visibility != Visibility::Public) {
        key.append(1, '\0').append(property.visibility == Visibility::Protected ? "*" : property.owner).append(1, '\0');
    }
    return key += property.name;
}

bool is_class_name(std::string_view name) {
    return !name.empty() && name[0] != '\\' &&
           std::all_of(name.begin(), name.end(), [](unsigned char c) { return kIsNameByte[c]; });
}

bool is_enum_name(std::string_view name) {
    const size_t colon = name.find(':');
    return colon != std::string_view::npos && is_class_name(name.substr(0, colon));
}

}  // namespace tusk::serial
