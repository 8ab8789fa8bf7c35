#pragma once

#include "runtime/string.h"

namespace tusk::ext::web {

/// `$superglobal[$key]` as the script now has it, if it is a string.
Str find_in_superglobal(std::string_view superglobal, std::string_view key);

/// Lets scripts have `$_SERVER`, `$_ENV` and `$_REQUEST` of the client, each made when it is first mentioned.
void offer_late_superglobals();
/// Reads the client's query, form and cookies into `$_GET`, `$_POST`, `$_COOKIE` and `$_FILES`.
void define_input_superglobals();

}  // namespace tusk::ext::web
