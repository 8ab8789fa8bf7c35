#pragma once

#include "ext/standard/streams/wrapper.h"

namespace tusk::ext {

std::unique_ptr<Wrapper> make_plain_wrapper();
std::unique_ptr<Wrapper> make_php_wrapper();
std::unique_ptr<Wrapper> make_glob_wrapper();
std::unique_ptr<Wrapper> make_data_wrapper();
std::unique_ptr<Wrapper> make_http_wrapper();

/// The `d_type` of what a listing has last given: DT_UNKNOWN unless it is of a local directory that tells.
unsigned char type_of_last_entry(Stream& listing);
/// Of a local file. `flags` are as for fchownat(2).
bool change_owner(const String& path, Metadata what, const Value& owner, int flags);
bool copy_file(const String& from, const String& to, Context& context);

}  // namespace tusk::ext
