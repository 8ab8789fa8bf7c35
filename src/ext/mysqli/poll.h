#pragma once

#include "runtime/value.h"

namespace tusk::ext::mysqli {

/// `mysqli_poll`
Value poll_links(Reference& readable, Reference& failed, Reference& rejected, int64_t seconds, int64_t microseconds);

}  // namespace tusk::ext::mysqli
