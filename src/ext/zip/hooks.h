#pragma once

#include "ext/standard/streams/wrapper.h"

namespace tusk::ext::zip {

/// `zip://archive#entry`
std::unique_ptr<Wrapper> make_wrapper();

}  // namespace tusk::ext::zip
