// PHP source made fit to show, as `php -s` and `php -w` print it.
#pragma once

#include "runtime/string.h"

namespace tusk::ext {

/// HTML in the colours of the `highlight.*` settings.
Str highlight_source(const String& source);
/// Without comments, and with each run of whitespace as one space.
Str strip_source(const String& source);

}  // namespace tusk::ext
