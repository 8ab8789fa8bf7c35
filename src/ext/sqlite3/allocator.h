#pragma once

namespace tusk::ext::sqlite {

/// Makes the library's many small allocations cheap, unless it is in use already or a host may share it among threads.
void tune_allocation();

}  // namespace tusk::ext::sqlite
