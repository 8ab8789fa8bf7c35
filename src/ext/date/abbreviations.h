#pragma once

#include <span>

#include "ext/date/zone.h"

namespace tusk::ext::date {

struct Abbreviation {
    const char* name;
    int32_t offset;
    bool is_dst;
    /// Empty for the military letters.
    std::string_view region;
};

/// Sorted by name.
std::span<const Abbreviation> abbreviations();
/// In any case; null if there is none.
const Abbreviation* find_abbreviation(std::string_view name);

}  // namespace tusk::ext::date
