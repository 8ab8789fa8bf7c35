#pragma once

namespace tusk::ext {

/// Makes STDIN, STDOUT and STDERR. Call it before any other resource is made, so that they get the ids 1, 2 and 3.
void open_standard_streams();

}  // namespace tusk::ext
