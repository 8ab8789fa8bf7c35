#include "runtime/pages_ahead.h"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>

#include "runtime/background.h"

namespace tusk {

void PagesAhead::advance(uintptr_t end) {
    constexpr uintptr_t kHugePage = uintptr_t{2} << 20;
    if (end > std::bit_cast<uintptr_t>(sbrk(0))) return;  // a mapping of its own
    const uintptr_t next = (end / kHugePage + 1) * kHugePage;
    trigger_ = next + kHugePage / 2;
    if (Background& background = state<Background>(); background.has_thread())
        background.post([next] { madvise(std::bit_cast<void*>(next), kHugePage, MADV_POPULATE_WRITE); });
}

}  // namespace tusk
