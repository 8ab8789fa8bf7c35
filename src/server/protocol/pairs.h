// Lists of names and values, packed as FastCGI packs them. Requests of both protocols reach workers in this form.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tusk::server {

struct Pair {
    std::string_view name;
    std::string_view value;
};

void append_pair(std::string& pairs, std::string_view name, std::string_view value);
/// Nothing at the end, or at a broken pair, which stays in `pairs`.
std::optional<Pair> take_pair(std::string_view& pairs);
/// The value of the last pair with that name, or empty.
std::string_view find_value(std::string_view pairs, std::string_view name);

}  // namespace tusk::server
