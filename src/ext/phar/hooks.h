// What Phar adds to streams and to `include`.
#pragma once

#include "ext/standard/streams/wrapper.h"

namespace tusk::ext::phar {

/// `phar://`
std::unique_ptr<Wrapper> make_wrapper();

/// The code to run for a file: its text, or its stub if it is a compressed, tar or zip phar.
Str script_in(std::string_view path, Str text);
/// For code in a phar: the URL of the entry that a relative `include` means, or null.
Str find_included_entry(const String& name);
/// After `Phar::interceptFileFuncs`: the URL of the entry that the running function takes a relative path for, or null.
Str intercepted_path(const String& path);

/// The `phar.*` guards can only be tightened by a script.
bool accept_setting(std::string_view name, std::string_view value);

}  // namespace tusk::ext::phar
