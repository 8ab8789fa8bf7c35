#pragma once

#include <string_view>

#include "ext/standard/streams/filter.h"

namespace tusk::ext {

/// For "convert.iconv.FROM/TO" or "convert.iconv.FROM.TO"; null if there is no such conversion.
std::shared_ptr<Filter> make_iconv_filter(std::string_view name, const Value* parameters);

}  // namespace tusk::ext
