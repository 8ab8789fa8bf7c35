#include "runtime/pages_ahead.h"

#include <sys/mman.h>
#include <unistd.h>

#include <bit>

#include "runtime/background.h"

namespace tusk {

void PagesAhead::advance(uintptr_t end) {
    constexpr uintptr_t kHugePage = uintptr_t{2} << 20;
    /// For a smaller program, a page that is not used would be a large part of its memory.
    constexpr uintptr_t kLargeGrowth = 14 * kHugePage;
    if (end > std::bit_cast<uintptr_t>(sbrk(0))) return;  // a mapping of its own
    if (start_ == 0) start_ = end;
    const uintptr_t next = (end / kHugePage + 1) * kHugePage;
    trigger_ = next + kHugePage / 2;
    if (!is_growth_expected_ && end < start_ + kLargeGrowth) return;
    if (Background& background = state<Background>(); background.has_thread())
        background.post([next] { madvise(std::bit_cast<void*>(next), kHugePage, MADV_POPULATE_WRITE); });
}

}  // namespace tusk
