#pragma once

#include <ctime>
#include <string>

namespace tusk::ext::web {

/// "Sun, 06 Nov 1994 08:49:37 GMT", whatever the locale.
std::string http_date(time_t moment);

}  // namespace tusk::ext::web
