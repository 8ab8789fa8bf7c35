#include "ext/date/abbreviations.h"

#include <algorithm>

#include "base/ascii.h"

namespace tusk::ext::date {
namespace {

constexpr Abbreviation kAbbreviations[] = {
#include "ext/date/abbreviations.def"
};

}  // namespace

std::span<const Abbreviation> abbreviations() { return kAbbreviations; }

const Abbreviation* find_abbreviation(std::string_view name) {
    constexpr size_t kLongest = 4;
    if (name.size() > kLongest) return nullptr;
    std::string key(name);
    std::transform(key.begin(), key.end(), key.begin(), ascii::to_upper);
    const auto* found = std::partition_point(std::begin(kAbbreviations), std::end(kAbbreviations),
                                             [&](const Abbreviation& entry) { return entry.name < key; });
    return found != std::end(kAbbreviations) && found->name == key ? found : nullptr;
}

}  // namespace tusk::ext::date
