#pragma once

namespace tusk::ext {

/// Call before using the C library's multibyte functions: PHP's default locale for them is only set on demand.
void start_using_locale();

}  // namespace tusk::ext
