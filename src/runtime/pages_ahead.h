// Clearing a huge page takes as long as loading several files, and under a hypervisor ten times that. So while `malloc`
// is known to go on growing, the background has the next page cleared before it is wanted.
#pragma once

#include "runtime/extension_state.h"

namespace tusk {

class PagesAhead : public LastingState {
public:
    void expect_growth(bool is_expected) { is_growth_expected_ = is_expected; }
    /// Takes the end of a block that has just come from `malloc`.
    void note(const void* end) {
        if (is_growth_expected_ && reinterpret_cast<uintptr_t>(end) >= trigger_)
            advance(reinterpret_cast<uintptr_t>(end));
    }

private:
    void advance(uintptr_t end);

    uintptr_t trigger_ = 0;
    bool is_growth_expected_ = false;
};

}  // namespace tusk
