#pragma once

#include "runtime/array.h"

namespace tusk::ext {

/// The variables of a query string, nested as their names say: "a[b][]=1".
Arr parse_query(std::string_view query);

}  // namespace tusk::ext
