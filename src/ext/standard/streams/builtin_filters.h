#pragma once

#include <span>

#include "ext/standard/streams/filter.h"

namespace tusk::ext {

struct FilterFactory {
    /// A name, or a family such as "convert.*".
    std::string_view pattern;
    /// Null if the name or the parameters, which may be null, do not suit.
    std::shared_ptr<Filter> (*make)(std::string_view name, const Value* parameters);
};

std::span<const FilterFactory> builtin_filters();

}  // namespace tusk::ext
